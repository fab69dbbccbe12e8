// Package running lets a tool find the probe of a project's running game. A
// probe leaves a note in the user's cache folder, so that the project's own
// folder stays clean and may be read-only.
package running

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// maxStart is how long a start is believed to be under way, in case the number of
// a process that was killed has gone to another.
const maxStart = 10 * time.Minute

// Note says that a process is a project's probe. Its file is named PROJECT-PID.
type Note struct {
	URL     string // empty until it serves
	path    string
	written time.Time
}

// Starting reports whether the probe's game is still being built or started.
func (n Note) Starting() bool { return n.URL == "" && time.Since(n.written) < maxStart }

// Announce leaves this process's note for the project in a folder, in place of
// any earlier one.
func Announce(project, url string) (Note, error) {
	dir, prefix, err := notes(project)
	if err != nil {
		return Note{}, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Note{}, err
	}
	note := Note{URL: url, path: filepath.Join(dir, prefix+strconv.Itoa(os.Getpid()))}
	return note, os.WriteFile(note.path, []byte(url), 0o600) // half written, it is empty
}

// Find returns a project's notes, newest first. It removes those of dead
// processes, whose ports may by now be another game's.
func Find(project string) ([]Note, error) {
	dir, prefix, err := notes(project)
	if err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(dir) // no folder, no notes
	var found []Note
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		url, unread := os.ReadFile(path)
		info, gone := entry.Info()
		if unread != nil || gone != nil {
			continue
		}
		note := Note{string(url), path, info.ModTime()}
		_, number, _ := strings.Cut(entry.Name(), "-")
		if pid, err := strconv.Atoi(number); err == nil && !alive(pid) {
			note.Withdraw()
		} else if strings.HasPrefix(entry.Name(), prefix) {
			found = append(found, note)
		}
	}
	slices.SortFunc(found, func(a, b Note) int { return b.written.Compare(a.written) })
	return found, nil
}

// Withdraw removes the note, if there is one.
func (n Note) Withdraw() { _ = os.Remove(n.path) }

func alive(pid int) bool {
	process, err := os.FindProcess(pid) // on Windows, this is the test
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// notes returns the folder of all notes, and how the names of a project's begin.
func notes(project string) (dir, prefix string, err error) {
	cache, noCache := os.UserCacheDir()
	project, noPath := filepath.Abs(project)
	project, noProject := filepath.EvalSymlinks(project)
	return filepath.Join(cache, "ogkernel", "running"), fmt.Sprintf("%.8x-", sha256.Sum256([]byte(project))), errors.Join(noCache, noPath, noProject)
}
