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
	notify   *fsnotify.Watcher
	tree     string
	resolved string // the tree, with no link in its path
	links    links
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
	w := &Watcher{notify: notify, tree: tree, resolved: tree, links: links{}}
	if resolved, err := filepath.EvalSymlinks(tree); err == nil && resolved != tree {
		w.resolved = resolved
		w.links[tree] = resolved
	}
	w.addTree(w.resolved, func(string) {})
	return w, nil
}

// Add watches more folders, without those inside them. One that is gone is skipped.
func (w *Watcher) Add(folders ...string) {
	for _, folder := range folders {
		_ = w.notify.Add(folder)
	}
}

// addTree watches the folders under a path, and calls found with its files.
func (w *Watcher) addTree(root string, found func(file string)) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Type()&fs.ModeSymlink != 0:
			w.follow(path, found)
		case !entry.IsDir():
			found(path)
		case path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		default:
			w.Add(path)
		}
		return nil
	})
}

// follow watches where a link leads, if that is new and inside the tree: a game reads nothing outside it.
func (w *Watcher) follow(link string, found func(file string)) {
	target, err := filepath.EvalSymlinks(link)
	if _, inside := within(w.resolved, target); err != nil || !inside || w.links[link] == target {
		return
	}
	w.links[link] = target
	if target != w.resolved {
		w.Add(filepath.Dir(target))
	}
	w.addTree(target, found)
}

// Inside returns a path as it is written from the tree's root, if it lies there.
func (w *Watcher) Inside(path string) (string, bool) {
	relative, inside := within(w.tree, path)
	return filepath.ToSlash(relative), inside
}

// Next waits for the next change; it reports false when ctx ends.
func (w *Watcher) Next(ctx context.Context) (c Change, ok bool) {
	created := map[string]bool{} // for each path, whether it did not exist before
	var settled <-chan time.Time
	for {
		select {
		case e := <-w.notify.Events:
			if name := filepath.Base(e.Name); e.Op == fsnotify.Chmod || name[0] == '.' || strings.HasSuffix(name, "~") {
				continue
			}
			if len(created) == 0 {
				c.Since = time.Now()
			}
			w.note(e, created)
			settled = time.After(settle)
		case <-w.notify.Errors: // an overflow loses events, and the next save makes up for it
		case <-settled:
			c.Paths = w.paths(created)
			return c, true
		case <-ctx.Done():
			return c, false
		}
	}
}

// note adds the files that an event touches, and watches what it brought.
func (w *Watcher) note(e fsnotify.Event, created map[string]bool) {
	if _, seen := created[e.Name]; !seen {
		created[e.Name] = e.Has(fsnotify.Create)
	}
	if _, inside := within(w.resolved, e.Name); !inside || !e.Has(fsnotify.Create) {
		return
	}
	found := func(file string) {
		if file != e.Name {
			created[file] = false
		}
	}
	delete(w.links, e.Name)
	w.addTree(e.Name, found)
	if _, isLink := w.links[e.Name]; isLink {
		for _, link := range slices.Collect(maps.Keys(w.links)) {
			w.follow(link, found) // it may lead through the new one
		}
	}
}

// paths lists the files that changed, by all of their names.
func (w *Watcher) paths(created map[string]bool) (paths []string) {
	for path, isNew := range created {
		if _, err := os.Stat(path); isNew && err != nil {
			continue // an editor's draft, which came and went
		}
		paths = append(paths, w.links.names(path)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.notify.Close() }
