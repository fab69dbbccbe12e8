// Package supervisor keeps each slot of the manifest filled: it finds a program,
// falls back to others, and replaces a process that dies or hangs.
package supervisor

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// The states of a slot.
const (
	Starting   = "starting"
	Running    = "running"
	Restarting = "restarting"
	Stopped    = "stopped"
)

// Slot is one slot of the manifest, and the process that fills it.
type Slot struct {
	*manifest.Slot
	manifest *manifest.Manifest
	log      *logs.Log
	spans    span.Recorder
	program  atomic.Pointer[build.Program]
	programs []program // those that remain to be tried, the present one first
	swaps    chan swap

	mu       sync.Mutex
	instance *Instance
	info     *wire.PluginInfo // replaced, never changed
	changed  chan struct{}    // closed and replaced with it
}

// New returns an empty slot. Builds are recorded with spans.
func New(m *manifest.Manifest, spec *manifest.Slot, log *logs.Log, spans span.Recorder) *Slot {
	return &Slot{
		Slot: spec, manifest: m, log: log, spans: spans, programs: programsOf(spec), swaps: make(chan swap),
		info: &wire.PluginInfo{Slot: spec.Name, State: Starting, Description: &wire.Description{}}, changed: make(chan struct{}),
	}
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

// IsMistake reports whether an error is the manifest's, even for an optional slot.
func IsMistake(err error) bool {
	_, ok := errors.AsType[errConfig](err)
	return ok
}

// fallBack moves on to the slot's next program, if there is one.
func (s *Slot) fallBack(ctx context.Context, why error) bool {
	if len(s.programs) == 1 || ctx.Err() != nil {
		return false
	}
	s.programs = s.programs[1:]
	s.log.Warnf("falling back to %s: %v", s.programs[0].command, why)
	return true
}

// Set says which process fills the slot, with the methods that it serves, and in what state.
func (s *Slot) Set(i *Instance, methods []*wire.Method, state string) {
	s.update(func(info *wire.PluginInfo) {
		s.instance, info.State = i, state
		info.Command, info.Pid, info.Protocol = i.Command, int32(i.PID), uint32(i.Protocol)
		info.Description = proto.CloneOf(i.Description)
		info.Description.Methods = methods
	})
}

// SetState changes the slot's state; Restarting counts a restart.
func (s *Slot) SetState(state string) {
	s.update(func(info *wire.PluginInfo) {
		if info.State = state; state == Restarting {
			info.Restarts++
		}
	})
}

func (s *Slot) update(change func(*wire.PluginInfo)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.info = proto.CloneOf(s.info)
	change(s.info)
	close(s.changed)
	s.changed = make(chan struct{})
}

// Info returns what was agreed with the slot's latest process.
func (s *Slot) Info() *wire.PluginInfo {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.info
}

// Serves reports whether the slot's latest process has a method.
func (s *Slot) Serves(method string) bool {
	return slices.ContainsFunc(s.Info().Description.Methods, func(m *wire.Method) bool { return m.Name == method })
}

// Await returns the slot's process once it runs, or nil if the slot stops or ctx ends first.
func (s *Slot) Await(ctx context.Context) *Instance {
	for {
		s.mu.Lock()
		i, state, changed := s.instance, s.info.State, s.changed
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
