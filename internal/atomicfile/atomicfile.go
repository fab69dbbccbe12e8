// Package atomicfile replaces files so that a crash or a power cut leaves the old contents or the new, whole.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/natefinch/atomic"
)

// Windows refuses to replace a file while another program, such as a virus scanner, has it open.
const (
	windowsTries = 40
	windowsPause = 50 * time.Millisecond
)

// WriteFile is os.WriteFile, except that no reader ever sees part of data, and that data is on the disk when it
// returns. A file that exists keeps its permissions, and a symbolic link stays one.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, perm) // a device or a pipe must not be replaced
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder := filepath.Dir(path)
	draft, err := os.OpenFile(filepath.Join(folder, ".draft-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return about(path, err)
	}
	if exists {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	err = fill(draft, data)
	if err == nil {
		err = replace(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return about(path, err)
	}
	syncFolder(folder)
	return nil
}

// fill writes data through to the disk, and closes the file.
func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func replace(draft, path string) error {
	err := atomic.ReplaceFile(draft, path)
	for try := 1; err != nil && runtime.GOOS == "windows" && try < windowsTries; try++ {
		time.Sleep(windowsPause)
		err = atomic.ReplaceFile(draft, path)
	}
	return err
}

// syncFolder makes a rename last. Windows cannot sync a folder, but there the rename itself is written through.
func syncFolder(path string) {
	folder, err := os.Open(path)
	if err != nil {
		return
	}
	_ = folder.Sync()
	_ = folder.Close()
}

// about words an error about the draft as one about the file, which is the only name that the caller knows.
func about(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*os.LinkError](err); ok {
		err = failure.Err
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}
