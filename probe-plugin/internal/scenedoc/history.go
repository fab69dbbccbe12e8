package scenedoc

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The oldest steps are forgotten past either limit.
const (
	maxSteps        = 1000
	maxHistoryBytes = 64 << 20
)

// history is the steps that can be undone, and those that can be redone, each with the nearest last. To the steps, a
// file that the workspace does not have is empty.
type history struct {
	Done, Undone []step
}

// A step is one change, to any number of files.
type step struct {
	Label   string   `json:"label"`
	Splices []splice `json:"splices"`
}

// A splice replaces some text at an offset of a file.
type splice struct {
	Path string `json:"path"`
	At   int    `json:"at"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// spliceOf returns the one splice between two texts. It cuts no character in two.
func spliceOf(path, old, next string) splice {
	shorter := min(len(old), len(next))
	start, end := 0, 0
	for start < shorter && old[start] == next[start] {
		start++
	}
	for start > 0 && start < len(old) && !utf8.RuneStart(old[start]) {
		start--
	}
	for start+end < shorter && old[len(old)-1-end] == next[len(next)-1-end] {
		end++
	}
	for end > 0 && !utf8.RuneStart(old[len(old)-end]) {
		end--
	}
	// The copies let go of the whole texts.
	return splice{path, start, strings.Clone(old[start : len(old)-end]), strings.Clone(next[start : len(next)-end])}
}

func (s step) size() (bytes int) {
	for _, splice := range s.Splices {
		bytes += len(splice.Old) + len(splice.New)
	}
	return bytes
}

func (s step) concerns(path string) bool {
	return slices.ContainsFunc(s.Splices, func(one splice) bool { return one.Path == path })
}

// concerns reports whether any step changes a file.
func (h *history) concerns(path string) bool {
	return slices.ContainsFunc(slices.Concat(h.Done, h.Undone), func(s step) bool { return s.concerns(path) })
}

// record adds a step that has been made.
func (w *Workspace) record(s step) {
	h := &w.history
	h.Done, h.Undone = append(h.Done, s), nil
	kept, bytes := 1, s.size()
	for kept < min(len(h.Done), maxSteps) {
		bytes += h.Done[len(h.Done)-1-kept].size()
		if bytes > maxHistoryBytes {
			break
		}
		kept++
	}
	h.Done = slices.Delete(h.Done, 0, len(h.Done)-kept)
	w.Revision++
}

// Undo takes back the last step, and returns its label.
func (w *Workspace) Undo() (string, error) {
	return w.reverse(&w.history.Done, &w.history.Undone, "undo")
}

// Redo makes the last step that was undone again, and returns its label.
func (w *Workspace) Redo() (string, error) {
	return w.reverse(&w.history.Undone, &w.history.Done, "redo")
}

// reverse takes back the last step of one list, and puts the step that does so on the other.
func (w *Workspace) reverse(from, to *[]step, verb string) (string, error) {
	if len(*from) == 0 {
		return "", fault.New("scene-history", "there is nothing to %s", verb)
	}
	last := (*from)[len(*from)-1]
	opposite := step{Label: last.Label}
	for _, s := range last.Splices {
		f := w.files[s.Path]
		if f == nil { // it was discarded
			f = &file{Missing: true}
			w.files[s.Path] = f
		}
		f.setText(f.Text[:s.At] + s.Old + f.Text[s.At+len(s.New):])
		opposite.Splices = append(opposite.Splices, splice{s.Path, s.At, s.New, s.Old})
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, opposite)
	w.Revision++
	return last.Label, nil
}

// Next returns the labels of the steps that Undo and Redo would take; one is empty if there is none.
func (w *Workspace) Next() (undo, redo string) {
	last := func(steps []step) string {
		if len(steps) == 0 {
			return ""
		}
		return steps[len(steps)-1].Label
	}
	return last(w.history.Done), last(w.history.Undone)
}
