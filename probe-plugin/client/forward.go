package client

import (
	"context"
	"fmt"
)

// Render says which ticks of a FastForward are drawn.
type Render uint8

// The ticks to draw.
const (
	RenderLast Render = iota
	RenderAll
	RenderNone
)

// batchTicks is the most that FastForward runs between two heartbeats.
const batchTicks = 300

// Forward says how to fast-forward. The zero value draws the last tick.
type Forward struct {
	Render    Render
	Heartbeat func(done, total uint64) // called after each batch
}

// FastForward runs a budget of ticks as fast as they go, paused or not, and
// returns the tick reached. It is for getting to where a test begins, and stays
// out of TickRate.
func (c *Client) FastForward(ctx context.Context, budget Budget, how Forward) (tick uint64, err error) {
	total, err := budget.ticks(c.Hello.TicksPerSecond)
	if err != nil {
		return 0, err
	}
	defer c.rates.interrupt()
	for done := uint64(0); done < total; {
		steps := min(batchTicks, total-done)
		done += steps
		render := "none"
		switch {
		case how.Render == RenderAll:
			render = "all"
		case how.Render == RenderLast && done == total:
			render = "last"
		}
		if err := c.Call(ctx, "advance", params{"steps": steps, "render": render}, nil); err != nil {
			return 0, fmt.Errorf("fast-forwarding to %d of %d ticks: %w", done, total, err)
		}
		if how.Heartbeat != nil {
			how.Heartbeat(done, total)
		}
	}
	err = c.Call(ctx, "tick", nil, &tick)
	return tick, err
}
