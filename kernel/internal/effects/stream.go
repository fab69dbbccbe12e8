package effects

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
)

const (
	// A subscriber that lags by more holds the loop back if it is exact, and otherwise gets a jump.
	maxLagBytes = 32 << 20
	maxLagTicks = 1 << 15
	// quietTicks may pass without effects before a subscriber is told the time.
	quietTicks = 6
	overhead   = 128 // bytes that an effect costs besides its data
)

// Stream is one subscriber's queue. The loop pushes, and never waits on it; another
// goroutine delivers.
type Stream struct {
	prefixes []string
	answers  bool   // the loop waits for each effect's delivery, since an edit may come of it
	progress func() // called when the loop may stop holding back

	mu         sync.Mutex
	queue      []contract.Batch
	lag        int // bytes
	jumps      int // undelivered
	tick       uint64
	sentTick   uint64
	pushed     uint64 // counts pushes
	lastEffect uint64 // the count at the last push that was more than the time
	delivered  uint64
	exact      bool
	state      int
	wake       chan struct{}
	moved      chan struct{} // closed and replaced after each delivery
}

const (
	waiting = iota // for the subscriber to start, which may yet prove exact
	delivering
	closed
)

// NewStream returns the queue for a subscriber to some prefixes of kinds. One that answers may post an edit
// for any effect, which must land on the same tick in every run. Progress is called when the loop may go on.
func NewStream(prefixes []string, answers bool, progress func()) *Stream {
	return &Stream{
		prefixes: prefixes, answers: answers, progress: progress,
		exact: true, wake: make(chan struct{}, 1), moved: make(chan struct{}),
	}
}

// Push queues the wanted effects, and the tick reached after them.
func (s *Stream) Push(effects []contract.Effect, tick uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state == closed {
		return
	}
	if n := len(s.queue); n == 0 || s.queue[n-1].Jumped {
		s.queue = append(s.queue, contract.Batch{})
	}
	batch := &s.queue[len(s.queue)-1]
	batch.Tick, s.tick = tick, tick
	s.pushed++
	for _, e := range effects {
		if s.wants(e) {
			batch.Effects = append(batch.Effects, e)
			s.lastEffect = s.pushed
			s.lag += overhead + len(e.Data)
		}
	}
	if !s.exact && s.lag > maxLagBytes {
		s.queue, s.lag = nil, 0
		s.jump(tick)
	} else if s.lastEffect == s.pushed || tick-s.sentTick >= quietTicks {
		s.rouse()
	}
}

func (s *Stream) wants(e contract.Effect) bool {
	return slices.ContainsFunc(s.prefixes, func(prefix string) bool { return strings.HasPrefix(e.Kind, prefix) })
}

// Jump says that the world is now at a tick that does not follow from what went before.
func (s *Stream) Jump(tick uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state != closed {
		s.jump(tick)
	}
}

func (s *Stream) jump(tick uint64) {
	s.queue = append(s.queue, contract.Batch{Tick: tick, Jumped: true})
	s.pushed++
	s.tick, s.lastEffect = tick, s.pushed
	s.jumps++
	s.rouse()
}

func (s *Stream) rouse() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Behind reports whether the loop must wait for the subscriber. An exact one takes
// its view of a jump before the world moves on.
func (s *Stream) Behind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.behind()
}

func (s *Stream) behind() bool {
	return s.exact && s.state != closed && (s.jumps > 0 || s.lag > maxLagBytes || s.tick-s.sentTick > maxLagTicks)
}

// Owes reports whether the subscriber has yet to take an effect that it may answer.
func (s *Stream) Owes() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.owes()
}

func (s *Stream) owes() bool { return s.answers && s.state != closed && s.delivered < s.lastEffect }

// Open lets deliveries begin.
func (s *Stream) Open(exact bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.exact = exact
	if s.state == waiting {
		s.state = delivering
	}
}

// Deliver presents batches one at a time, until that fails or ctx ends.
func (s *Stream) Deliver(ctx context.Context, present func(contract.Batch) error) error {
	for {
		select {
		case <-s.wake:
		case <-ctx.Done():
			return nil
		}
		if err := s.DeliverQueued(present); err != nil {
			return err
		}
	}
}

// DeliverQueued presents the batches that wait now.
func (s *Stream) DeliverQueued(present func(contract.Batch) error) error {
	s.mu.Lock()
	queue, lag, jumps, pushed, tick := s.queue, s.lag, s.jumps, s.pushed, s.tick
	s.queue = nil
	s.mu.Unlock()
	if queue == nil {
		return nil
	}
	for _, batch := range queue {
		if err := present(batch); err != nil {
			return err
		}
	}
	s.mu.Lock()
	held := s.behind() || s.owes()
	s.lag = max(s.lag-lag, 0)
	s.jumps -= jumps
	s.delivered, s.sentTick = pushed, tick
	s.announce()
	s.mu.Unlock()
	if held {
		s.progress()
	}
	return nil
}

func (s *Stream) announce() {
	close(s.moved)
	s.moved = make(chan struct{})
}

// Flush waits until the effects pushed so far are delivered and, with time, the tick too.
// A nil stream has nothing to wait for.
func (s *Stream) Flush(ctx context.Context, time bool) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	target := s.lastEffect
	if time {
		target = s.pushed
	}
	for s.state == delivering && s.delivered < target && ctx.Err() == nil {
		moved := s.moved
		s.rouse()
		s.mu.Unlock()
		select {
		case <-moved:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
}

// Close ends the stream of a subscriber that is gone.
func (s *Stream) Close() {
	s.mu.Lock()
	s.state, s.queue = closed, nil
	s.announce()
	s.mu.Unlock()
	s.progress()
}
