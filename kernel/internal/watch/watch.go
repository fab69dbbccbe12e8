// Package watch reports edits to files, however an editor saves them.
package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long files must be left alone before they count as saved. It also
// joins the several steps of one save: truncate and write, or write and rename.
const settle = 30 * time.Millisecond

// Watcher watches folders rather than files, which editors replace.
type Watcher struct {
	notify *fsnotify.Watcher
	tree   string
}

// Change is some files that were saved together.
type Change struct {
	Paths []string
	Since time.Time // the first write
}

// New watches a folder, which need not exist, with all that is ever made inside it.
func New(tree string) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{notify, tree}
	w.addTree(tree, func(string) {})
	return w, nil
}

// Add watches more folders, without those inside them. One that is gone is skipped.
func (w *Watcher) Add(folders ...string) {
	for _, folder := range folders {
		_ = w.notify.Add(folder)
	}
}

func (w *Watcher) addTree(root string, found func(file string)) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case !entry.IsDir():
			found(path)
		case path != w.tree && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		default:
			w.Add(path)
		}
		return nil
	})
}

// Inside returns a path as it is written from the tree's root, if it lies there.
func (w *Watcher) Inside(path string) (string, bool) {
	relative, err := filepath.Rel(w.tree, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// Next waits for the next change; it reports false when ctx ends.
func (w *Watcher) Next(ctx context.Context) (c Change, ok bool) {
	paths, made := map[string]bool{}, map[string]bool{}
	var settled <-chan time.Time
	for {
		select {
		case e := <-w.notify.Events:
			if name := filepath.Base(e.Name); e.Op == fsnotify.Chmod || name[0] == '.' || strings.HasSuffix(name, "~") {
				continue
			}
			if len(paths) == 0 {
				c.Since = time.Now()
			}
			made[e.Name] = made[e.Name] || !paths[e.Name] && e.Has(fsnotify.Create)
			paths[e.Name], settled = true, time.After(settle)
			if _, inside := w.Inside(e.Name); inside && e.Has(fsnotify.Create) {
				w.addTree(e.Name, func(file string) { paths[file] = true })
			}
		case <-w.notify.Errors: //nolint:errcheck // an overflow loses events, and the next save makes up for it
		case <-settled:
			c.Paths = slices.DeleteFunc(slices.Sorted(maps.Keys(paths)), func(path string) bool {
				if !made[path] {
					return false
				}
				_, err := os.Stat(path)
				return err != nil // an editor's draft, which came and went
			})
			return c, true
		case <-ctx.Done():
			return c, false
		}
	}
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.notify.Close() }
