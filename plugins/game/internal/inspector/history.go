package inspector

import (
	"bytes"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
)

// maxChanges is the most changes in a history, which keeps the latest.
const maxChanges = 4096

// Watcher records who changes one value. The probe asks for a value's history by watching it while it runs the
// past again.
type Watcher struct {
	finder
	history *inspect.History // nil while nothing is watched
}

// NewWatcher returns a watcher of a world.
func NewWatcher(w *world.World) *Watcher { return &Watcher{finder: newFinder(w)} }

// Watch starts on the value at a path, or on none if that is "", and returns what was recorded of the last one.
func (w *Watcher) Watch(path string) (done inspect.History) {
	tick := w.world.Tick()
	if w.history != nil {
		w.Note("a restore", tick)
		done = *w.history
		done.To = tick
	}
	w.history = nil
	if path != "" {
		w.history = &inspect.History{Path: path, From: tick, Initial: w.now(path), Changes: []inspect.Change{}}
	}
	return done
}

// now returns a value, or null while there is none: its entity may not have been spawned yet.
func (w *Watcher) now(path string) json.RawMessage {
	var value world.Value
	if at, err := w.locate(path); err == nil {
		value, _ = w.value(at)
	}
	return value.AppendJSON(nil)
}

// Note blames a culprit for any change in the watched value since it was last looked at.
func (w *Watcher) Note(culprit string, tick uint64) {
	h := w.history
	if h == nil {
		return
	}
	last, now := h.Initial, w.now(h.Path)
	if n := len(h.Changes); n > 0 {
		last = h.Changes[n-1].Value
	}
	if bytes.Equal(last, now) {
		return
	}
	h.Changes = append(h.Changes, inspect.Change{Tick: tick, System: culprit, Value: now})
	if len(h.Changes) > maxChanges {
		oldest := h.Changes[0]
		h.From, h.Initial = oldest.Tick, oldest.Value
		h.Changes = h.Changes[1:]
		h.Truncated = true
	}
}
