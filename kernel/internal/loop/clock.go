package loop

import (
	"time"

	"github.com/ogkernel/ogkernel/internal/span"
)

// maxCatchUp is how much lost time a paced run makes up for.
const maxCatchUp = 250 * time.Millisecond

// clock says when ticks are due. Only a paced run asks; no hash depends on it.
type clock struct {
	period time.Duration
	due    span.Time // of the next tick; 0 while stopped
	shown  span.Time // when the last tick was due, if it was paced
}

// next returns when the next tick is due. A run that has fallen behind catches up, but by no more than maxCatchUp.
func (c *clock) next(now span.Time, paced bool) span.Time {
	if !paced {
		return now
	}
	if c.due == 0 {
		c.due = now
	}
	c.due = max(c.due, now.Add(-maxCatchUp))
	return c.due
}

func (c *clock) stop() { c.due, c.shown = 0, 0 }

// slip puts the next tick off, for good.
func (c *clock) slip(by time.Duration) {
	if c.due != 0 {
		c.due = c.due.Add(min(by, maxCatchUp))
	}
}

// finish notes that a batch has run.
func (c *clock) finish(ticks uint64, paced bool) {
	if !paced {
		c.stop()
	} else if ticks > 0 && c.due != 0 {
		c.shown = c.due
		c.due = c.due.Add(c.period)
	}
}
