package client

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// stallTimeout is how long a running game's tick may stand still in a wait.
var stallTimeout = 10 * time.Second

// WaitFor returns once the predicate holds, or a WaitForTimeout error when the
// budget is spent first. The predicate is asked before the budget, so it gets
// the last tick too. A paused game is advanced tick by tick; a running one is
// polled, and given up on when its tick stops moving.
func (c *Client) WaitFor(ctx context.Context, budget Budget, predicate func(*State) bool) error {
	ticks, err := budget.ticks(c.Hello.TicksPerSecond)
	if err != nil {
		return err
	}
	v := verdict{code: WaitForTimeout, headline: "WaitFor timed out: its budget of " + budget.String() + " is spent"}
	state, err := c.State(ctx)
	if err != nil {
		return err
	}
	v.since = mark{tick: state.Tick, wall: time.Now()}
	for spent := uint64(0); ; {
		state.assisted = v.assisted
		holds := predicate(state)
		if v.assisted = state.assisted; holds || state.err != nil {
			return state.err
		}
		if spent >= ticks || v.stalled {
			break
		}
		before := state.Tick
		if state, err = c.next(ctx, state, 1); err != nil {
			return err
		}
		spent, v.stalled = spent+state.Tick-min(before, state.Tick), state.Tick == before
	}
	if v.predicate = sourceOf(predicate); v.stalled {
		v.headline = "WaitFor gave up: the tick stopped moving"
	}
	return c.fail(ctx, v)
}

// next returns a later state: that many ticks on if the game is paused, else
// the first seen. When the tick has stopped moving, it is that of the one given.
func (c *Client) next(ctx context.Context, from *State, ticks uint64) (*State, error) {
	period := time.Second / time.Duration(c.Hello.TicksPerSecond)
	for state, began := from, time.Now(); ; {
		var err error
		if state.Paused {
			err = c.Call(ctx, "advance", params{"steps": min(ticks, protocol.MaxAdvance)}, nil)
		} else {
			time.Sleep(period / 2)
		}
		if err != nil {
			return nil, err
		}
		if state, err = c.State(ctx); err != nil || state.Tick != from.Tick || time.Since(began) > stallTimeout {
			return state, err
		}
	}
}

// Wait lets a budget of time go by: exactly on a paused game, at least on a
// running one.
func (c *Client) Wait(ctx context.Context, budget Budget) error {
	ticks, err := budget.ticks(c.Hello.TicksPerSecond)
	if err != nil {
		return err
	}
	state, err := c.State(ctx)
	if err != nil {
		return err
	}
	since := mark{tick: state.Tick, wall: time.Now()}
	for spent := uint64(0); spent < ticks; {
		before := state.Tick
		if state, err = c.next(ctx, state, ticks-spent); err != nil {
			return err
		}
		if state.Tick == before {
			return c.fail(ctx, verdict{code: WaitForTimeout, headline: "Wait gave up: the tick stopped moving", predicate: budget.String(), since: since, stalled: true})
		}
		spent += state.Tick - min(before, state.Tick)
	}
	return nil
}

// Expect checks one of the forms of "expect:" now. A failure is an ExpectFailed
// error; a frame that no renderer could check is not.
func (c *Client) Expect(ctx context.Context, what string) error {
	var result protocol.ExpectResult
	if err := c.Call(ctx, "expect", params{"what": what}, &result); err != nil || result.Status != protocol.Fail {
		return err
	}
	return c.fail(ctx, verdict{code: ExpectFailed, headline: "Expect failed: " + result.Reason, predicate: what, since: c.fence})
}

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

func (r *rates) observe(status protocol.Status, now time.Time) {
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
