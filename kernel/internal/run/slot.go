package run

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/kernel/internal/views"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// slot joins a supervised slot to the loop.
type slot struct {
	*supervisor.Slot
	run    *Run
	member *loop.Member
	track  span.Track
	first  *supervisor.Instance // nil if the slot could not be filled

	seats    sync.Map // *supervisor.Instance to its *loop.Session
	stop     chan struct{}
	finished chan error
}

func (s *slot) negotiate(ctx context.Context) (err error) {
	if s.first, err = s.Negotiate(ctx); err == nil {
		s.Set(s.first, s.first.Description.Methods, supervisor.Starting)
		return nil
	}
	s.SetState(supervisor.Stopped)
	if s.Required || s.Name == manifest.GameSlot || supervisor.IsMistake(err) {
		return err
	}
	s.run.log.Warnf("going on without plugin %s: %v", s.Name, err)
	return nil
}

// session returns a process's place in the loop, making it if need be.
func (s *slot) session(i *supervisor.Instance) *loop.Session {
	if known, ok := s.seats.Load(i); ok {
		return known.(*loop.Session)
	}
	session := &loop.Session{Awaited: i.Plays(wire.Role_ROLE_CONTROL) || i.Plays(wire.Role_ROLE_PACE) || i.Plays(wire.Role_ROLE_OBSERVE) && i == s.first}
	if i.Plays(wire.Role_ROLE_PRESENT) {
		session.Stream = effects.NewStream(i.Description.Effects, s.run.loop.Wake)
	}
	if i.Plays(wire.Role_ROLE_PACE) {
		session.Pacer = func(progress *wire.Progress) *wire.Plan {
			plan, err := call(context.Background(), s, i.Pace, progress)
			if err != nil {
				s.member.SetReady(session, false)
				i.Fail(fmt.Errorf("pace: %w", err))
			}
			return plan
		}
	}
	s.seats.Store(i, session)
	return session
}

func (s *slot) seat(i *supervisor.Instance) { s.member.Seat(s.session(i)) }

// supervise runs the slot's processes in the background.
func (s *slot) supervise(ctx context.Context) {
	if s.first == nil {
		return
	}
	s.stop, s.finished = make(chan struct{}), make(chan error, 1)
	go func() {
		err := s.Supervise(ctx, s.first, s, s.stop)
		if err != nil && !s.Required && !errors.Is(err, supervisor.ErrHungAtStop) {
			if ctx.Err() == nil {
				s.run.log.Warnf("going on without plugin %s: %v", s.Name, err)
			}
			err = nil
		}
		if err != nil {
			_, _ = s.run.loop.End(ctx, nil)
		}
		s.member.Seat(nil)
		s.finished <- err
	}()
}

// beginStop reports whether the slot was still supervised.
func (s *slot) beginStop() bool {
	if s.finished == nil {
		return false
	}
	close(s.stop)
	return true
}

func (s *slot) awaitStop() error {
	defer func() { s.finished = nil }()
	return <-s.finished
}

// Start implements [supervisor.Hooks].
func (s *slot) Start(ctx context.Context, i *supervisor.Instance) (*wire.Started, error) {
	s.seat(i)
	return s.start(ctx, i, &wire.StartRequest{})
}

// start links a process to the kernel, starts it, and feeds it until it ends.
func (s *slot) start(ctx context.Context, i *supervisor.Instance, request *wire.StartRequest) (*wire.Started, error) {
	r, session := s.run, s.session(i)
	service := &service{slot: s, instance: i, stream: session.Stream, views: views.New(i.Description)}
	ring, err := r.tracer.attach(i)
	if err != nil {
		return nil, err
	}
	alive, ended := context.WithCancel(context.Background())
	linked := i.Connect(service)
	go func() {
		<-i.Done()
		ended()
		s.member.SetReady(session, false)
		if session.Stream != nil {
			session.Stream.Close()
		}
		<-linked
		service.views.Close()
		r.tracer.detach(i)
		s.seats.Delete(i)
	}()

	request.Slot, request.Config, request.Settings = s.Name, i.Config, r.settings
	request.Restarts, request.Cursor, request.Track, request.Spans = s.Info().Restarts, s.member.Cursor(), uint32(s.track), ring.Wire()
	if slices.Contains(r.manifest.Run.Pprof, s.Name) {
		request.Profile = filepath.Join(r.manifest.Run.Out, s.Name+".pprof")
	}
	started, err := call(ctx, s, i.Start, request)
	if err != nil {
		return nil, err
	}
	if started.Methods == nil {
		started.Methods = i.Description.Methods
	}
	if session.Stream != nil {
		session.Stream.Open(started.Exact)
		go s.present(alive, i, session.Stream)
	}
	if i.Plays(wire.Role_ROLE_OBSERVE) {
		r.tracer.observe(s, i)
	}
	s.member.SetReady(session, true)
	return started, nil
}

func (s *slot) present(alive context.Context, i *supervisor.Instance, stream *effects.Stream) {
	defer stream.Close()
	if err := stream.Deliver(alive, func(batch *wire.EffectBatch) error {
		_, err := call(alive, s, i.Present, batch)
		return err
	}); err != nil {
		i.Fail(err)
	}
}

// catchUp waits until a process has been given all the effects and spans so far.
func (s *slot) catchUp(ctx context.Context, i *supervisor.Instance) {
	if session, ok := s.seats.Load(i); ok {
		session.(*loop.Session).Stream.Flush(ctx, true)
	}
	if i.Plays(wire.Role_ROLE_OBSERVE) {
		s.run.tracer.drain(ctx)
	}
}

// Stop implements [supervisor.Hooks].
func (s *slot) Stop(ctx context.Context, i *supervisor.Instance) error {
	s.catchUp(ctx, i)
	s.run.tracer.forget(i)
	report, err := call(ctx, s, i.Stop, &wire.Empty{})
	if err != nil {
		return err
	}
	return s.run.summary.add(report)
}

// call makes one call to a slot's process, within its deadline.
func call[Request, Reply, Option any](ctx context.Context, s *slot, method func(context.Context, Request, ...Option) (Reply, error), request Request) (Reply, error) {
	ctx, cancel := s.Bound(ctx)
	defer cancel()
	return method(ctx, request)
}
