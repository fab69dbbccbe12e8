package loop

import (
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
)

// Member is a slot as the loop sees it. It outlives the slot's processes, and so do its hold and cursor.
type Member struct {
	loop    *Loop
	session atomic.Pointer[Session]
	cursor  atomic.Pointer[[]byte]

	seen    *Session
	hold    uint64 // Never when lifted
	advance uint64 // ticks still to run for it
	quiet   bool   // without their effects
}

// Session is one process in a slot.
type Session struct {
	Stream *effects.Stream // nil unless it presents
	Pacer  Pacer           // nil unless it paces
	// Awaited says that no tick runs until it is ready, nor while it is being replaced.
	Awaited bool

	ready atomic.Bool
}

// Join adds a member, before the loop boots.
func (l *Loop) Join() *Member {
	m := &Member{loop: l, hold: Never}
	l.members = append(l.members, m)
	return m
}

// Seat gives the member a new process, or with nil says that it will have no more.
func (m *Member) Seat(s *Session) {
	m.session.Store(s)
	m.loop.Wake()
}

// SetReady says whether a session's process is running.
func (m *Member) SetReady(s *Session, ready bool) {
	s.ready.Store(ready)
	m.loop.Wake()
}

// Cursor returns what the member last kept with its hold.
func (m *Member) Cursor() []byte {
	if cursor := m.cursor.Load(); cursor != nil {
		return *cursor
	}
	return nil
}

// welcome tells processes that replace others that they have missed something.
func (l *Loop) welcome() {
	for _, m := range l.members {
		s := m.session.Load()
		if s == m.seen {
			continue
		}
		if m.seen != nil && s != nil && s.Stream != nil {
			s.Stream.Jump(l.tick)
		}
		m.seen = s
	}
}

// gates is what the members let the loop do now.
type gates struct {
	ticks     uint64 // how many may run
	advancing bool   // someone asked for them, so neither pause nor clock applies
	quiet     bool
	held      bool // a hold is reached
	closed    bool // someone is not ready
	pacer     Pacer
}

func (l *Loop) gates() (g gates) {
	g.ticks = l.end - min(l.end, l.tick)
	for _, m := range l.members {
		s := m.seen
		if s == nil {
			continue
		}
		ready := s.ready.Load()
		if ready && s.Pacer != nil {
			g.pacer = s.Pacer
		}
		if s.Stream != nil && s.Stream.Behind() {
			g.ticks = 0
		}
		if g.held = g.held || m.hold <= l.tick; m.advance > 0 {
			g.ticks, g.advancing, g.quiet = min(g.ticks, m.advance), true, g.quiet || m.quiet
		} else {
			g.ticks, g.closed = min(g.ticks, m.hold-min(m.hold, l.tick)), g.closed || s.Awaited && !ready
		}
	}
	if g.closed || l.paused && !g.advancing || l.failure != nil {
		g.ticks = 0
	}
	return g
}

// publish sends effects to their subscribers, and tells them all the tick.
func (l *Loop) publish(news []*wire.Effect) {
	for _, m := range l.members {
		if m.seen != nil && m.seen.Stream != nil {
			m.seen.Stream.Push(news, l.tick)
		}
	}
}

// jump tells everyone that the world no longer follows from what they have seen.
func (l *Loop) jump() {
	l.version++
	l.jumps++
	l.clock.stop()
	for _, m := range l.members {
		if m.seen != nil && m.seen.Stream != nil {
			m.seen.Stream.Jump(l.tick)
		}
	}
}

// Streams returns the effect streams of the members' present processes.
func (l *Loop) Streams() (streams []*effects.Stream) {
	for _, m := range l.members {
		if s := m.session.Load(); s != nil && s.Stream != nil {
			streams = append(streams, s.Stream)
		}
	}
	return streams
}
