package platform

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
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

// read returns a store's text and what it holds. One that is missing or empty holds nothing.
func read(folder storage.Folder, name string) ([]byte, values, error) {
	data, err := folder.Read(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(data)) == 0 {
		return nil, values{}, nil
	}
	if err != nil {
		return nil, nil, fault.New("store-unreadable", "%w", err).At(folder.Locate(name), 0)
	}
	stored, err := decode(folder.Locate(name), data)
	return data, stored, err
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
		return nil, fault.New("store-version", "the store is of version %d", stored.Version).At(path, 0).
			Fix("use the newer game that wrote it")
	case err != nil:
		return nil, fault.New("store-damaged", "the store is damaged: %w", err).At(path, line).Fix(keep)
	case stored.Version < 1 || stored.Values == nil:
		return nil, fault.New("store-damaged", "the file is not a platform store").At(path, 0).Fix(keep)
	}
	return stored.Values, nil
}

// encode returns a store's text, indented if there is room for that.
func encode(stored values) ([]byte, error) {
	var compact, indented bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(file{fileVersion, stored}); err != nil {
		return nil, err
	}
	if compact.Len() > maxFileBytes {
		return nil, errTooLarge()
	}
	if json.Indent(&indented, compact.Bytes(), "", "  ") != nil || indented.Len() > maxFileBytes {
		return compact.Bytes(), nil
	}
	return indented.Bytes(), nil
}

func errTooLarge() error {
	return fault.New("store-too-large", "it would take the store over %d bytes", maxFileBytes).Fix("store less")
}
