package game

import (
	"bytes"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
)

// maxChanges is the most changes in a history, which keeps the latest.
const maxChanges = 4096

// watch starts recording who changes the value at a path, and returns what was recorded of the last one.
// The probe asks for a value's history by watching it while it runs the past again.
func (g *Game) watch(t *Tick, p inspect.Path) (inspect.History, error) {
	var done inspect.History
	if g.history != nil {
		g.noteChange("a restore", t.Tick())
		done, done.To = *g.history, t.Tick()
	}
	g.history, g.run.observe = nil, nil
	if p.Path != "" {
		g.history = &inspect.History{Path: p.Path, From: t.Tick(), Changes: []inspect.Change{}}
		g.history.Initial = g.watched()
		g.run.observe = func(s *system) { g.noteChange(s.name, g.run.began+1) }
	}
	return done, nil
}

// watched returns the value now, or null while there is none: its entity may not have been spawned yet.
func (g *Game) watched() json.RawMessage {
	if at, err := locate(&g.tick, g.history.Path); err == nil {
		if value, err := at.value(&g.tick); err == nil {
			return value.AppendJSON(nil)
		}
	}
	return json.RawMessage("null")
}

// noteChange blames a culprit for any change in the watched value since it was last looked at.
func (g *Game) noteChange(culprit string, tick uint64) {
	h := g.history
	if h == nil {
		return
	}
	last, now := h.Initial, g.watched()
	if n := len(h.Changes); n > 0 {
		last = h.Changes[n-1].Value
	}
	if bytes.Equal(last, now) {
		return
	}
	if h.Changes = append(h.Changes, inspect.Change{Tick: tick, System: culprit, Value: now}); len(h.Changes) > maxChanges {
		h.From, h.Initial, h.Changes, h.Truncated = h.Changes[0].Tick, h.Changes[0].Value, h.Changes[1:], true
	}
}
