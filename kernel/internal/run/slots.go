package run

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// slots is a run's slots, the game's first.
type slots []*slot

func (all slots) agreements() (list []contract.Agreement) {
	for _, s := range all {
		list = append(list, s.Agreement())
	}
	return list
}

// play reports whether any plugin that was negotiated with plays a role.
func (all slots) play(role contract.Role) bool {
	return slices.ContainsFunc(all, func(s *slot) bool { return s.first != nil && s.first.Plays(role) })
}

// wantedEffects lists the prefixes of the effects that the game must send.
func (all slots) wantedEffects() []string {
	prefixes := []string{contract.EffectCall}
	for _, s := range all {
		if s.first != nil {
			prefixes = append(prefixes, s.first.Description().Effects...)
		}
	}
	return prefixes
}

func (all slots) checkRoles(m *manifest.Manifest) error {
	var faults []error
	paced := false
	for n, s := range all {
		if s.first == nil {
			continue
		}
		refuse := func(problem, fix string) {
			e := fault.New("plugin-role", "plugin %s: %s %s", s.Name, s.first.Description().Name, problem).
				Fix("%s", fix)
			faults = append(faults, m.Locate(e, "plugins", s.Name))
		}
		switch simulates := s.first.Plays(contract.Simulate); {
		case n == 0 && !simulates:
			refuse("does not simulate", "name a program whose main calls game.Main")
		case n > 0 && simulates:
			refuse("is a game", "put it in [plugins.game]")
		case paced && s.first.Plays(contract.Pace):
			refuse("paces the run, and only one plugin may", "disable one of the two")
		}
		paced = paced || s.first.Plays(contract.Pace)
	}
	return errors.Join(faults...)
}

// stop stops the chosen plugins side by side, if they still run.
func (all slots) stop(chosen func(contract.Description) bool) error {
	var stopping slots
	for _, s := range all {
		if s.finished != nil && chosen(s.Agreement().Description) {
			close(s.stop)
			stopping = append(stopping, s)
		}
	}
	var faults []error
	for _, s := range stopping {
		faults = append(faults, <-s.finished)
		s.finished = nil
	}
	return errors.Join(faults...)
}

// route sends a call to the first slot that serves it. One whose plugin dies
// meanwhile is asked once more, when it has been restarted.
func (all slots) route(ctx context.Context, caller *slot, method string, params []byte) (answer []byte, err error) {
	for range 2 {
		s, i := all.server(ctx, caller, method)
		switch {
		case s == nil:
			name := strings.TrimPrefix(method, contract.ActionPrefix)
			return nil, fault.New(contract.CodeNotServed, "no plugin serves %s", name)
		case s.Name == manifest.GameSlot:
			return s.run.games.serve(ctx, method, params)
		}
		s.catchUp(ctx, i)
		answer, err = s.serve(ctx, i, method, params)
		if ctx.Err() != nil || !errors.Is(err, contract.ErrNoAnswer) {
			break
		}
		i.Fail(err)
		select {
		case <-i.Done():
		case <-ctx.Done():
		}
	}
	return answer, err
}

// server finds the plugin that serves a method. A plugin may add or drop methods
// as it starts, so those that claim it, and then all others, are waited for.
func (all slots) server(ctx context.Context, caller *slot, method string) (*slot, *supervisor.Instance) {
	claiming := slices.DeleteFunc(slices.Clone(all), func(s *slot) bool { return !s.Agreement().Serves(method) })
	for _, s := range slices.Concat(claiming, all) {
		a := s.Agreement()
		if s == caller && a.State != supervisor.Running {
			continue
		}
		// Plugins that the loop waits for may be waiting for this very call.
		if !a.Serves(method) && (!a.Plays(contract.Serve) || a.Plays(contract.Control, contract.Pace)) {
			continue
		}
		if i := s.Await(ctx); i != nil && s.Agreement().Serves(method) {
			return s, i
		}
	}
	return nil, nil
}

// settleJump lets every exact presenter see a jump before its cause returns, and the world is edited.
func (all slots) settleJump(ctx context.Context) {
	for _, s := range all {
		for _, stream := range s.streams() {
			if stream.Behind() {
				stream.Flush(ctx, false)
			}
		}
	}
}
