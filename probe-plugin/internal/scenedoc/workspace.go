// Package scenedoc edits scenes as documents. The text of each file is the only state: an edit changes the lines that
// it must and no others, undoing it gives the same bytes back, and saving writes that text.
//
// It knows a game only by its schema. Whether a scene is valid is for the game to say.
package scenedoc

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/internal/tomledit"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Workspace is the scene files that have been read or edited, and the history of the edits.
type Workspace struct {
	folder  string // of the assets
	files   map[string]*file
	history history
	touched map[string]bool // by the change that is under way
	// Revision grows whenever a text changes.
	Revision int
}

// A file is a scene's text as edited, and as it was on disk when it was last read or written.
type file struct {
	Text     string `json:"text"`
	Saved    string `json:"saved"`
	Missing  bool   `json:"missing,omitempty"` // it is new, or has been deleted
	conflict *Conflict
	doc      *tomledit.Document // of Text, once it has been asked for
}

func (f *file) unsaved() bool { return f.Missing || f.Text != f.Saved }

func (f *file) setText(text string) { f.Text, f.doc = text, nil }

// NewWorkspace returns an empty workspace over an assets folder.
func NewWorkspace(assets string) *Workspace {
	return &Workspace{folder: assets, files: map[string]*file{}, touched: map[string]bool{}}
}

func (w *Workspace) read(path string) (string, error) {
	text, err := asset.Read(folder.Open(w.folder), path)
	return string(text), err
}

// document returns a file's text, parsed, reading it the first time.
func (w *Workspace) document(path string) (doc *tomledit.Document, err error) {
	f := w.files[path]
	if f == nil {
		text, err := w.read(path)
		if err != nil {
			return nil, err
		}
		f = &file{Text: text, Saved: text}
		w.files[path] = f
		w.recordTakenIn(path, "", text) // one of that name may have been discarded
	}
	if f.doc == nil {
		f.doc, err = tomledit.Parse(path, f.Text)
	}
	return f.doc, err
}

// Create starts an empty scene, which has no file until it is saved.
func (w *Workspace) Create(path string) error {
	if !fs.ValidPath(path) || asset.Ext(path) != ".toml" || strings.HasPrefix(path, "@") {
		return fault.New("scene-path", "a scene cannot be called %q", path).
			Fix("give a path in the assets folder that ends in .toml")
	}
	if _, err := os.Lstat(w.onDisk(path)); err == nil || w.files[path] != nil {
		return fault.New("scene-exists", "there is a %s already", path).Fix("open it, or choose another name")
	}
	w.files[path] = &file{Missing: true}
	w.Revision++
	return nil
}

func (w *Workspace) onDisk(path string) string {
	return filepath.Join(w.folder, filepath.FromSlash(path))
}

func (w *Workspace) touch(path string) { w.touched[path] = true }

// Texts returns the text of every file, by path.
func (w *Workspace) Texts() map[string]string {
	texts := map[string]string{}
	for path, f := range w.files {
		texts[path] = f.Text
	}
	return texts
}

// Change makes one step of the history from the edits that a function applies to scenes. Accept is given the texts
// that they lead to. If either returns an error, nothing has changed.
func (w *Workspace) Change(label string, edit func() error, accept func(texts map[string]string) error) error {
	defer clear(w.touched)
	err := edit()
	texts := w.Texts()
	change := step{Label: label}
	for _, path := range slices.Sorted(maps.Keys(w.touched)) {
		f := w.files[path]
		texts[path] = f.doc.String()
		if texts[path] != f.Text {
			change.Splices = append(change.Splices, spliceOf(path, f.Text, texts[path]))
		}
	}
	if err == nil && len(change.Splices) > 0 {
		err = accept(texts)
	}
	for path := range w.touched {
		if err == nil {
			w.files[path].Text = texts[path]
		} else {
			w.files[path].doc = nil
		}
	}
	if err == nil && len(change.Splices) > 0 {
		w.record(change)
	}
	return err
}

// Unsaved lists the files whose texts are not on disk.
func (w *Workspace) Unsaved() []string {
	paths := []string{}
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		if w.files[path].unsaved() {
			paths = append(paths, path)
		}
	}
	return paths
}

// Save writes the unsaved files, each whole or not at all, and lists those that it wrote. What has changed on disk is
// merged first, and a conflict stops it before any is written. It calls announce with the texts that it will write.
func (w *Workspace) Save(announce func(texts map[string]string)) (written []string, err error) {
	w.Sync()
	if conflicts := w.Conflicts(); len(conflicts) > 0 {
		return nil, fault.New("scene-conflict", "it has changed on disk in a way that conflicts with your edits").
			At(conflicts[0].File, 0).Fix("resolve the conflict first")
	}
	texts := map[string]string{}
	for _, path := range w.Unsaved() {
		texts[path] = w.files[path].Text
	}
	announce(texts)
	written = []string{}
	for _, path := range w.Unsaved() {
		if err := w.write(path); err != nil {
			return written, fault.New("scene-unsaved", "it was not saved: %w", err).At(path, 0)
		}
		written = append(written, path)
	}
	return written, nil
}

func (w *Workspace) write(path string) error {
	root, err := os.OpenRoot(w.folder) // so that no link leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(filepath.FromSlash(path)), 0o777); err != nil {
		return err
	}
	if _, err := root.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f := w.files[path]
	if err := atomicfile.WriteFile(w.onDisk(path), []byte(f.Text), 0o666); err != nil {
		return err
	}
	f.Saved, f.Missing = f.Text, false
	return nil
}

// Discard returns every file to its text on disk, as a step that can be undone, and forgets those that have none.
func (w *Workspace) Discard() {
	change := step{Label: "Discard"}
	for _, path := range w.Unsaved() {
		f := w.files[path]
		if f.conflict != nil {
			f.Saved, f.conflict = f.conflict.disk, nil
		}
		onDisk := f.Saved
		if f.Missing {
			onDisk = ""
			delete(w.files, path)
		}
		change.Splices = append(change.Splices, spliceOf(path, f.Text, onDisk))
		f.setText(onDisk)
	}
	if len(change.Splices) > 0 {
		w.record(change)
	}
}

// parse reads a text that a person may have written, with every check that TOML calls for.
func parse(path, text string) (*tomledit.Document, error) {
	if _, err := tomlfile.Parse(path, []byte(text)); err != nil {
		return nil, err
	}
	return tomledit.Parse(path, text)
}
