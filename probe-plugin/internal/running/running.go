// Package running lets a tool find the probe of a project's running game. A
// probe leaves a note in the user's cache folder, so that the project's own
// folder stays clean and may be read-only.
package running

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/google/renameio/v2/maybe"
)

// Note says that a probe is serving a project, or was until it was killed.
type Note struct {
	URL     string
	path    string
	written time.Time
}

// Announce leaves a note for the project in a folder.
func Announce(project, url string) (Note, error) {
	dir, err := notes(project)
	if err != nil {
		return Note{}, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Note{}, err
	}
	note := Note{URL: url, path: filepath.Join(dir, strconv.Itoa(os.Getpid()))}
	return note, maybe.WriteFile(note.path, []byte(url), 0o600)
}

// Find returns a project's notes, newest first.
func Find(project string) ([]Note, error) {
	dir, err := notes(project)
	if err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(dir) // no folder, no notes
	var found []Note
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		url, unread := os.ReadFile(path)
		if info, gone := entry.Info(); unread == nil && gone == nil {
			found = append(found, Note{string(url), path, info.ModTime()})
		}
	}
	slices.SortFunc(found, func(a, b Note) int { return b.written.Compare(a.written) })
	return found, nil
}

// Withdraw removes the note, and its folder with the last one. A note that is
// left behind only costs Find's caller one refused connection.
func (n Note) Withdraw() {
	if os.Remove(n.path) == nil {
		_ = os.Remove(filepath.Dir(n.path))
	}
}

func notes(project string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	if project, err = filepath.EvalSymlinks(project); err != nil {
		return "", err
	}
	return filepath.Join(cache, "ogkernel", "running", fmt.Sprintf("%.8x", sha256.Sum256([]byte(project)))), nil
}
