package session

import (
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Status is where a session stands.
type Status struct {
	Running     bool          // inside a match
	Peer        protocol.Peer // 0 without a connection
	Seat        int           // -1 without one
	Seated      []Player
	Compared    []online.Comparison
	Matches     int    // entered so far: more than one after a drop
	StartTick   uint64 // of the latest
	Seats       int
	Confirmed   uint64
	Waits       int // times that a tick had to wait for input
	Rollbacks   int
	Resimulated int // ticks
}

// Player is a peer with a seat.
type Player struct {
	Peer protocol.Peer
	Seat int
}

// Status returns where the session stands.
func (s *Session) Status() Status {
	status := s.stats
	status.Peer = s.self
	status.Seat = noSeat
	m := s.match
	if m == nil || m.snapshot != nil {
		return status
	}
	status.Running = true
	if m.seat != nil {
		status.Seat = m.seat.Seat
	}
	for _, t := range m.ledger.Terms {
		if !t.Closed {
			status.Seated = append(status.Seated, Player{t.Peer, t.Seat})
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
