package session

import (
	"time"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// slowEcho is how long our own input may take to come back before a wait is laid to our link.
const slowEcho = time.Second

// Status is where a session stands.
type Status struct {
	Running     bool          // inside a match
	Regrouping  bool          // it has lost its match, and keeps the world still until it has it back
	Peer        protocol.Peer // 0 without a connection
	Seat        int           // -1 without one
	Seated      []Player
	Held        []Held
	Waited      time.Duration // for the tick that cannot run yet
	Delay       int           // ticks
	Wrong       bool          // its world differs from another's
	Compared    []online.Comparison
	Matches     int    // entered so far: more than one after a drop
	StartTick   uint64 // of the latest
	Seats       int
	Confirmed   uint64
	Waits       int // times that a tick had to wait for input
	Rollbacks   int
	Resimulated int // ticks
	Repairs     int // times that a keeper has put a world right: ours or, for a keeper, anyone's
}

// Player is a peer with a seat.
type Player struct {
	Peer    protocol.Peer
	Seat    int
	Awaited bool
}

// Held is a seat that is kept for a player who has dropped out.
type Held struct {
	Seat   int
	Player protocol.PlayerID
	Left   time.Duration
}

// Status returns where the session stands.
func (s *Session) Status() Status {
	status := s.stats
	status.Peer = s.self.Peer
	status.Seat = noSeat
	status.Delay = s.delay.ticks
	m := s.match
	if m == nil || m.snapshot != nil && !m.repairs {
		status.Regrouping = s.lobby.regrouping()
		return status
	}
	status.Running = true
	if m.seat != nil {
		status.Seat = m.seat.Seat
	}
	if m.stall.active && m.ledger.players() > 0 {
		status.Waited = s.now - m.stall.since
	}
	status.Seated = m.seated()
	for seat, timer := range m.holds {
		if timer.running && m.ledger.held(seat) != nil {
			left := max(timer.since+s.config.Hold-s.now, 0)
			status.Held = append(status.Held, Held{seat, m.ledger.Owners[seat], left})
		}
	}
	for _, t := range m.hashCheck.remotes {
		status.Compared = append(status.Compared, online.Comparison{
			Peer:   uint32(t.peer),
			Player: t.seat,
			Ticks:  t.checked,
			Until:  t.First,
		})
	}
	return status
}

func (m *match) seated() (players []Player) {
	frontier := m.ledger.frontier()
	ownFault := m.unechoed() > slowEcho
	for _, t := range m.ledger.Terms {
		if t.Closed {
			continue
		}
		awaited := t != m.seat && t.next() == frontier
		if ownFault {
			awaited = t == m.seat
		}
		players = append(players, Player{t.Peer, t.Seat, awaited && m.stall.active})
	}
	return players
}
