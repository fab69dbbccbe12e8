package session

import (
	"errors"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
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
	repairs  bool   // it replaces a world of this same match that had gone wrong
	claimed  bool
	quit     bool
	watched  bool // someone has had a seat

	seat *seatTerm // ours in the ledger, once we have one
	own  ownInputs

	tick       uint64         // the kernel's
	behind     uint64         // the tick up to which to hurry after a repair
	settled    uint64         // the turns before it ran with their final inputs
	played     []plugins.Turn // from settled on, as they last ran
	ranAt      time.Duration  // when the last tick ran
	correcting bool           // a rollback is planned, so the hashes that we have are stale
	stall      stall
	holds      holdTimers
	judge      judge // a keeper's
	sync       timeSync
	hashCheck  hashCheck
	held       []heldEvidence
	stored     uint64 // the latest tick whose world the keeper has stored
}

// enter joins the match of a ledger, whose first tick m's snapshot holds.
func (s *Session) enter(from protocol.Peer, l *ledger, m message) bool {
	snapshot, err := m.snapshot()
	if err == nil && (l.Keeper != 0) != s.kept {
		err = errors.New("it says that the room has a keeper")
	}
	if err != nil {
		s.refuseWorld(from, err)
		return false
	}
	s.asker.pending = nil
	s.match = &match{
		session: s, ledger: l, source: from, since: s.now, snapshot: snapshot,
		tick: l.First, settled: l.First, hashCheck: hashCheck{first: l.First, sent: l.First},
	}
	s.match.checkSeat()
	return true
}

// refuseWorld looks for another peer's. A dedicated server has no other to offer.
func (s *Session) refuseWorld(from protocol.Peer, why error) {
	if !s.kept {
		s.ignore(from, why)
		return
	}
	s.err = fault.New("room-join", "the server's world cannot be used: %w", why).
		Fix("run the same version of the game, with enough game.memory_mb")
}

// takeOver goes on from the state that we had in this match before a repair.
func (m *match) takeOver(old *match) {
	m.repairs = true
	m.behind = old.tick
	m.claimed = old.claimed
	m.quit = old.quit
	m.watched = old.watched
	m.holds = old.holds
	m.sync = old.sync
	if m.seat != nil && old.seat != nil {
		m.own = old.own
	}
}

func (m *match) receive(d delivery) {
	s, l := m.session, m.ledger
	l.apply(d)
	switch player := l.open(d.from); {
	case d.dropped && d.from == l.Keeper:
		s.warnf("the server has lost the room's world at tick %d; waiting for it to start again", m.tick)
		s.leaveMatch()
		return
	case d.Input != nil && player != nil:
		m.sync.receive(player.Seat, d.Input.lead)
		m.noteEcho(player, d)
	case d.Ask != nil && d.Ask.Host == s.self.Peer:
		if m.serves(d.from) {
			m.welcome(d.from, *d.Ask)
		}
	case d.Session != l.Session || d.from == s.self.Peer:
	case d.Hashes != nil:
		m.receiveHashes(d.from, *d.Hashes)
	case d.Evidence != nil:
		m.receiveEvidence(d)
	case d.Evict != nil && s.self.Keeper && player != nil:
		m.judge.hearComplaint(l.open(d.Evict.Peer))
	case d.Stored != nil && d.from == l.Keeper:
		m.stored = *d.Stored
	}
	if d.Input == nil {
		m.checkSeat()
	}
	m.checkBacklog()
}

// checkSeat acts on what the ledger now says about the seats.
func (m *match) checkSeat() {
	s, l := m.session, m.ledger
	if m.seat == nil {
		m.seat = l.open(s.self.Peer)
		if m.seat != nil {
			m.own = ownInputs{seatTerm: seatTerm{From: m.seat.next()}}
		}
	}
	m.watched = m.watched || l.players() > 0
	if m.snapshot == nil {
		s.seating = l.seating()
	}
	if !m.quit && m.seat != nil && m.seat.Closed {
		s.warnf("the match goes on without us from tick %d, since we kept it waiting; joining again", m.seat.next())
		s.leaveMatch()
	}
}

// checkBacklog gives up a match that has run too far ahead of us.
func (m *match) checkBacklog() {
	s := m.session
	switch {
	case m.quit || s.match != m || m.ledger.frontier()-m.settled <= maxBacklog:
	case s.self.Keeper:
		s.err = fault.New("room-backlog", "the server is %d ticks behind the players", maxBacklog).
			Fix("run fewer rooms on this machine")
	default:
		s.send(protocol.Everyone, message{Quit: true})
		s.leaveMatch()
	}
}

// applyProgress takes in what the kernel did with the last plan.
func (m *match) applyProgress(p plugins.Progress) {
	s := m.session
	if m.snapshot != nil && (!m.loading || !m.loaded(p)) {
		return
	}
	if m.correcting && len(p.Hashes) == 0 {
		return // the kernel has not spoken since the rollback was planned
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

// loaded reports whether the kernel has taken the match's world.
func (m *match) loaded(p plugins.Progress) bool {
	s := m.session
	if p.Refused == nil && p.Tick != m.tick {
		p.Refused = fmt.Errorf("it is of tick %d, not %d", p.Tick, m.tick)
	}
	if p.Refused != nil {
		s.refuseWorld(m.source, fmt.Errorf("its snapshot is corrupt: %w", p.Refused))
		s.send(protocol.Everyone, message{Quit: true})
		s.leaveMatch()
		return false
	}
	m.snapshot = nil
	s.seating = m.ledger.seating()
	s.stats.StartTick = m.ledger.Began
	s.stats.Seats = m.ledger.Seats
	if s.kept && s.stats.Wrong {
		s.stats.Wrong = false
		s.stats.Repairs++
	}
	if !m.repairs {
		s.stats.Matches++
	}
	return true
}

// claim asks for a seat, when it is time to.
func (m *match) claim() {
	s := m.session
	near := m.ledger.frontier() <= m.tick+claimDistance || s.now-m.since > catchUp
	if m.seat != nil || m.claimed || s.config.Spectator || !near {
		return
	}
	m.claimed = true
	s.send(protocol.Everyone, message{Session: m.ledger.Session, Claim: &claim{}})
}

// Quit gives up the seat, which is then not held.
func (s *Session) Quit() {
	if s.self.Peer == 0 || s.match != nil && s.match.quit {
		return
	}
	if s.match != nil {
		s.match.quit = true
	}
	s.send(protocol.Everyone, message{Quit: true})
}

// Finish gives up the seat after sending every hash that there is to send, up to
// that of the tick at which the kernel has stopped.
func (s *Session) Finish(now time.Duration, last plugins.TickHash) {
	s.now = now
	switch m := s.match; {
	case m == nil || m.snapshot != nil || m.quit:
	case m.correcting:
		m.sendHashes()
	default:
		m.hashCheck.record([]plugins.TickHash{last}, m.tick)
		m.finalise(m.settled+1, true)
	}
	s.Quit()
}

// Finished reports whether, since [Session.Finish], every tick has been compared with whoever is still there to
// compare it with, and a desync has its other side. The last player to leave a server also waits for it to store
// the world.
func (s *Session) Finished() bool {
	m := s.match
	if m == nil || !m.quit || m.snapshot != nil {
		return true
	}
	l, check := m.ledger, &m.hashCheck
	if d := s.desync; d != nil && s.stats.Wrong {
		return d.Remote.Snapshot != nil || s.room.find(d.Remote.Peer) == nil
	}
	if m.seat != nil && !m.seat.Closed {
		return false // until our leaving has come back
	}
	if l.Keeper != 0 {
		compared := check.receivedUntil(l.Keeper) >= min(check.final, l.frontier()) || check.final <= check.first+1
		return compared && (m.seat == nil || l.players() > 0 || m.stored >= l.frontier())
	}
	for _, t := range l.Terms {
		if !t.Closed && t.From < check.final && check.receivedUntil(t.Peer) < check.final {
			return false
		}
	}
	return true
}
