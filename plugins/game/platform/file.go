package platform

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
)

const (
	fileVersion  = 1
	maxFileBytes = 2 << 20
)

// values is a JSON object whose members are not decoded yet.
type values = map[string]json.RawMessage

// file is the store on disk.
type file struct {
	Version int    `json:"version"`
	Values  values `json:"values"`
}

// pathOf returns where a run's store is, or "" when it has none.
func pathOf(s plugins.Settings) (string, error) {
	if s.Replay {
		return "", nil // the recording holds what the store did
	}
	if s.Store != "" || !s.Live {
		return s.Store, nil
	}
	dir, err := host.UserDir(s.Game)
	return filepath.Join(dir, "store.json"), err
}

// read returns what a store holds. One that is missing or empty holds nothing.
func read(path string) (values, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(data)) == 0 {
		return values{}, nil
	}
	if err != nil {
		return nil, fault.New("store-unreadable", "%w", err).At(path, 0)
	}
	return decode(path, data)
}

func decode(path string, data []byte) (values, error) {
	const keep = "mend the file, or move it away to start afresh"
	if len(data) > maxFileBytes {
		return nil, fault.New("store-too-large", "the store is over %d bytes", maxFileBytes).At(path, 0).Fix(keep)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	stored := file{Values: values{}}
	err := json.Unmarshal(data, &stored)
	line := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
	}
	switch {
	case stored.Version > fileVersion:
		return nil, fault.New("store-version", "the store is of version %d", stored.Version).At(path, 0).Fix("use the newer game that wrote it")
	case err != nil:
		return nil, fault.New("store-damaged", "the store is damaged: %w", err).At(path, line).Fix(keep)
	case stored.Version < 1 || stored.Values == nil:
		return nil, fault.New("store-damaged", "the file is not a platform store").At(path, 0).Fix(keep)
	}
	return stored.Values, nil
}

// write replaces one key of a store, atomically. Other keys stay, as do fields
// that this version of the game does not know.
func write(path, key string, value json.RawMessage) error {
	if path == "" {
		return nil
	}
	stored, err := read(path)
	if err != nil {
		return err
	}
	var old, fields values
	if json.Unmarshal(stored[key], &old) == nil && old != nil && json.Unmarshal(value, &fields) == nil {
		maps.Copy(old, fields)
		value, _ = json.Marshal(old) // all of it has just been decoded
	}
	stored[key] = value
	data, err := json.MarshalIndent(file{fileVersion, stored}, "", "  ")
	if err != nil {
		return err
	}
	if data = append(data, '\n'); len(data) > maxFileBytes {
		return fault.New("store-too-large", "saving %s would take the store over %d bytes", key, maxFileBytes).At(path, 0).Fix("store less")
	}
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = atomicfile.WriteFile(path, data, 0o666)
	}
	if err != nil {
		return fault.New("store-unwritten", "%s is not saved: %w", key, err).At(path, 0)
	}
	return nil
}
