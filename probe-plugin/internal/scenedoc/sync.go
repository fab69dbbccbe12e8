package scenedoc

import (
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/tomledit"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Conflict is a change on disk that cannot be merged with the unsaved edits to the same file.
type Conflict struct {
	File    string           `json:"file"`
	Clashes []tomledit.Clash `json:"clashes"`
	Error   *fault.Error     `json:"error,omitempty" doc:"Why the file on disk cannot be read as TOML."`

	disk, mine string // the texts that it was found between
}

// Sync takes in what has changed on disk, and lists the files whose texts that changes.
func (w *Workspace) Sync() (changed []string) {
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		before := w.Revision
		w.sync(path, w.files[path])
		if w.Revision != before {
			changed = append(changed, path)
		}
	}
	return changed
}

func (w *Workspace) sync(path string, f *file) {
	disk, err := w.read(path)
	switch {
	case fault.Code(err) == "asset-missing" && !f.unsaved() && !w.history.concerns(path):
		delete(w.files, path)
		w.Revision++
	case err != nil:
		f.Missing = f.Missing || fault.Code(err) == "asset-missing"
	case disk == f.Saved || disk == f.Text:
		f.Saved, f.Missing, f.conflict = disk, false, nil
	case f.Text == f.Saved:
		w.adopt(path, disk, disk)
	case f.conflict == nil || f.conflict.disk != disk || f.conflict.mine != f.Text:
		merged, conflict := f.merge(path, disk, false)
		f.conflict = conflict
		if conflict == nil {
			w.adopt(path, disk, merged)
		}
	}
}

// merge returns the text on disk with the file's edits made in it, and the conflict if there is one.
func (f *file) merge(path, disk string, mineWins bool) (string, *Conflict) {
	conflict := &Conflict{File: path, Clashes: []tomledit.Clash{}, disk: disk, mine: f.Text}
	var docs []*tomledit.Document
	for _, text := range []string{disk, f.Saved, f.Text} {
		doc, err := parse(path, text)
		if err != nil {
			conflict.Error = fault.List(err)[0]
			if mineWins {
				return f.Text, conflict
			}
			return disk, conflict
		}
		docs = append(docs, doc)
	}
	conflict.Clashes = docs[0].Merge(docs[1], docs[2], mineWins)
	if len(conflict.Clashes) == 0 {
		conflict = nil
	}
	return docs[0].String(), conflict
}

// adopt gives a file the text that follows from a change on disk.
func (w *Workspace) adopt(path, disk, text string) {
	f := w.files[path]
	w.recordTakenIn(path, f.Text, text)
	f.Saved, f.Missing, f.conflict = disk, false, nil
	f.setText(text)
	w.Revision++
}

// recordTakenIn makes a step of a change from disk, if other steps change the file: they fit only the old text.
func (w *Workspace) recordTakenIn(path, old, text string) {
	if text != old && w.history.concerns(path) {
		w.record(step{"Take in " + path + " from disk", []splice{spliceOf(path, old, text)}})
	}
}

// Conflicts lists those that the last Sync found.
func (w *Workspace) Conflicts() []Conflict {
	conflicts := []Conflict{}
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		if conflict := w.files[path].conflict; conflict != nil {
			conflicts = append(conflicts, *conflict)
		}
	}
	return conflicts
}

// Resolve merges a file that is in conflict, taking one side wherever they clash.
func (w *Workspace) Resolve(path string, keepMine bool) error {
	f := w.files[path]
	if f == nil || f.conflict == nil {
		return fault.New("scene-no-conflict", "%s is not in conflict", path)
	}
	merged, _ := f.merge(path, f.conflict.disk, keepMine)
	w.adopt(path, f.conflict.disk, merged)
	return nil
}
