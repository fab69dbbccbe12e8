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
	space   Space
	watched inspect.Watch
	history *inspect.History // nil while nothing is watched
}

// NewWatcher returns a watcher of a world.
func NewWatcher(w *world.World, space Space) *Watcher {
	return &Watcher{finder: newFinder(w), space: space}
}

// Watch starts on a value, or on none if it is given the zero, and returns what was recorded of the last one.
func (w *Watcher) Watch(value inspect.Watch) (done inspect.History) {
	tick := w.world.Tick()
	if w.history != nil {
		w.Note("a restore", tick)
		done = *w.history
		done.To = tick
	}
	w.watched, w.history = value, nil
	if value != (inspect.Watch{}) {
		w.history = &inspect.History{Path: value.Path, From: tick, Initial: w.now(), Changes: []inspect.Change{}}
	}
	return done
}

// now returns the watched value, or null while there is none: its entity may not have been spawned yet.
func (w *Watcher) now() json.RawMessage {
	if w.watched.PlaceOf != "" {
		return w.placeOf(w.watched.PlaceOf)
	}
	var value world.Value
	if at, err := w.locate(w.watched.Path); err == nil {
		value, _ = w.value(at)
	}
	return value.AppendJSON(nil)
}

func (w *Watcher) placeOf(id string) json.RawMessage {
	null := json.RawMessage("null")
	e := w.world.Find(id)
	if e == 0 {
		return null
	}
	at := w.space.Placement(e).Translation()
	place, err := json.Marshal([3]float32{at.X, at.Y, at.Z})
	if err != nil { // it is not finite
		return null
	}
	return place
}

// Note blames a culprit for any change in the watched value since it was last looked at.
func (w *Watcher) Note(culprit string, tick uint64) {
	h := w.history
	if h == nil {
		return
	}
	last, now := h.Initial, w.now()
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
