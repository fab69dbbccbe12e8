package worker

import (
	"errors"
	"os"
	"path/filepath"
)

// saveFolder is where a worker's game saves. Its files are part of a checkpoint, so that a game never loads what
// was saved in another line of play.
type saveFolder string

func (f saveFolder) read() (files map[string][]byte, err error) {
	entries, _ := os.ReadDir(string(f)) // there is no folder before the first save
	files = map[string][]byte{}
	for _, entry := range entries {
		data, unread := os.ReadFile(filepath.Join(string(f), entry.Name()))
		files[entry.Name()] = data
		err = errors.Join(err, unread)
	}
	return files, err
}

func (f saveFolder) replace(files map[string][]byte) error {
	err := os.RemoveAll(string(f))
	if len(files) > 0 {
		err = errors.Join(err, os.MkdirAll(string(f), 0o777))
	}
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(string(f), name), data, 0o666))
	}
	return err
}
