package session

import (
	"context"
	"strconv"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// clockActions move the run in time.
type clockActions struct{ clock *Clock }

func (a clockActions) table() map[string]action {
	return map[string]action{
		"pause":    {"", "Stop the clock.", a.pause},
		"resume":   {"", "Start the clock.", a.resume},
		"quit":     {"", "End the run.", a.quit},
		"advance":  {":<ticks up to 3600>", "Run ticks at once, even when paused.", a.advance},
		"snapshot": {":<name>", "Keep the world.", a.snapshot},
		"restore":  {":<name>", "Return to a snapshot; later steps keep their delays.", a.restore},
	}
}

func (a clockActions) pause(ctx context.Context, _ cue) error  { return a.clock.Pause(ctx, true) }
func (a clockActions) resume(ctx context.Context, _ cue) error { return a.clock.Pause(ctx, false) }
func (a clockActions) quit(ctx context.Context, _ cue) error   { return a.clock.quit(ctx, true) }

// advance asks the player for its ticks, and is run again when they are done.
func (a clockActions) advance(_ context.Context, c cue) error {
	if c.run.Wait != nil {
		c.run.Wait = nil
		return nil
	}
	ticks, err := strconv.ParseUint(c.Rest(0), 10, 64)
	if err != nil || ticks > answers.MaxAdvance {
		return script.ErrArguments
	}
	c.run.Wait = &wait{Again: a.clock.now() - c.run.Origin + int64(ticks), Rush: true}
	return nil
}

// snapshotName keeps a script's snapshots apart from those of the member.
func snapshotName(c cue) string { return "script " + c.Rest(0) }

func (a clockActions) snapshot(ctx context.Context, c cue) error {
	_, err := a.clock.kernel.Snapshot(ctx, snapshotName(c))
	return err
}

func (a clockActions) restore(ctx context.Context, c cue) error {
	return a.clock.Restore(ctx, snapshotName(c))
}
