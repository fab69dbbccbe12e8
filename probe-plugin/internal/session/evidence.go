package session

import (
	"context"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// What evidence holds at most.
const (
	evidenceState  = 4096 // bytes
	evidenceEvents = 8
)

func (s *Session) liveness(ctx context.Context) protocol.Liveness {
	if s.over() || s.status.Failure != nil {
		return protocol.Stopped
	}
	if !s.kernel.Settings.Headless {
		if window, _ := s.renderStats(ctx); window.Hidden { // a renderer that cannot say is not hiding
			return protocol.HiddenPaused
		}
	}
	return protocol.Running
}

func (s *Session) look(ctx context.Context, _ none) (protocol.Status, error) {
	providers, err := ask[[]inspect.Provider](ctx, s, inspect.MethodProviders, nil)
	status := protocol.Status{
		Game: s.kernel.Settings.Game, Tick: s.status.Tick, Paused: s.status.Paused, Liveness: s.liveness(ctx), First: s.status.First, Last: s.status.Last,
		EventSeq: s.events.tally().Seq, Providers: providers,
	}
	status.Due, _ = s.nextStep()
	for _, r := range s.Scripts {
		status.Pending += len(r.steps) - r.Next
	}
	return status, err
}

// evidence gathers the game's part of a failure block. Whatever cannot be had is
// noted among its errors, since a broken game is when it is needed most.
func (s *Session) evidence(ctx context.Context) *protocol.Evidence {
	f := &protocol.Evidence{Tick: s.status.Tick, Assisted: []string{}, Errors: []string{}, Restarts: []string{}}
	note := func(err error) {
		if err != nil {
			f.Errors = append(f.Errors, err.Error())
		}
	}
	status, err := s.look(ctx, none{})
	note(err)
	f.Liveness, f.State = status.Liveness, excerpt(status.Providers)
	f.Events = s.events.telling(evidenceEvents)
	lines, err := s.kernel.Logs(ctx, 0)
	note(err)
	for _, line := range lines {
		if line.Level == "error" {
			f.Errors = append(f.Errors, line.Slot+": "+line.Message)
		}
	}
	slots, err := s.kernel.Plugins(ctx)
	note(err)
	for _, slot := range slots {
		if slot.Restarts > 0 {
			f.Restarts = append(f.Restarts, fmt.Sprintf("%s (%s) restarted %d times", slot.Slot, slot.Name, slot.Restarts))
		}
	}
	if picture, err := s.capture(ctx, frameSize{}); err == nil {
		path, err := s.write(fmt.Sprintf("failure-%06d.png", f.Tick), picture.PNG)
		if note(err); err == nil {
			f.Screenshot = &path
		}
	}
	return f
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

func (s *Session) giveEvidence(ctx context.Context, _ none) (*protocol.Evidence, error) {
	return s.evidence(ctx), nil
}
