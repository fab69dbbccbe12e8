// Package folder opens a game's assets folder as every run sees it, on any system.
package folder

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"
)

// Open returns a folder out of which no path or link leads, and in which letter case counts. It need not exist yet.
func Open(dir string) fs.FS { return ExactCase(root(dir)) }

type root string

func (r root) Open(name string) (fs.File, error) {
	file, err := os.OpenInRoot(string(r), name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// ExactCase wraps a file system so that a file is found only by its own spelling. Windows and macOS would find it
// by any, and the game would first fail on Linux or on the web.
func ExactCase(fsys fs.FS) fs.FS { return &exactCase{fsys: fsys, listings: map[string]*listing{}} }

type exactCase struct {
	fsys fs.FS

	mu       sync.Mutex
	listings map[string]*listing // by folder
}

// listing is the names in a folder, as of its last change.
type listing struct {
	modified     time.Time
	exact, lower map[string]bool
}

func (e *exactCase) Open(name string) (fs.File, error) {
	file, err := e.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	for part := name; part != "." && part != "/"; part = path.Dir(part) {
		if e.misspelt(part) {
			_ = file.Close() // nothing was read
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
	}
	return file, nil
}

// misspelt reports whether the last element of a path differs in case from the name that its folder has for it.
func (e *exactCase) misspelt(name string) bool {
	parent, base := path.Dir(name), path.Base(name)
	info, err := fs.Stat(e.fsys, parent)
	if err != nil {
		return false
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	l := e.listings[parent]
	if l == nil || !l.modified.Equal(info.ModTime()) || !l.exact[base] {
		l = e.list(parent, info.ModTime())
	}
	return !l.exact[base] && l.lower[strings.ToLower(base)]
}

func (e *exactCase) list(folder string, modified time.Time) *listing {
	l := &listing{modified: modified, exact: map[string]bool{}, lower: map[string]bool{}}
	entries, _ := fs.ReadDir(e.fsys, folder) // a folder that cannot be listed objects to no name
	for _, entry := range entries {
		l.exact[entry.Name()] = true
		l.lower[strings.ToLower(entry.Name())] = true
	}
	e.listings[folder] = l
	return l
}

// Spelling returns the path of the file that differs from name only in letter case, or "".
func Spelling(fsys fs.FS, name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(fsys, found) // as for a folder with no such name
		match := ""
		for _, entry := range entries {
			if entry.Name() == part || match == "" && strings.EqualFold(entry.Name(), part) {
				match = entry.Name()
			}
		}
		if match == "" {
			return ""
		}
		found = path.Join(found, match)
	}
	return found
}
