package loop

import (
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// Member is a slot as the loop sees it. It outlives the slot's plugins, and so does its hold.
type Member struct {
	loop    *Loop
	session *Session // nil while the slot is empty
	hold    uint64   // contract.Never when lifted
	advance uint64   // ticks still to run for it
	quiet   bool     // without their effects
	frame   bool     // a frame of waiting will do in place of the tick

	posting sync.Mutex
	posted  []contract.Ask
}

// Session is one plugin in a slot.
type Session struct {
	Subscriber Subscriber // nil unless it presents
	Pacer      Pacer      // nil unless it paces
	// Awaited says that no tick runs until it is ready, nor while it is being replaced.
	Awaited bool
	Ready   bool
}

// Subscriber is the queue of effects for one plugin. None of its methods waits.
type Subscriber interface {
	// Push adds effects, and the tick reached after them.
	Push(effects []contract.Effect, tick uint64)
	// Jump says that the world is now at a tick that does not follow from what went before.
	Jump(tick uint64)
	// Behind reports whether ticks must wait for the plugin to catch up.
	Behind() bool
	// Owes reports whether it has yet to take an effect to which it may post an answer.
	Owes() bool
}

// Join adds a member, before the loop boots.
func (l *Loop) Join() *Member {
	m := &Member{loop: l, hold: contract.Never}
	l.members = append(l.members, m)
	return m
}

// Seat gives the member a new plugin, or with nil says that it will have no more.
// One that replaces another is told that it has missed something.
func (m *Member) Seat(s *Session) {
	if m.session != nil && s != nil && s != m.session && s.Subscriber != nil {
		s.Subscriber.Jump(m.loop.tick)
	}
	m.session = s
}

// Hold keeps the loop from going past a tick; contract.Never lifts the hold.
func (m *Member) Hold(tick uint64) { m.hold = tick }

// Reached reports whether the member's hold is reached and all is final there, or the run has ended.
func (m *Member) Reached() bool {
	l := m.loop
	return l.ended || l.tick >= m.hold && l.awaitConfirmed() && l.Settle()
}

// Advance has the next pumps run ticks for the member, whatever its hold and the pause say.
// Quiet drops their effects.
func (m *Member) Advance(ticks uint64, quiet bool) { m.advance, m.quiet, m.frame = ticks, quiet, false }

// Frame is Advance by one tick, which need not become final, or by one frame of waiting.
func (m *Member) Frame() { m.advance, m.quiet, m.frame = 1, false, true }

// Advanced reports whether the member's ticks have run and are final, or no more can run.
func (m *Member) Advanced() bool {
	l := m.loop
	stopped := l.ended || l.crashes.stopped != nil
	return stopped || (m.advance == 0 || l.tick >= l.end) && (m.frame || l.awaitConfirmed()) && l.Settle()
}

// Post queues an edit for before the next new tick, and keeps its data. Unlike all
// else here, it may be called from any goroutine at any time.
func (m *Member) Post(name string, data []byte) {
	m.posting.Lock()
	defer m.posting.Unlock()
	m.posted = append(m.posted, contract.Ask{Name: name, Data: data})
}

func (m *Member) subscriber() Subscriber {
	if m.session == nil {
		return nil
	}
	return m.session.Subscriber
}

// members is all of a loop's members, in the order that they joined.
type members []*Member

// gates is what the loop may do now.
type gates struct {
	ticks     uint64 // how many may run
	advancing bool   // someone asked for them, so neither pause nor clock applies
	quiet     bool
	held      bool // a hold is reached
	closed    bool // someone is not ready
	pacer     Pacer
}

func (all members) gates(tick uint64) gates {
	g := gates{ticks: contract.Never}
	for _, m := range all {
		s := m.session
		if s == nil {
			continue
		}
		if s.Ready && s.Pacer != nil {
			g.pacer = s.Pacer
		}
		if s.Subscriber != nil && s.Subscriber.Behind() {
			g.ticks = 0
		}
		g.held = g.held || m.hold <= tick
		if m.advance > 0 {
			g.ticks = min(g.ticks, m.advance)
			g.advancing = true
			g.quiet = g.quiet || m.quiet
		} else {
			g.ticks = min(g.ticks, m.hold-min(m.hold, tick))
			g.closed = g.closed || s.Awaited && !s.Ready
		}
	}
	return g
}

func (all members) advanced(ticks uint64) {
	for _, m := range all {
		m.advance -= min(m.advance, ticks)
	}
}

// waited counts a frame of waiting for those who asked for a frame.
func (all members) waited() {
	for _, m := range all {
		if m.frame {
			m.advance = 0
		}
	}
}

// publish sends effects to their subscribers, and tells them all the tick.
func (all members) publish(news []contract.Effect, tick uint64) {
	for _, m := range all {
		if s := m.subscriber(); s != nil {
			s.Push(news, tick)
		}
	}
}

func (all members) jump(tick uint64) {
	for _, m := range all {
		if s := m.subscriber(); s != nil {
			s.Jump(tick)
		}
	}
}

// owe reports whether any member may yet post an answer.
func (all members) owe() bool {
	for _, m := range all {
		if s := m.subscriber(); s != nil && s.Owes() {
			return true
		}
	}
	return false
}

// takePosted returns the posted edits member by member, so that their order depends on no race.
func (all members) takePosted() (edits []contract.Ask) {
	for _, m := range all {
		m.posting.Lock()
		edits = append(edits, m.posted...)
		m.posted = nil
		m.posting.Unlock()
	}
	return edits
}
