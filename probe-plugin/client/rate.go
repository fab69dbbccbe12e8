package client

import (
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
)

// TickRate is how many ticks a second a running game was seen to make.
type TickRate struct {
	Samples  int
	P50, P95 float64
}

// TickRate returns the rate seen between the client's looks at the game, leaving
// out pauses and fast-forwards.
func (c *Client) TickRate() TickRate {
	sorted := slices.Sorted(slices.Values(c.rates.samples))
	if len(sorted) == 0 {
		return TickRate{}
	}
	last := len(sorted) - 1
	return TickRate{len(sorted), sorted[last*50/100], sorted[last*95/100]}
}

// rates samples the tick rate.
type rates struct {
	from    mark // zero when the next look starts afresh
	samples []float64
}

// sampleSpan is long enough that one tick more or less is not taken for a stall.
const sampleSpan = 250 * time.Millisecond

func (r *rates) observe(status answers.Status, now time.Time) {
	span := now.Sub(r.from.wall)
	switch {
	case status.Paused:
		r.interrupt()
		return
	case r.from.wall.IsZero() || status.Tick < r.from.tick:
	case span < sampleSpan:
		return
	default:
		r.samples = append(r.samples, float64(status.Tick-r.from.tick)/span.Seconds())
	}
	r.from = mark{tick: status.Tick, wall: now}
}

func (r *rates) interrupt() { r.from = mark{} }
