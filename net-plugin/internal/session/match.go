package session

import (
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
)

// A newcomer claims a seat once it is within claimDistance ticks of the players, or,
// if they outrun it, after catchUp: they will then wait for it.
const (
	claimDistance = 12
	catchUp       = 2 * time.Second
)

// match is the state of a peer that shares the room's simulation.
type match struct {
	session  *Session
	ledger   *ledger
	source   protocol.Peer // who gave us the world
	since    time.Duration
	snapshot []byte // the world at the ledger's first tick, until the kernel has it
	loading  bool   // the kernel has been told to take it
	claimed  bool
	quit     bool

	seat *seatTerm // ours in the ledger, once we have one
	own  seatTerm  // the same, but with the inputs whose echo is yet to come

	tick       uint64         // the kernel's
	settled    uint64         // the turns before it ran with their final inputs
	played     []plugins.Turn // from settled on, as they last ran
	ranAt      time.Duration  // when the last tick ran
	correcting bool           // a rollback is planned, so the hashes that we have are stale
	stall      stall
	sync       timeSync
	hashCheck  hashCheck
	held       []heldEvidence
}

// enter joins the match of a ledger, whose first tick m's snapshot holds.
func (s *Session) enter(from protocol.Peer, l *ledger, m message) bool {
	snapshot, err := m.snapshot()
	if err != nil {
		s.ignore(from, err)
		return false
	}
	s.match = &match{
		session: s, ledger: l, source: from, since: s.now, snapshot: snapshot,
		tick: l.First, settled: l.First, hashCheck: hashCheck{first: l.First, sent: l.First},
	}
	s.match.checkSeat()
	return true
}

func (m *match) receive(from protocol.Peer, in message) {
	s := m.session
	m.ledger.apply(from, in)
	switch {
	case in.Input != nil:
		if t := m.ledger.open(from); t != nil {
			m.sync.receive(t.Seat, in.Input.lead)
		}
	case in.Ask != nil && in.Ask.Host == s.self:
		m.welcome(from, *in.Ask)
	case in.Session != m.ledger.Session || from == s.self:
	case in.Hashes != nil && m.ledger.open(from) != nil:
		m.hashCheck.receive(m.ledger.open(from), *in.Hashes)
		m.compare()
	case in.Evidence != nil:
		m.receiveEvidence(from, in)
	}
	m.checkSeat()
}

// checkSeat acts on what the ledger now says about us.
func (m *match) checkSeat() {
	s := m.session
	if m.seat == nil {
		m.seat = m.ledger.open(s.self)
		if m.seat != nil {
			m.own = seatTerm{From: m.seat.next()}
		}
	}
	switch {
	case m.quit:
	case m.seat != nil && m.seat.Closed:
		s.warnf("lost our seat at tick %d for keeping the other players waiting; joining again", m.seat.next())
		s.leaveMatch()
	case m.ledger.frontier()-m.settled > maxBacklog:
		s.send(protocol.Everyone, message{Quit: true})
		s.leaveMatch()
	case m.seat != nil:
		if p := (Place{m.ledger.Session, s.self, m.seat.Seat, m.ledger.players()}); s.place == nil || *s.place != p {
			s.place = &p
		}
	}
}

// applyProgress takes in what the kernel did with the last plan.
func (m *match) applyProgress(p plugins.Progress) {
	s := m.session
	if m.snapshot != nil {
		if !m.loading {
			return
		}
		if p.Refused == nil && p.Tick != m.tick {
			p.Refused = fmt.Errorf("it is of tick %d, not %d", p.Tick, m.tick)
		}
		if p.Refused != nil {
			s.ignore(m.source, fmt.Errorf("its snapshot is corrupt: %w", p.Refused))
			s.send(protocol.Everyone, message{Quit: true})
			s.leaveMatch()
			return
		}
		m.snapshot = nil
		s.stats.Matches++
		s.stats.StartTick = m.ledger.Began
		s.stats.Seats = m.ledger.Seats
	}
	if p.Ran && p.Tick == m.tick+1 {
		m.ran(p.Record)
	}
	m.played = m.played[:m.tick-m.settled]
	m.hashCheck.record(p.Hashes, m.tick)
	m.correcting = false
	if m.settled > m.ledger.First {
		held := s.now-m.ranAt > hashBatch*s.config.TickLength
		m.finalise(min(m.settled+1, m.tick), held)
		m.ledger.trim(m.settled - 1)
	}
}

// claim asks for a seat, when it is time to.
func (m *match) claim() {
	s := m.session
	near := m.ledger.frontier() <= m.tick+claimDistance || s.now-m.since > catchUp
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
			m.sendHashes()
		} else {
			m.hashCheck.record([]plugins.TickHash{last}, m.tick)
			m.finalise(m.settled+1, true)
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
		return d.Remote.Snapshot != nil || s.room.find(d.Remote.Peer) == nil
	}
	for _, t := range m.ledger.Terms {
		if !t.Closed && t.From < m.hashCheck.final && (t == m.seat ||
			m.hashCheck.receivedUntil(t.Peer) < m.hashCheck.final) {
			return false
		}
	}
	return true
}
