package session

import (
	"context"
	"strconv"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// actionAwaitGoal ends the main script of a run that has a goal. No script can spell it.
const actionAwaitGoal = "(goal)"

// goalGrace is how many simulated seconds a run plays on for its goal after the last step.
const goalGrace = 10

// checkActions check expectations, and wait for them.
type checkActions struct {
	checks *Checks
	clock  *Clock
	inputs inputActions
}

func (a checkActions) table() map[string]action {
	return map[string]action{
		"expect":    {":<form>", "Check an expectation.", a.expect},
		"invariant": {":<form>", "Check an expectation after every later tick.", a.invariant},
		"until":     {":<ticks>:<form>", "Wait for an expectation, delaying the later steps.", a.until},
		"hold_until": {
			":<Code or action[=value]>[+...]:<ticks>:<form>", "Hold keys or input actions during an until.", a.until,
		},
		"frames": {
			":<count up to 3600>", "Run ticks at once or, while a room keeps the step waiting, frames without it.",
			a.frames,
		},
		actionAwaitGoal: {"", "", a.awaitGoal},
	}
}

func (a checkActions) expect(ctx context.Context, c cue) error {
	check, _, err := expect.CheckOf(c.Step)
	if err != nil {
		return err
	}
	result := a.checks.Evaluate(ctx, check.What, c.run.Fence, false)
	result.At = &c.At
	a.checks.record(ctx, result, c.run.Role)
	return nil
}

func (a checkActions) invariant(_ context.Context, c cue) error {
	check, _, err := expect.CheckOf(c.Step)
	if err != nil {
		return err
	}
	unchecked := protocol.ExpectResult{Tick: a.clock.Status.Tick, At: &c.At}
	a.checks.Invariants = append(a.checks.Invariants, &watch{check.What, c.run.Fence, c.run.Role, unchecked})
	return nil
}

// until is run again after every tick for as long as it waits.
func (a checkActions) until(ctx context.Context, c cue) error {
	check, _, err := expect.CheckOf(c.Step)
	if err != nil {
		return err
	}
	holding := check.Controls != "" && c.run.Wait != nil
	timeLeft := a.waited(c.run) < int64(check.Budget)
	result := a.checks.Evaluate(ctx, check.What, c.run.Fence, timeLeft)
	if result.Status == protocol.Fail && timeLeft {
		if check.Controls != "" && !holding {
			if err := a.inputs.hold(ctx, check.Controls, true); err != nil {
				return err
			}
		}
		a.waitATick(c.run)
		return nil
	}
	a.endWait(c.run)
	result.At = &c.At
	a.checks.record(ctx, OutOfTime(result, check.Budget), c.run.Role)
	if holding {
		return a.inputs.hold(ctx, check.Controls, false)
	}
	return nil
}

// frames runs its frames itself, since the player stops only at ticks, and only once they are confirmed.
func (a checkActions) frames(ctx context.Context, c cue) error {
	count, err := strconv.ParseUint(c.Rest(0), 10, 64)
	if err != nil || count > answers.MaxAdvance {
		return script.ErrArguments
	}
	for ; count > 0 && !a.clock.Over(); count-- {
		before := a.clock.now()
		if err := a.clock.take(a.clock.kernel.Frame(ctx)); err != nil {
			return err
		}
		c.run.Origin += a.clock.now() - before
		a.checks.afterTick(ctx)
		if err := a.inputs.flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (a checkActions) awaitGoal(_ context.Context, c cue) error {
	if a.checks.Goal != nil && a.waited(c.run) < int64(goalGrace*a.clock.kernel.Settings.TickRate) {
		a.waitATick(c.run)
	} else {
		a.endWait(c.run)
	}
	return nil
}

// waited returns for how many ticks a script's step has been waiting.
func (a checkActions) waited(r *run) int64 {
	if r.Wait == nil {
		return 0
	}
	return a.clock.now() - r.Origin - r.Wait.Began
}

func (a checkActions) waitATick(r *run) {
	now := a.clock.now() - r.Origin
	if r.Wait == nil {
		r.Wait = &wait{Began: now, Rush: r.Role == setupScript}
	}
	r.Wait.Again = now + 1
}

// endWait delays the script's later steps by as long as this one waited.
func (a checkActions) endWait(r *run) {
	r.Origin += a.waited(r)
	r.Wait = nil
}
