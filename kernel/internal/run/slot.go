package run

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/kernel/internal/views"
)

// slot joins a supervised slot to the loop.
type slot struct {
	*supervisor.Slot
	run     *Run
	member  *loop.Member
	track   span.Track
	first   *supervisor.Instance   // nil if the slot could not be filled
	cursor  atomic.Pointer[[]byte] // what its plugins last kept with their hold
	serving atomic.Int32           // calls that its plugin is answering

	mu    sync.Mutex
	seats map[*supervisor.Instance]*seat

	stop     chan struct{}
	finished chan error // nil unless it is supervised
}

// seat is one plugin's place in the loop.
type seat struct {
	session *loop.Session
	stream  *effects.Stream // nil unless it presents
}

func (s *slot) negotiate(ctx context.Context) error {
	first, err := s.Negotiate(ctx)
	if err == nil {
		s.first = first
		s.Set(first, first.Description().Methods, supervisor.Starting)
		return nil
	}
	s.SetState(supervisor.Stopped)
	if s.Required || s.Name == manifest.GameSlot || supervisor.IsMistake(err) {
		return err
	}
	s.run.log.Warnf("going on without plugin %s: %v", s.Name, err)
	return nil
}

// seatOf returns a plugin's place in the loop, making it if need be.
func (s *slot) seatOf(i *supervisor.Instance) *seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.seats[i]; known != nil {
		return known
	}
	awaited := i.Plays(contract.Control, contract.Pace) || i.Plays(contract.Observe) && i == s.first
	made := &seat{session: &loop.Session{Awaited: awaited}}
	if i.Plays(contract.Present) {
		answers := i.Plays(contract.Simulate) && !s.run.settings.Live
		made.stream = effects.NewStream(i.Description().Effects, answers, s.run.pump.Wake)
		made.session.Subscriber = made.stream
	}
	if i.Plays(contract.Pace) {
		made.session.Pacer = s.pacer(i, made)
	}
	if s.seats == nil {
		s.seats = map[*supervisor.Instance]*seat{}
	}
	s.seats[i] = made
	return made
}

func (s *slot) pacer(i *supervisor.Instance, seat *seat) loop.Pacer {
	return func(progress contract.Progress) (plan contract.Plan, ok bool) {
		ctx, cancel := s.Bound(context.Background())
		defer cancel()
		var err error
		s.run.pump.While(func() {
			seat.stream.Flush(ctx, false) // so that it plans knowing all that the game has asked of it
			plan, err = i.Pace(ctx, progress)
		})
		if err != nil {
			seat.session.Ready = false
			i.Fail(fmt.Errorf("pace: %w", err))
		}
		return plan, err == nil
	}
}

// streams returns the effect streams of the slot's living plugins.
func (s *slot) streams() map[*supervisor.Instance]*effects.Stream {
	s.mu.Lock()
	defer s.mu.Unlock()
	streams := map[*supervisor.Instance]*effects.Stream{}
	for i, seat := range s.seats {
		if seat.stream != nil {
			streams[i] = seat.stream
		}
	}
	return streams
}

// supervise runs the slot's plugins in the background.
func (s *slot) supervise(ctx context.Context) {
	if s.first == nil {
		return
	}
	stop, finished := make(chan struct{}), make(chan error, 1)
	s.stop, s.finished = stop, finished
	go func() {
		err := s.Supervise(ctx, s.first, s, stop)
		if err != nil && !s.Required && !errors.Is(err, supervisor.ErrHungAtStop) {
			if ctx.Err() == nil {
				s.run.log.Warnf("going on without plugin %s: %v", s.Name, err)
			}
			err = nil
		}
		if err != nil {
			s.run.end()
		}
		s.run.pump.Tell(func() { s.member.Seat(nil) })
		finished <- err
	}()
}

// Start implements [supervisor.Hooks].
func (s *slot) Start(ctx context.Context, i *supervisor.Instance) (contract.Started, error) {
	session := s.seatOf(i).session
	s.run.pump.Tell(func() { s.member.Seat(session) })
	return s.start(ctx, i, contract.Start{})
}

// start links a plugin to the kernel, starts it, and feeds it until it ends.
func (s *slot) start(ctx context.Context, i *supervisor.Instance, start contract.Start) (contract.Started, error) {
	r, seat := s.run, s.seatOf(i)
	link := &link{run: r, slot: s, plugin: i.Description(), stream: seat.stream, views: views.New(i.Description())}
	alive, ended := context.WithCancel(context.Background())
	go func() {
		<-i.Done()
		ended()
		s.unseat(i, seat)
		link.views.Close()
	}()
	ring, err := r.tracer.Attach(alive, i.Description())
	if err != nil {
		return contract.Started{}, err
	}
	start.Slot, start.Config, start.Settings = s.Name, i.Config, r.settings
	start.Restarts, start.Track, start.Spans = s.Agreement().Restarts, s.track, ring
	if cursor := s.cursor.Load(); cursor != nil {
		start.Cursor = *cursor
	}
	if slices.Contains(r.manifest.Run.Pprof, s.Name) {
		start.Profile = filepath.Join(r.manifest.Run.Out, s.Name+".pprof")
	}
	ctx, cancel := s.Bound(ctx)
	defer cancel()
	started, err := i.Start(ctx, start, link)
	if err != nil {
		return started, err
	}
	if started.Methods == nil {
		started.Methods = i.Description().Methods
	}
	if seat.stream != nil {
		seat.stream.Open(started.Exact)
		go s.present(alive, i, seat.stream)
	}
	if i.Plays(contract.Observe) {
		r.tracer.Subscribe(i, s.observer(i))
	}
	r.pump.Tell(func() { seat.session.Ready = alive.Err() == nil })
	return started, nil
}

// unseat lets go of a plugin that has ended.
func (s *slot) unseat(i *supervisor.Instance, seat *seat) {
	s.run.pump.Tell(func() { seat.session.Ready = false })
	if seat.stream != nil {
		seat.stream.Close()
	}
	s.run.tracer.Unsubscribe(i)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.seats, i)
}

func (s *slot) present(alive context.Context, i *supervisor.Instance, stream *effects.Stream) {
	defer stream.Close()
	err := stream.Deliver(alive, func(batch contract.Batch) error {
		ctx, cancel := s.Bound(alive)
		defer cancel()
		return i.Present(ctx, batch)
	})
	if err != nil {
		i.Fail(err)
	}
}

func (s *slot) observer(i *supervisor.Instance) func(context.Context, contract.Spans) {
	return func(ctx context.Context, batch contract.Spans) {
		bounded, cancel := s.Bound(ctx)
		defer cancel()
		if err := i.Observe(bounded, batch); err != nil && ctx.Err() == nil {
			i.Fail(fmt.Errorf("observe: %w", err))
		}
	}
}

func (s *slot) serve(ctx context.Context, i *supervisor.Instance, method string, params []byte) ([]byte, error) {
	ctx, cancel := s.Bound(ctx)
	defer cancel()
	s.serving.Add(1)
	defer s.serving.Add(-1)
	return i.Serve(ctx, method, params)
}

// catchUp waits until a plugin has been given all the effects and spans so far.
func (s *slot) catchUp(ctx context.Context, i *supervisor.Instance) {
	s.streams()[i].Flush(ctx, true)
	if i.Plays(contract.Observe) {
		s.run.tracer.Drain(ctx)
	}
}

// Stop implements [supervisor.Hooks].
func (s *slot) Stop(ctx context.Context, i *supervisor.Instance) error {
	s.catchUp(ctx, i)
	s.run.tracer.Unsubscribe(i)
	ctx, cancel := s.Bound(ctx)
	defer cancel()
	report, err := i.Stop(ctx)
	if err != nil {
		return err
	}
	return s.run.summary.add(report)
}
