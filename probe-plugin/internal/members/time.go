package members

import (
	"context"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// timeMembers move the run forward.
type timeMembers struct {
	game   *observe.Game
	clock  *session.Clock
	player *session.Player
	checks *session.Checks
}

func (m timeMembers) table() table {
	return table{
		"tick":     define(published, "Ticks since the start.", m.tick),
		"advance":  define(0, "Run ticks at once, even when paused, with the script steps due in them.", m.advance),
		"until":    define(0, "Advance until an expectation holds or a budget of ticks is spent.", m.until),
		"pause":    define(refuses, "Stop the clock.", m.pause),
		"resume":   define(refuses, "Start the clock.", m.resume),
		"commands": define(refuses, "Schedule a command script from now.", m.commands),
	}
}

func (m timeMembers) tick(context.Context, none) (uint64, error) { return m.clock.Status.Tick, nil }

func (m timeMembers) pause(ctx context.Context, _ none) (bool, error) {
	return true, m.clock.Pause(ctx, true)
}

func (m timeMembers) resume(ctx context.Context, _ none) (bool, error) {
	return true, m.clock.Pause(ctx, false)
}

type advanceParams struct {
	Steps  uint64 `json:"steps" range:"0,3600"`
	Render string `json:"render,omitempty" doc:"Which ticks to draw: none, last or all."`
}

func (m timeMembers) advance(ctx context.Context, p advanceParams) (uint64, error) {
	if !slices.Contains([]string{"", "none", "last", "all"}, p.Render) {
		return 0, rpc.InvalidParams("render is %q; use none, last or all", p.Render)
	}
	var undrawn error
	draw := func() bool {
		if _, err := m.game.Capture(ctx, observe.Shot{}); !errors.Is(err, expect.ErrNoRenderer) {
			undrawn = err
		}
		return undrawn == nil
	}
	var each func() bool
	if p.Render == "all" {
		each = draw
	}
	err := m.player.Advance(ctx, p.Steps, each)
	if p.Render == "last" && err == nil {
		draw()
	}
	return m.clock.Status.Tick, errors.Join(err, undrawn)
}

type untilParams struct {
	What  expect.Expectation `json:"what"`
	Ticks uint64             `json:"ticks" range:"0,36000"`
}

// until answers with the last check, which does not count towards the run's.
func (m timeMembers) until(ctx context.Context, p untilParams) (result protocol.ExpectResult, err error) {
	fence, left := m.game.Events.Tally(), p.Ticks
	failing := func() bool {
		result = m.checks.Evaluate(ctx, p.What, fence, left > 0)
		left--
		return result.Status == protocol.Fail
	}
	if failing() {
		err = m.player.Advance(ctx, p.Ticks, failing)
	}
	return session.OutOfTime(result, p.Ticks), err
}

type commandsParams struct {
	Script string `json:"script"`
}

func (m timeMembers) commands(ctx context.Context, p commandsParams) (answers.Scheduled, error) {
	return m.player.Schedule(ctx, p.Script)
}
