package loop

import (
	"time"

	"github.com/ogkernel/ogkernel/plugins/span"
)

// clock says when ticks are due. Only a paced run asks; no hash depends on it.
type clock struct {
	period time.Duration
	due    span.Time // of the next tick; 0 while stopped
	shown  span.Time // when the last tick was due, if it was paced

	first, last span.Time // the start of the first batch and the end of the latest
}

// until returns how long there is to wait for the next tick. A run that has fallen
// behind catches up, but by no more than maxCatchUp.
func (c *clock) until(paced bool) time.Duration {
	if !paced {
		return 0
	}
	now := span.Now()
	if c.due == 0 {
		c.due = now
	}
	c.due = max(c.due, now.Add(-maxCatchUp))
	return c.due.Sub(now)
}

func (c *clock) stop() { c.due, c.shown = 0, 0 }

// slip puts the next tick off, for good.
func (c *clock) slip(by time.Duration) {
	if c.due != 0 {
		c.due = c.due.Add(min(by, maxCatchUp))
	}
}

func (c *clock) begin() {
	if c.first == 0 {
		c.first = span.Now()
	}
}

func (c *clock) finish(ticks uint64, paced bool) {
	if c.last = span.Now(); !paced {
		c.stop()
	} else if ticks > 0 {
		c.shown, c.due = c.due, c.due.Add(c.period)
	}
}
