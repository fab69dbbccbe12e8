package endpoint

import (
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// Gauge is written by a game as it goes, so that another thread or process can name a system that is stuck.
type Gauge struct {
	Ticks  atomic.Uint32 // of the present grant, done
	System atomic.Int32  // the running system's index, or -1
}

// Reset readies the gauge for a grant or an edit.
func (g *Gauge) Reset() {
	g.Ticks.Store(0)
	g.System.Store(-1)
}

// Running returns the name of the running system, or "" outside any.
func (g *Gauge) Running(systems []string) string {
	index := int(g.System.Load())
	if index < 0 || index >= len(systems) {
		return ""
	}
	return systems[index]
}

// Calls is kept by whoever calls a game, so that another goroutine can tell whether one call is lasting.
type Calls struct {
	count   atomic.Uint32
	editing atomic.Bool
	busy    atomic.Bool
}

// Begin notes the start of a grant or an edit, and returns its number, from 1.
func (c *Calls) Begin(editing bool) uint32 {
	c.editing.Store(editing)
	c.busy.Store(true)
	return c.count.Add(1)
}

// End notes that the call has returned.
func (c *Calls) End() { c.busy.Store(false) }

// Activity says what the game with a gauge is doing.
func (c *Calls) Activity(gauge *Gauge, systems []string) contract.Activity {
	return contract.Activity{
		Busy:    c.busy.Load(),
		Editing: c.editing.Load(),
		Call:    c.count.Load(),
		Ticks:   gauge.Ticks.Load(),
		System:  gauge.Running(systems),
	}
}
