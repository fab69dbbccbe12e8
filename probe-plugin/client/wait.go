package client

import (
	"context"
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
