// Package running lets a tool find the probe of a project's running game. A
// probe leaves a note in the user's cache folder, so that the project's own
// folder stays clean and may be read-only. Only that user can read or write notes.
package running

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxStart is how long a start is believed to be under way, in case the number of
// a process that was killed has gone to another.
const maxStart = 10 * time.Minute

// Note says that a process is a project's probe. Its file is named PROJECT-PID-PORT.
type Note struct {
	URL     string // empty until it serves
	path    string
	written time.Time
}

// Starting reports whether the probe's game is still being built or started.
func (n Note) Starting() bool { return n.URL == "" && time.Since(n.written) < maxStart }

// Withdraw removes the note, if there is one.
func (n Note) Withdraw() { _ = os.Remove(n.path) }

// AnnounceStart notes that this process will be the probe of the project in a folder.
func AnnounceStart(project string) error {
	_, err := Announce(project, 0, "")
	return err
}

// WithdrawStart removes the note of AnnounceStart, if there is one.
func WithdrawStart(project string) {
	if path, err := notePath(project, 0); err == nil {
		Note{path: path}.Withdraw()
	}
}

// Announce notes that this process serves the project in a folder.
func Announce(project string, port int, url string) (Note, error) {
	path, err := notePath(project, port)
	if err != nil {
		return Note{}, err
	}
	return Note{URL: url, path: path}, os.WriteFile(path, []byte(url), 0o600) // half written, it is empty
}

// Find returns a project's notes, newest first. It removes those of dead
// processes, whose ports may by now be another game's, or another user's.
func Find(project string) ([]Note, error) {
	dir, prefix, err := locate(project)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	var found []Note
	for _, entry := range entries {
		note, live := read(dir, entry)
		if live && strings.HasPrefix(entry.Name(), prefix) {
			found = append(found, note)
		}
	}
	slices.SortFunc(found, func(a, b Note) int { return b.written.Compare(a.written) })
	return found, err
}

func read(dir string, entry fs.DirEntry) (note Note, live bool) {
	note.path = filepath.Join(dir, entry.Name())
	info, err := entry.Info()
	if err != nil || !info.Mode().IsRegular() || !isOurs(info) {
		return note, false
	}
	_, numbers, _ := strings.Cut(entry.Name(), "-")
	process, _, _ := strings.Cut(numbers, "-")
	pid, err := strconv.Atoi(process)
	if err != nil || !isOurProcess(pid) {
		note.Withdraw()
		return note, false
	}
	url, err := os.ReadFile(note.path)
	note.URL, note.written = string(url), info.ModTime()
	return note, err == nil
}

func notePath(project string, port int) (string, error) {
	dir, prefix, err := locate(project)
	return filepath.Join(dir, fmt.Sprintf("%s%d-%d", prefix, os.Getpid(), port)), err
}

// locate returns the folder of all notes, and how the names of a project's begin.
func locate(project string) (dir, prefix string, err error) {
	cache, noCache := os.UserCacheDir()
	project, noPath := filepath.Abs(project)
	project, noProject := filepath.EvalSymlinks(project)
	if err := errors.Join(noCache, noPath, noProject); err != nil {
		return "", "", err
	}
	dir = filepath.Join(cache, "ogkernel", "running")
	return dir, fmt.Sprintf("%.8x-", sha256.Sum256([]byte(project))), makePrivate(dir)
}

// makePrivate makes a folder that only this user can enter. In a cache that users share, another
// may have made it first, to read the notes or to plant some.
func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || !isOurs(info) {
		return fmt.Errorf("%s is not a folder of this user's", dir)
	}
	if info.Mode().Perm() == 0o700 {
		return nil
	}
	return os.Chmod(dir, 0o700)
}
