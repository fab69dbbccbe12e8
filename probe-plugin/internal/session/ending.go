package session

import (
	"context"
	"fmt"

	"github.com/ogkernel/ogkernel/plugins"
)

// ending decides when a run is over, where the kernel leaves that to the probe.
type ending struct {
	settings plugins.Settings
	options  Options
	clock    *Clock
	agenda   *Agenda
	log      func(warning string, args ...any)
}

// begin notes where the kernel ends a replay, so that there is a turn at that tick.
func (e *ending) begin() {
	if e.settings.Replay && e.settings.Ticks == nil && e.clock.ReplayEnd == nil {
		e.clock.ReplayEnd = new(e.clock.Status.Last)
	}
}

// conclude ends a run that nobody else can drive, once its script is done or time can never move again.
func (e *ending) conclude(ctx context.Context) error {
	if e.clock.ReplayEnd != nil && e.clock.Quit == nil {
		return e.steerReplay(ctx)
	}
	if e.clock.Over() || e.options.Served || e.settings.Watch {
		return nil
	}
	scripted := e.options.Script != nil || e.options.Goal != ""
	// A playtest that starts in a replay's first world sets the ticks only so as to outlast the replay.
	endsWithScript := e.settings.Ticks == nil || e.options.Playtest && e.settings.Replay
	if scripted && endsWithScript && e.agenda.Pending() == 0 {
		return e.clock.quit(ctx, false)
	}
	if e.clock.Status.Paused && (scripted || e.settings.Headless) {
		e.log(fmt.Sprintf("the run ends paused at tick %d, since nothing can move time; use resume or advance",
			e.clock.Status.Tick))
		return e.clock.quit(ctx, false)
	}
	return nil
}

// steerReplay sees that only a client keeps a replay from playing to its end.
func (e *ending) steerReplay(ctx context.Context) error {
	status := e.clock.Status
	if status.Paused && !e.options.Served {
		return e.clock.Pause(ctx, false)
	}
	if status.Ended && !status.Paused && e.options.Watched() {
		return e.clock.Pause(ctx, true) // so that the person can scrub back
	}
	return nil
}
