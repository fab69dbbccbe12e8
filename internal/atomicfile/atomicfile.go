// Package atomicfile replaces files so that a crash or a power cut leaves the old contents or the new, whole.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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
	path = Target(path)
	folder := filepath.Dir(path)
	draftPath := filepath.Join(folder, draftPrefix(path)+rand.Text())
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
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

// Put is WriteFile with the usual permissions, and makes the file's folder if need be.
func Put(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return WriteFile(path, data, 0o666)
}

// Target returns the file that WriteFile replaces: the one at path, or the one that it links to.
func Target(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// RemoveDrafts deletes what writers of a file left behind when they were killed. No other may be at work.
func RemoveDrafts(path string) {
	path = Target(path)
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix(path)) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// IsDraft reports whether a path is that of a file that WriteFile has under way.
func IsDraft(path string) bool { return strings.HasPrefix(filepath.Base(path), ".draft-") }

// draftPrefix starts the names of a file's drafts. It does not grow with the file's, which may be at the limit.
func draftPrefix(path string) string {
	return fmt.Sprintf(".draft-%08x-", crc32.ChecksumIEEE([]byte(filepath.Base(path))))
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
