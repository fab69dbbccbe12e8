package session

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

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
