package scenedoc

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The version of a backup's format, and how much of the history one holds.
const (
	backupVersion      = 1
	maxBackedUpHistory = 1 << 20 // bytes
)

// A backup is the unsaved work, kept so that a crash loses none.
type backup struct {
	Version int              `json:"version"`
	Open    string           `json:"open"` // the scene that was being edited
	Files   map[string]*file `json:"files"`
	Done    []step           `json:"done"`
}

// BackUp writes the unsaved work into a file, or removes that if there is none.
func (w *Workspace) BackUp(path, open string) error {
	if len(w.Unsaved()) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	b := backup{Version: backupVersion, Open: open, Files: map[string]*file{}}
	bytes := 0
	for i, s := range slices.Backward(w.history.Done) {
		bytes += s.size()
		if bytes > maxBackedUpHistory {
			break
		}
		b.Done = w.history.Done[i:]
	}
	for name, f := range w.files {
		if f.unsaved() || w.history.concerns(name) {
			b.Files[name] = f
		}
	}
	data, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return atomicfile.Put(path, data)
}

// Recover takes up the work in a backup, if there is one, and returns the scene that was open. One that cannot be
// read is set aside under another name.
func (w *Workspace) Recover(path string) (open string, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	var b backup
	if err == nil {
		err = json.Unmarshal(data, &b)
	}
	if err != nil || !b.valid() {
		aside := path + ".unread"
		return "", errors.Join(fault.New("scene-backup", "the unsaved work of an earlier run cannot be read").
			At(aside, 0).Fix("copy what you need out of that file"), os.Rename(path, aside))
	}
	w.files, w.history = b.Files, history{Done: b.Done}
	w.Revision++
	return b.Open, nil
}

// valid reports whether the backup is of this version, and each of its steps can be undone.
func (b backup) valid() bool {
	texts := map[string]string{}
	for name, f := range b.Files {
		if f == nil || !fs.ValidPath(name) {
			return false
		}
		texts[name] = f.Text
	}
	for _, done := range slices.Backward(b.Done) {
		for _, s := range done.Splices {
			text := texts[s.Path]
			if !fs.ValidPath(s.Path) || s.At < 0 || s.At > len(text)-len(s.New) {
				return false
			}
			texts[s.Path] = text[:s.At] + s.Old + text[s.At+len(s.New):]
		}
	}
	return b.Version == backupVersion && b.Files != nil
}
