// Package savefile stores a snapshot of a world in a file: a line that names the format and its version,
// then the snapshot in gzip, whose checksum catches damage.
package savefile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	firstLine = "ogkernel save %d\n"
	version   = 1
)

// Write replaces the file at path, so that a crash leaves either the old one or the new.
func Write(path string, snapshot []byte) error {
	file := bytes.NewBuffer(fmt.Appendf(nil, firstLine, version))
	zip, _ := gzip.NewWriterLevel(file, gzip.BestSpeed)
	_, err := zip.Write(snapshot)
	if err = errors.Join(err, zip.Close(), os.MkdirAll(filepath.Dir(path), 0o755)); err == nil {
		err = atomicfile.WriteFile(path, file.Bytes(), 0o644)
	}
	if err != nil {
		return fault.New("save-write", "the save was not written: %w", err).At(path, 0).Fix("make room, or check the folder's permissions")
	}
	return nil
}

// Read returns the validated snapshot in the file at path, which may be at most limit bytes unpacked.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New("save-missing", "there is no such save").At(path, 0).Fix("save first")
	} else if err != nil {
		return nil, fault.New("save-read", "%w", err).At(path, 0).Fix("check the file's permissions")
	}
	defer file.Close()
	snapshot, err := decode(bufio.NewReader(file), limit)
	if err != nil {
		return nil, fault.List(err)[0].At(path, 0)
	}
	return snapshot, nil
}

func decode(file *bufio.Reader, limit int) ([]byte, error) {
	var found int
	line, _ := file.ReadSlice('\n')
	if _, err := fmt.Sscanf(string(line), firstLine, &found); err != nil {
		return nil, fault.New("save-corrupt", "this is not a save").Fix("use another copy")
	}
	if found != version {
		return nil, fault.New("save-version", "the save has format %d, and this engine reads %d", found, version).
			Fix("use the game that wrote it, or a newer one")
	}
	var snapshot []byte
	zip, err := gzip.NewReader(file)
	if err == nil {
		snapshot, err = io.ReadAll(io.LimitReader(zip, int64(limit)+1))
	}
	if err != nil {
		return nil, fault.New("save-corrupt", "the save is damaged or cut short: %w", err).Fix("use another copy")
	}
	if len(snapshot) > limit {
		return nil, fault.New("world-full", "the save is larger than the world's %d KiB", limit>>10).Fix("raise game.memory_mb in the manifest")
	}
	return snapshot, world.Validate(snapshot)
}
