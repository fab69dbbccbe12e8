package client

import (
	"context"
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// stallTimeout is how long a running game's tick may stand still in a wait.
var stallTimeout = 10 * time.Second

// WaitFor returns once the predicate holds, or a WaitForTimeout error when the
// budget is spent first. The predicate is asked before the budget, so it gets
// the last tick too. A paused game is advanced tick by tick; a running one is
// polled, and given up on when its tick stops moving. A predicate that holds only
// having read a value that is not there fails, with the State's Err.
func (c *Client) WaitFor(ctx context.Context, budget Budget, predicate func(*State) bool) error {
	ticks, err := budget.ticks(c.Hello.TicksPerSecond)
	if err != nil {
		return err
	}
	state, err := c.State(ctx)
	if err != nil {
		return err
	}
	v := verdict{code: WaitForTimeout, since: mark{tick: state.Tick, wall: time.Now()}}
	for spent := uint64(0); ; {
		state.assisted = v.assisted
		if predicate(state) || state.noProvider != nil {
			return state.Err()
		}
		v.assisted = state.assisted
		if spent >= ticks || v.stalled {
			break
		}
		before := state.Tick
		state, err = c.next(ctx, state, 1)
		if err != nil {
			return err
		}
		spent += state.Tick - min(before, state.Tick)
		v.stalled = state.Tick == before
	}
	v.predicate = sourceOf(predicate)
	v.headline = "WaitFor timed out: its budget of " + budget.inWords() + " is spent"
	if v.stalled {
		v.headline = "WaitFor gave up: the tick stopped moving"
	}
	if missing, ok := errors.AsType[*Error](state.Err()); ok {
		v.headline += "; " + missing.Message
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
			err = c.Call(ctx, "advance", params{"steps": min(ticks, answers.MaxAdvance)}, nil)
		} else {
			time.Sleep(period / 2)
		}
		if err != nil {
			return nil, err
		}
		state, err = c.State(ctx)
		if err != nil || state.Tick != from.Tick || time.Since(began) > stallTimeout {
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
		state, err = c.next(ctx, state, ticks-spent)
		if err != nil {
			return err
		}
		if state.Tick == before {
			return c.fail(ctx, verdict{
				code: WaitForTimeout, headline: "Wait gave up: the tick stopped moving",
				predicate: budget.inWords(), since: since, stalled: true,
			})
		}
		spent += state.Tick - min(before, state.Tick)
	}
	return nil
}

// Expect checks one of the forms of "expect:" now. A failure is an ExpectFailed
// error; a frame that no renderer could check is not.
func (c *Client) Expect(ctx context.Context, what string) error {
	var result protocol.ExpectResult
	err := c.Call(ctx, "expect", params{"what": what}, &result)
	if err != nil || result.Status != protocol.Fail {
		return err
	}
	headline := "Expect failed: " + result.Reason
	return c.fail(ctx, verdict{code: ExpectFailed, headline: headline, predicate: what, since: c.fence})
}
