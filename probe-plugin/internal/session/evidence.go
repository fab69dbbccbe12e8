package session

import (
	"context"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// What evidence holds at most.
const (
	evidenceState  = 4096 // bytes
	evidenceEvents = 8
)

// Liveness says whether ticks are running and, if not, why.
func Liveness(ctx context.Context, game *observe.Game, clock *Clock) protocol.Liveness {
	if clock.Over() || clock.Status.Failure != nil {
		return protocol.Stopped
	}
	if game.Kernel.Settings.Headless {
		return protocol.Running
	}
	if window, _ := game.RenderStats(ctx); window.Hidden { // a renderer that cannot say is not hiding
		return protocol.HiddenPaused
	}
	return protocol.Running
}

// Gather returns the game's part of a failure block. Whatever cannot be had is
// noted among its errors, since a broken game is when it is needed most.
func Gather(ctx context.Context, game *observe.Game, clock *Clock, files *Files) *protocol.Evidence {
	evidence := &protocol.Evidence{
		Tick:     clock.Status.Tick,
		Liveness: Liveness(ctx, game, clock),
		Events:   game.Events.Latest(evidenceEvents),
		Assisted: []string{}, Errors: []string{}, Restarts: []string{},
	}
	note := func(err error) {
		if err != nil {
			evidence.Errors = append(evidence.Errors, err.Error())
		}
	}
	providers, err := inspect.CallProviders.Call(ctx, game.Kernel, struct{}{})
	note(err)
	evidence.State = excerpt(providers)

	lines, err := game.Kernel.Logs(ctx, 0)
	note(err)
	for _, line := range lines {
		if line.Level == "error" {
			evidence.Errors = append(evidence.Errors, line.Slot+": "+line.Message)
		}
	}

	slots, err := game.Kernel.Plugins(ctx)
	note(err)
	for _, slot := range slots {
		if slot.Restarts > 0 {
			restart := fmt.Sprintf("%s (%s) restarted %d times", slot.Slot, slot.Name, slot.Restarts)
			evidence.Restarts = append(evidence.Restarts, restart)
		}
	}

	if picture, err := game.Capture(ctx, observe.Shot{}); err == nil {
		path, err := files.write(fmt.Sprintf("failure-%06d.png", evidence.Tick), picture.PNG)
		note(err)
		if err == nil {
			evidence.Screenshot = &path
		}
	}
	return evidence
}

// excerpt writes providers as one object whose keys carry their tiers, cut to size.
func excerpt(providers []inspect.Provider) protocol.Excerpt {
	var members []string
	for _, p := range providers {
		members = append(members, fmt.Sprintf("%q:%s", fmt.Sprintf("%s[%s]", p.Name, p.Tier), p.Value))
	}
	text := "{" + strings.Join(members, ",") + "}"
	if len(text) <= evidenceState {
		return protocol.Excerpt{Text: text}
	}
	return protocol.Excerpt{Text: strings.ToValidUTF8(text[:evidenceState], ""), Truncated: true}
}
