package supervisor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	firstBackOff = 50 * time.Millisecond
	healthyAfter = 10 * time.Second
	// MaxTries is how often a slot is restarted in a row before it is given up.
	MaxTries = 5
)

// Hooks ties a slot's plugins to the rest of the run.
type Hooks interface {
	// Start links a plugin to the kernel and starts it.
	Start(ctx context.Context, i *Instance) (contract.Started, error)
	// Stop asks a healthy plugin for its report.
	Stop(ctx context.Context, i *Instance) error
}

// Bound returns the context for one call to the slot's plugin.
func (s *Slot) Bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.Deadlines.Call == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, s.Deadlines.Call)
}

func (s *Slot) blame(err error) error { return s.manifest.Blame(err, s.Slot, "command") }

// StartError is the error of a slot that never ran.
type StartError struct{ error }

// Unwrap returns the cause.
func (e StartError) Unwrap() error { return e.error }

// ErrHungAtStop is wrapped in the error of a plugin that had to be killed at the end.
var ErrHungAtStop = errors.New("it did not stop")

// Supervise starts the negotiated plugin and keeps the slot filled until stop is
// closed; then it stops the plugin. It returns early if it gives the slot up.
func (s *Slot) Supervise(ctx context.Context, i *Instance, hooks Hooks, stop <-chan struct{}) error {
	defer s.SetState(Stopped)
	i, err := s.start(ctx, i, hooks)
	if err != nil {
		return StartError{err}
	}
	for tries := 0; ; tries++ {
		if err == nil {
			since := time.Now()
			i, err = s.watch(ctx, i, hooks, stop)
			if i == nil || ctx.Err() != nil {
				return err
			}
			if time.Since(since) > healthyAfter {
				tries = 0
			}
		}
		if tries == MaxTries {
			return s.blame(fault.New("plugin-failed", "given up after %d restarts: %w", tries, err).
				Fix("read its lines in the log"))
		}
		s.log.Warnf("restarting plugin %s: %v", s.Name, err)
		s.SetState(Restarting)
		select {
		case <-time.After(firstBackOff << tries):
		case <-stop:
			return nil
		}
		i, err = s.Negotiate(ctx)
		if err == nil {
			i, err = s.start(ctx, i, hooks)
		}
	}
}

// start starts a plugin, or else one of the slot's fallbacks.
func (s *Slot) start(ctx context.Context, i *Instance, hooks Hooks) (*Instance, error) {
	for {
		err := s.startOne(ctx, i, hooks)
		if err == nil || !s.fallBack(ctx, err) {
			return i, err
		}
		i, err = s.Negotiate(ctx)
		if err != nil {
			return nil, err
		}
	}
}

func (s *Slot) startOne(ctx context.Context, i *Instance, hooks Hooks) error {
	s.Set(i, i.Description().Methods, Starting)
	go s.ping(i)
	var started contract.Started
	err := guard(ctx, i, func(ctx context.Context) (err error) {
		started, err = hooks.Start(ctx, i)
		return err
	})
	if err != nil {
		i.Kill()
		return s.blame(err)
	}
	s.Set(i, started.Methods, Running)
	return nil
}

// guard makes a call that ends early if the plugin is found to have failed.
func guard(ctx context.Context, i *Instance, call func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result := make(chan error, 1)
	go func() { result <- call(ctx) }()
	select {
	case err := <-result:
		return withCause(i, err)
	case err := <-i.failure:
		cancel()
		<-result // it says only that it was cancelled
		return withCause(i, err)
	}
}

// withCause replaces the error of a broken connection with how the plugin died.
func withCause(i *Instance, err error) error {
	if err == nil || fault.Code(err) != "" {
		return err
	}
	select {
	case <-i.Done():
		return fmt.Errorf("its process ended: %w", i.Err())
	case <-time.After(checkEvery):
		return err
	}
}

// watch waits for the next thing that happens to a running plugin. It returns the
// plugin and why it failed or, once the slot has stopped, no plugin.
func (s *Slot) watch(ctx context.Context, i *Instance, hooks Hooks, stop <-chan struct{}) (*Instance, error) {
	for {
		select {
		case <-i.Done():
			return i, fmt.Errorf("its process ended: %w", i.Err())
		case err := <-i.failure:
			err = withCause(i, err)
			i.Kill()
			return i, err
		case <-stop:
			return nil, s.stop(ctx, i, hooks)
		case request := <-s.swaps:
			next, err := s.swap(ctx, i, request, hooks)
			if next == nil {
				return i, err
			}
			i = next
		}
	}
}

func (s *Slot) stop(ctx context.Context, i *Instance, hooks Hooks) error {
	err := guard(ctx, i, func(ctx context.Context) error { return hooks.Stop(ctx, i) })
	if fault.Code(err) == "plugin-hung" {
		i.Kill()
		return s.blame(fault.New("plugin-hung", "%w, and was killed", ErrHungAtStop))
	}
	i.Close()
	return s.blame(err)
}

type swap struct {
	program host.Program
	result  chan error
}

// Swap replaces the slot's program. After an error the old one runs on, or is started again.
func (s *Slot) Swap(ctx context.Context, command string, args []string) error {
	if s.Await(ctx) == nil {
		return fault.New("plugin-stopped", "slot %s is not running", s.Name)
	}
	request := swap{host.Program{Command: command, Args: args, Fallback: true}, make(chan error, 1)}
	select {
	case s.swaps <- request:
		return <-request.result
	case <-ctx.Done():
		return ctx.Err()
	}
}

// swap returns the plugin that runs afterwards, if one does.
func (s *Slot) swap(ctx context.Context, old *Instance, request swap, hooks Hooks) (_ *Instance, err error) {
	defer func() { request.result <- err }()
	next, err := s.launch(ctx, request.program)
	if err != nil {
		return old, err
	}
	s.SetState(Starting)
	if err := s.stop(ctx, old, hooks); err != nil {
		s.log.Warnf("%v", err)
	}
	if err := s.startOne(ctx, next, hooks); err != nil {
		return nil, err
	}
	s.programs = []host.Program{request.program}
	return next, nil
}
