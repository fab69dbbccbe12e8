package session

import (
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
)

// A newcomer claims a seat once it is within nearBy ticks of the players, or,
// if they outrun it, after catchUp: they will then wait for it.
const (
	nearBy  = 12
	catchUp = 2 * time.Second
)

// match is the state of a peer that shares the room's simulation.
type match struct {
	ledger   *ledger
	source   protocol.Peer // who gave us the world
	since    time.Duration
	snapshot []byte // the world at the ledger's first tick, until the kernel has it
	loading  bool   // the kernel has been told to take it
	claimed  bool
	quit     bool

	seat *tenure // ours in the ledger, once we have one
	own  tenure  // the same, but with the inputs whose echo is yet to come

	tick       uint64         // the kernel's
	settled    uint64         // the turns before it ran with their final inputs
	played     []plugins.Turn // from settled on, as they last ran
	ranAt      time.Duration  // when the last tick ran
	correcting bool           // a rollback is planned, so the hashes that we have are stale
	blocked    blockage
	sync       timeSync
	audit      audit
	exhibits   []exhibit
}

// enter joins the match of a ledger, whose first tick m's snapshot holds.
func (s *Session) enter(from protocol.Peer, l *ledger, m message) bool {
	snapshot, err := m.snapshot()
	if err != nil {
		s.distrust(from, err)
		return false
	}
	s.match = &match{
		ledger: l, source: from, since: s.now, snapshot: snapshot,
		tick: l.First, settled: l.First, audit: audit{first: l.First, sent: l.First},
	}
	s.review()
	return true
}

func (s *Session) receiveInside(from protocol.Peer, in message) {
	m := s.match
	m.ledger.apply(from, in)
	switch {
	case in.Input != nil:
		if t := m.ledger.open(from); t != nil {
			m.sync.hear(t.Seat, in.Input.lead)
		}
	case in.Ask != nil && in.Ask.Host == s.self:
		s.welcome(from, *in.Ask)
	case in.Session != m.ledger.Session || from == s.self:
	case in.Hashes != nil && m.ledger.open(from) != nil:
		m.audit.hear(m.ledger.open(from), *in.Hashes)
		s.compare()
	case in.Evidence != nil:
		s.hearEvidence(from, in)
	}
	s.review()
}

// review acts on what the ledger now says about us.
func (s *Session) review() {
	m := s.match
	if m.seat == nil {
		if m.seat = m.ledger.open(s.self); m.seat != nil {
			m.own = tenure{From: m.seat.next()}
		}
	}
	switch {
	case m.quit:
	case m.seat != nil && m.seat.Closed:
		s.warnf("lost our seat at tick %d for keeping the other players waiting; joining again", m.seat.next())
		s.goOutside()
	case m.ledger.frontier()-m.settled > maxBacklog:
		s.send(protocol.Everyone, message{Quit: true})
		s.goOutside()
	case m.seat != nil:
		if p := (Place{m.ledger.Session, s.self, m.seat.Seat, m.ledger.players()}); s.place == nil || *s.place != p {
			s.place = &p
		}
	}
}

// absorb takes in what the kernel did with the last plan.
func (s *Session) absorb(p plugins.Progress) {
	m := s.match
	if m.snapshot != nil {
		if !m.loading {
			return
		}
		if p.Refused == nil && p.Tick != m.tick {
			p.Refused = fmt.Errorf("it is of tick %d, not %d", p.Tick, m.tick)
		}
		if p.Refused != nil {
			s.distrust(m.source, fmt.Errorf("its snapshot is corrupt: %w", p.Refused))
			s.send(protocol.Everyone, message{Quit: true})
			s.goOutside()
			return
		}
		m.snapshot = nil
		s.stats.Matches++
		s.stats.StartTick, s.stats.Seats = m.ledger.Began, m.ledger.Seats
	}
	if p.Ran && p.Tick == m.tick+1 {
		s.ran(p.Record)
	}
	m.played = m.played[:m.tick-m.settled]
	m.audit.record(p.Hashes, m.tick)
	m.correcting = false
	if m.settled > m.ledger.First {
		held := s.now-m.ranAt > hashBatch*s.config.TickLength
		s.finalise(min(m.settled+1, m.tick), held)
		m.ledger.trim(m.settled - 1)
	}
}

// claim asks for a seat, when it is time to.
func (s *Session) claim() {
	m := s.match
	near := m.ledger.frontier() <= m.tick+nearBy || s.now-m.since > catchUp
	if m.seat != nil || m.claimed || s.config.Spectator || !near {
		return
	}
	c := claim{Wish: s.wish()}
	if s.place != nil && s.place.Session == m.ledger.Session && s.place.Peer != s.self {
		c.Replaces = s.place.Peer
	}
	m.claimed = true
	s.send(protocol.Everyone, message{Session: m.ledger.Session, Claim: &c})
}

// Finish gives up the seat after sending every hash that there is to send, up to
// that of the tick at which the kernel has stopped.
func (s *Session) Finish(now time.Duration, last plugins.TickHash) {
	s.now = now
	if m := s.match; m != nil && m.snapshot == nil && !m.quit {
		if m.correcting {
			s.sendHashes()
		} else {
			m.audit.record([]plugins.TickHash{last}, m.tick)
			s.finalise(m.settled+1, true)
		}
		m.quit = true
		s.send(protocol.Everyone, message{Quit: true})
	}
}

// Finished reports whether, since [Session.Finish], every tick has been compared
// with every player who is still there, and a desync has its other side.
func (s *Session) Finished() bool {
	m := s.match
	if m == nil || !m.quit {
		return true
	}
	if d := s.desync; d != nil {
		return d.Remote.Snapshot != nil || s.neighbour(d.Remote.Peer) == nil
	}
	for _, t := range m.ledger.Tenures {
		if !t.Closed && t.From < m.audit.final && (t == m.seat || m.audit.heard(t.Peer) < m.audit.final) {
			return false
		}
	}
	return true
}
