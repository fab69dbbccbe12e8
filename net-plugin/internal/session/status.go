package session

import "github.com/ogkernel/ogkernel/net-plugin/internal/protocol"

// Status is where a session stands.
type Status struct {
	Running     bool          // inside a match
	Peer        protocol.Peer // 0 without a connection
	Seat        int           // -1 without one
	Seated      []Player
	Compared    []Comparison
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

// Comparison is how many ticks have been found equal to one player's.
type Comparison struct {
	Peer   protocol.Peer `json:"peer"`
	Player int           `json:"player"`
	Ticks  int           `json:"ticks"`
	Until  uint64        `json:"until"` // the first tick not yet compared
}

// Status returns where the session stands.
func (s *Session) Status() Status {
	status := s.stats
	status.Peer, status.Seat = s.self, noSeat
	m := s.match
	if m == nil || m.snapshot != nil {
		return status
	}
	status.Running, status.Seats = true, m.ledger.Seats
	if m.seat != nil {
		status.Seat = m.seat.Seat
	}
	for _, t := range m.ledger.Tenures {
		if !t.Closed {
			status.Seated = append(status.Seated, Player{t.Peer, t.Seat})
		}
	}
	for _, t := range m.audit.claims {
		status.Compared = append(status.Compared, Comparison{t.peer, t.seat, t.checked, t.First})
	}
	return status
}
