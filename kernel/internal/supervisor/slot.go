// Package supervisor keeps each slot of the manifest filled: it tries the slot's programs
// in turn, and replaces a plugin that dies or hangs.
package supervisor

import (
	"context"
	"errors"
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
)

// The states of a slot.
const (
	Starting   = "starting"
	Running    = "running"
	Restarting = "restarting"
	Stopped    = "stopped"
)

// Slot is one slot of the manifest, and the plugin that fills it.
type Slot struct {
	*manifest.Slot
	Launcher  host.Launcher
	Deadlines manifest.Deadlines

	manifest *manifest.Manifest
	log      *logs.Log
	programs []host.Program // those that remain to be tried, the present one first
	swaps    chan swap

	mu        sync.Mutex
	instance  *Instance
	agreement contract.Agreement
	changed   chan struct{} // closed and replaced when those change
}

// New returns an empty slot.
func New(m *manifest.Manifest, spec *manifest.Slot, launcher host.Launcher, log *logs.Log) *Slot {
	programs := []host.Program{{Command: spec.Command, Args: spec.Args}}
	for _, command := range spec.Fallback {
		programs = append(programs, host.Program{Command: command, Fallback: true})
	}
	return &Slot{
		Slot:      spec,
		Launcher:  launcher,
		Deadlines: m.Deadlines(spec),
		manifest:  m,
		log:       log,
		programs:  programs,
		swaps:     make(chan swap),
		agreement: contract.Agreement{Slot: spec.Name, State: Starting},
		changed:   make(chan struct{}),
	}
}

// Instance is one plugin in a slot.
type Instance struct {
	host.Plugin
	// Config is the slot's config as JSON, checked against what the plugin declares.
	Config []byte

	failure chan error
}

// Plays reports whether the plugin plays any of some roles.
func (i *Instance) Plays(roles ...contract.Role) bool { return i.Description().Plays(roles...) }

// Fail has the supervisor replace a plugin that has broken the contract.
func (i *Instance) Fail(err error) {
	select {
	case i.failure <- err:
	default:
	}
}

// mistake marks an error in the manifest, which no fallback should hide.
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// IsMistake reports whether an error is the manifest's, even for an optional slot.
func IsMistake(err error) bool {
	_, ok := errors.AsType[mistake](err)
	return ok
}

// Negotiate launches the first of the slot's programs that will describe itself.
func (s *Slot) Negotiate(ctx context.Context) (*Instance, error) {
	for {
		i, err := s.launch(ctx, s.programs[0])
		if err == nil || IsMistake(err) || !s.fallBack(ctx, err) {
			return i, err
		}
	}
}

func (s *Slot) launch(ctx context.Context, program host.Program) (*Instance, error) {
	plugin, err := s.Launcher.Launch(ctx, program)
	if err != nil {
		return nil, err
	}
	config, err := s.manifest.ConfigFor(s.Slot, plugin.Description().Config)
	if err != nil && !program.Fallback {
		plugin.Kill()
		return nil, mistake{err}
	}
	return &Instance{Plugin: plugin, Config: config, failure: make(chan error, 1)}, nil
}

// fallBack moves on to the slot's next program, if there is one.
func (s *Slot) fallBack(ctx context.Context, why error) bool {
	if len(s.programs) == 1 || ctx.Err() != nil {
		return false
	}
	s.programs = s.programs[1:]
	s.log.Warnf("falling back to %s: %v", s.programs[0].Command, why)
	return true
}

// Set says which plugin fills the slot, with the methods that it serves, and in what state.
func (s *Slot) Set(i *Instance, methods []contract.Method, state string) {
	s.update(func(a *contract.Agreement) {
		origin := i.Origin()
		s.instance = i
		a.State, a.Command, a.PID, a.Protocol = state, origin.Command, origin.PID, origin.Protocol
		a.Description = i.Description()
		a.Methods = methods
	})
}

// SetState changes the slot's state; Restarting counts a restart.
func (s *Slot) SetState(state string) {
	s.update(func(a *contract.Agreement) {
		a.State = state
		if state == Restarting {
			a.Restarts++
		}
	})
}

func (s *Slot) update(change func(*contract.Agreement)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.agreement)
	close(s.changed)
	s.changed = make(chan struct{})
}

// Agreement returns what was agreed with the slot's latest plugin.
func (s *Slot) Agreement() contract.Agreement {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.agreement
}

// Await returns the slot's plugin once it runs, or nil if the slot stops or ctx ends first.
func (s *Slot) Await(ctx context.Context) *Instance {
	for {
		s.mu.Lock()
		i, state, changed := s.instance, s.agreement.State, s.changed
		s.mu.Unlock()
		switch state {
		case Stopped:
			return nil
		case Running:
			select {
			case <-i.Done(): // and the supervisor is about to notice
			default:
				return i
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}
