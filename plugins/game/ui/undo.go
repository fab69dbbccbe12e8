package ui

import (
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxUndo is how many changes to a field can be undone.
const maxUndo = 100

// history holds the texts that the focused field has had.
type history struct {
	Revisions world.List[revision]
	At        int32  // the one that the field has now
	Run       change // what the last edit was, if the next of its kind may join it
}

type revision struct {
	Text          world.Text
	Caret, Anchor int32
}

// change is a kind of edit. A run of typing or of deleting is undone at once.
type change uint8

const (
	otherChange change = iota
	typing
	deleting
)

func changeOf(event *input.Event) change {
	switch {
	case event.Key == input.Backspace, event.Key == input.Delete:
		return deleting
	case event.Kind == input.KindText && len([]rune(event.Text)) == 1:
		return typing
	}
	return otherChange
}

func (h *history) clear() {
	h.Revisions.Clear()
	h.At = 0
	h.Run = otherChange
}

func revisionOf(w *world.World, e *editor) revision {
	return revision{w.Text(e.text), int32(e.caret), int32(e.anchor)}
}

// follow starts afresh if the field's text is not the one that the history ends in, as when the game has set it.
func (h *history) follow(w *world.World, e *editor) {
	if all := h.Revisions.Items(w); int(h.At) >= len(all) || all[h.At].Text.In(w) != e.text {
		h.clear()
		h.Revisions.Append(w, revisionOf(w, e))
	}
}

// record notes what an event has made of a field.
func (h *history) record(w *world.World, before, after *editor, event *input.Event) {
	if before.text == after.text {
		if before.caret != after.caret || before.anchor != after.anchor {
			h.Run = otherChange
		}
		return
	}
	kind := changeOf(event)
	if kind == otherChange || kind != h.Run {
		h.Revisions.Items(w)[h.At] = revisionOf(w, before)
		h.At++
	}
	now := revisionOf(w, after)
	h.Revisions.Resize(w, int(h.At)+1)[h.At] = now
	if h.At > maxUndo {
		h.Revisions.Delete(w, 0)
		h.At--
	}
	h.Run = kind
	if strings.ContainsFunc(event.Text, unicode.IsSpace) { // a word at a time
		h.Run = otherChange
	}
}

// travel undoes a change, for -1, or does it again, for 1.
func (h *history) travel(w *world.World, e *editor, by int32) {
	all := h.Revisions.Items(w)
	h.Run = otherChange
	if to := h.At + by; to >= 0 && int(to) < len(all) {
		h.At = to
		e.text = all[to].Text.In(w)
		e.caret = int(all[to].Caret)
		e.anchor = int(all[to].Anchor)
	}
}

// undoSteps returns -1 for the keys that undo, 1 for those that redo, and otherwise 0.
func undoSteps(k input.Key, held input.Modifiers) int32 {
	switch {
	case !commands(held):
		return 0
	case k == input.KeyY, k == input.KeyZ && held.Shift:
		return 1
	case k == input.KeyZ:
		return -1
	}
	return 0
}
