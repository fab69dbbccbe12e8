package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// keptSnapshots is how many of the member's snapshots can be restored.
const keptSnapshots = 16

func (s *Session) tick(context.Context, none) (uint64, error) { return s.status.Tick, nil }

type advanceParams struct {
	Steps  uint64 `json:"steps" range:"0,3600"`
	Render string `json:"render,omitempty"` // which ticks to draw: none, last or all
}

func (s *Session) advanceBy(ctx context.Context, p advanceParams) (uint64, error) {
	if !slices.Contains([]string{"", "none", "last", "all"}, p.Render) {
		return 0, invalidParams("render is %q; use none, last or all", p.Render)
	}
	var undrawn error
	draw := func() bool {
		if _, err := s.capture(ctx, frameSize{}); !errors.Is(err, expect.ErrNoRenderer) {
			undrawn = err
		}
		return undrawn == nil
	}
	each := draw
	if p.Render != "all" {
		each = nil
	}
	err := s.advance(ctx, p.Steps, each)
	if p.Render == "last" && err == nil {
		draw()
	}
	return s.status.Tick, errors.Join(err, undrawn)
}

type untilParams struct {
	What  expect.Expectation `json:"what"`
	Ticks uint64             `json:"ticks" range:"0,36000"`
}

// until answers with the last check, which does not count towards the run's.
func (s *Session) until(ctx context.Context, p untilParams) (result protocol.ExpectResult, err error) {
	fence, left := s.events.tally(), p.Ticks
	failing := func() bool {
		result = subject{s, fence, left > 0}.check(ctx, p.What, nil)
		left--
		return result.Status == protocol.Fail
	}
	if failing() {
		err = s.advance(ctx, p.Ticks, failing)
	}
	return outOfTime(result, p.Ticks), err
}

func pausing(paused bool) func(*Session, context.Context, none) (bool, error) {
	return func(s *Session, ctx context.Context, _ none) (bool, error) { return true, s.pause(ctx, paused) }
}

func (s *Session) pause(ctx context.Context, paused bool) error {
	status, err := s.kernel.Pause(ctx, paused)
	if err == nil {
		s.status = status
	}
	return err
}

// A script's snapshots and the member's have names that cannot meet.
func numberedSnapshot(id int) string   { return "#" + strconv.Itoa(id) }
func namedSnapshot(name string) string { return "script " + name }

func (s *Session) snapshot(ctx context.Context, _ none) (protocol.Snapshot, error) {
	id := s.Snapshots + 1
	info, err := s.kernel.Snapshot(ctx, numberedSnapshot(id))
	if err != nil {
		return protocol.Snapshot{}, err
	}
	if s.Snapshots = id; id > keptSnapshots {
		err = s.kernel.Forget(ctx, numberedSnapshot(id-keptSnapshots))
	}
	return protocol.Snapshot{ID: id, Tick: info.Tick, Hash: fmt.Sprintf("%016x", info.Hash), Bytes: info.Bytes}, err
}

func (s *Session) restore(ctx context.Context, p struct {
	ID int `json:"id"`
}) (bool, error) {
	return true, s.jumped(s.kernel.Restore(ctx, numberedSnapshot(p.ID)))
}

func (s *Session) seek(ctx context.Context, p struct {
	Tick uint64 `json:"tick"`
}) (bool, error) {
	return true, s.jumped(s.kernel.Seek(ctx, p.Tick, false))
}

func (s *Session) commands(ctx context.Context, p struct {
	Script string `json:"script"`
}) (protocol.Scheduled, error) {
	steps, err := parseScript(p.Script)
	if err != nil {
		return protocol.Scheduled{}, err
	}
	usages, err := s.usages(ctx)
	if err != nil {
		return protocol.Scheduled{}, err
	}
	report := protocol.Scheduled{Scheduled: len(steps), UntilTick: s.status.Tick, Warnings: []string{}}
	for _, step := range steps {
		report.UntilTick = s.status.Tick + step.Ticks(s.kernel.Settings.TickRate)
		if !slices.ContainsFunc(usages, func(u inspect.Usage) bool { return u.Name == step.Action }) {
			report.Warnings = append(report.Warnings, unknownAction(step.Action, usages).Error())
		}
	}
	s.Fence = s.events.tally()
	return report, s.schedule(&run{Source: p.Script, steps: steps}, s.now())
}

func (s *Session) actAdvance(_ context.Context, c cue) error {
	if c.run.Wait != nil {
		c.run.Wait = nil
		return nil
	}
	ticks, err := strconv.ParseUint(c.Rest(0), 10, 64)
	if err != nil || ticks > protocol.MaxAdvance {
		return errUsage
	}
	c.run.Wait = &wait{Again: s.now() - c.run.Origin + int64(ticks), Rush: true}
	return nil
}

func (s *Session) actSnapshot(ctx context.Context, c cue) error {
	_, err := s.kernel.Snapshot(ctx, namedSnapshot(c.Rest(0)))
	return err
}

func (s *Session) actRestore(ctx context.Context, c cue) error {
	return s.jumped(s.kernel.Restore(ctx, namedSnapshot(c.Rest(0))))
}

func unknownAction(name string, known []inspect.Usage) error {
	var names []string
	for _, usage := range known {
		names = append(names, usage.Name)
	}
	return fault.New("action-unknown", "unknown action %s", name).Fix("%s", fault.Suggest(name, names))
}
