package presenter

import (
	"time"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins"
)

// timeline chooses what a frame shows, so that motion is even at any display rate.
//
// A tick is shown in full one tick after it was due, having been approached from
// the tick before. On top of that everything is shown a little late, since a view
// can only arrive once its tick has run.
type timeline struct {
	tick                    time.Duration
	previous, current, next plugins.View // the last is waiting for its time
}

// lateness is how long after its tick was due a view may arrive without a stutter.
func (t *timeline) lateness() time.Duration { return t.tick / 4 }

// advance moves on to the next view if its time has come, and reports whether that
// left room for another.
func (t *timeline) advance(now span.Time) bool {
	if t.next.View == nil || t.current.View != nil && t.next.Due != 0 && now.Sub(t.next.Due) < t.lateness() {
		return false
	}
	if t.current.View == nil || t.next.Version > t.current.Version {
		t.previous, t.current = t.current, t.next
	}
	t.next = plugins.View{}
	return true
}

// at is what to draw now. It has no Previous once the current view is shown in full.
func (t *timeline) at(now span.Time) render.Request {
	r := render.Request{View: t.current.View}
	if t.previous.View == nil || t.current.Due == 0 || t.previous.Jumps != t.current.Jumps ||
		t.previous.Tick() >= t.current.Tick() {
		return r
	}
	ticksLeft := 1 - float64(now.Sub(t.current.Due)-t.lateness())/float64(t.tick)
	if ticksLeft > 0 {
		r.Previous = t.previous.View
		r.Alpha = float32(1 - ticksLeft/float64(t.current.Tick()-t.previous.Tick()))
	}
	return r
}
