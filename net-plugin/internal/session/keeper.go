package session

import (
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// This file is what only a keeper does.

const (
	// leastPatience is how long a player must have kept the others waiting before one of them can have the match go on.
	leastPatience = time.Second
	// inputCredit is how much lateness each input makes up for. A player who sends fewer than ten a second
	// therefore runs out of time as one who sends none does.
	inputCredit = 100 * time.Millisecond

	// A peer is sent a world at most once in serveEvery, and serveBurst times at once.
	serveEvery = 500 * time.Millisecond
	serveBurst = 6
)

// judge times the players by the keeper's own clock, so that no player's word can cost another a seat.
type judge struct {
	at    time.Duration
	seats [protocol.MaxPeers]lateness
}

// lateness is how long one term has kept the others waiting.
type lateness struct {
	term       *seatTerm
	next       uint64
	owed       time.Duration
	late       bool // when we last looked
	complained bool
}

// hearComplaint notes that a player would go on without another.
func (j *judge) hearComplaint(of *seatTerm) {
	if of != nil && j.seats[of.Seat].term == of {
		j.seats[of.Seat].complained = true
	}
}

// judgePlayers goes on without those who have kept the others waiting for too long.
func (m *match) judgePlayers() {
	s, l, j := m.session, m.ledger, &m.judge
	elapsed := s.now - j.at
	j.at = s.now
	frontier := l.frontier()
	someoneWaits := false
	for _, t := range l.Terms {
		someoneWaits = someoneWaits || !t.Closed && t.next() > frontier
	}
	for _, t := range l.Terms {
		if t.Closed {
			continue
		}
		seat := &j.seats[t.Seat]
		if seat.term != t {
			*seat = lateness{term: t, next: t.next()}
		}
		if seat.late {
			seat.owed += elapsed
		}
		seat.owed = max(seat.owed-time.Duration(t.next()-seat.next)*inputCredit, 0)
		seat.next = t.next()
		seat.late = someoneWaits && t.next() == frontier
		seat.complained = seat.complained && seat.owed > 0
		if seat.late && (seat.owed >= s.config.Timeout || seat.complained && seat.owed >= leastPatience) {
			m.evict(t, seat.owed)
			seat.owed = max(seat.owed-leastPatience, 0) // so as to ask again soon, should an input cross with it
		}
	}
}

// serves reports whether to do a peer the work of a snapshot. Peers trust each other, but a keeper has a limit.
func (m *match) serves(peer protocol.Peer) bool {
	s := m.session
	n := s.room.find(peer)
	if !s.kept || !s.self.Keeper || n == nil {
		return !s.kept
	}
	booked := max(n.servedUntil, s.now)
	if booked-s.now >= serveBurst*serveEvery {
		return false
	}
	n.servedUntil = booked + serveEvery
	return true
}

// Resting reports whether a keeper has run every tick that it can, and nobody is playing.
func (s *Session) Resting() bool {
	m := s.match
	return m != nil && m.snapshot == nil && m.ledger.players() == 0 && m.tick == m.ledger.frontier()
}

// Stored tells the players that the keeper has stored the world of a tick.
func (s *Session) Stored(tick uint64) {
	if m := s.match; m != nil {
		m.finalise(min(m.settled+1, m.tick), true)
		s.send(protocol.Everyone, message{Session: m.ledger.Session, Stored: &tick})
	}
}
