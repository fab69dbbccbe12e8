package session

import (
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// This file is how the ledger's seats change hands.

const noSeat = -1

// Seating is whose the seats of a match are. It lets the match be started again.
type Seating struct {
	Seats   int                                  `json:"seats"`
	Players int                                  `json:"players"` // how many were playing
	Owners  [protocol.MaxPeers]protocol.PlayerID `json:"owners"`  // who had each seat last
	Taken   [protocol.MaxPeers]bool              `json:"taken"`   // it is still theirs
}

// seatHold is a time for which a seat is kept for its owner, who has dropped out.
type seatHold struct {
	Seat   int    `json:"seat"`
	From   uint64 `json:"from"`
	Until  uint64 `json:"until,omitempty"` // once it is closed
	Closed bool   `json:"closed,omitempty"`
}

func (h *seatHold) covers(tick uint64) bool { return tick >= h.From && (!h.Closed || tick < h.Until) }

// expiry ends the hold on a seat that began at a tick.
type expiry struct {
	Seat int    `json:"seat"`
	From uint64 `json:"from"`
}

// claimant is a peer that wants a seat, and who the relay says that it is.
type claimant struct {
	Peer   protocol.Peer     `json:"peer"`
	Player protocol.PlayerID `json:"player,omitempty"`
}

// newLedger seats players at a tick: first those who have a seat, then the rest in order, while there are seats.
// Those that are taken by someone who is not there are held.
func newLedger(session, tick uint64, seating Seating, players []claimant) *ledger {
	l := &ledger{Session: session, Began: tick, First: tick, Head: tick, Seats: seating.Seats, Owners: seating.Owners}
	for _, p := range players {
		if seat := l.ownSeat(p.Player); seat != noSeat {
			l.Terms = append(l.Terms, &seatTerm{Peer: p.Peer, Seat: seat, From: tick})
		}
	}
	for seat := range l.Seats {
		if seating.Taken[seat] && l.Owners[seat] != "" && l.vacant(seat) {
			l.Holds = append(l.Holds, &seatHold{Seat: seat, From: tick})
		}
	}
	for _, p := range players {
		if seat := l.seatFor(p.Player); seat != noSeat && l.open(p.Peer) == nil {
			l.Terms = append(l.Terms, &seatTerm{Peer: p.Peer, Seat: seat, From: tick})
			l.Owners[seat] = p.Player
		}
	}
	return l
}

func (l *ledger) seating() Seating {
	seating := Seating{Seats: l.Seats, Players: l.players(), Owners: l.Owners}
	for seat := range l.Seats {
		seating.Taken[seat] = !l.vacant(seat)
	}
	return seating
}

func (l *ledger) played(seat int) bool {
	return slices.ContainsFunc(l.Terms, func(t *seatTerm) bool { return t.Seat == seat && !t.Closed })
}

// held returns a seat's open hold, or nil.
func (l *ledger) held(seat int) *seatHold {
	if i := slices.IndexFunc(l.Holds, func(h *seatHold) bool { return h.Seat == seat && !h.Closed }); i >= 0 {
		return l.Holds[i]
	}
	return nil
}

func (l *ledger) vacant(seat int) bool { return !l.played(seat) && l.held(seat) == nil }

// ownSeat returns the seat that a player had last, unless someone plays in it.
func (l *ledger) ownSeat(player protocol.PlayerID) int {
	seat := slices.Index(l.Owners[:l.Seats], player)
	if player == "" || seat < 0 || l.played(seat) {
		return noSeat
	}
	return seat
}

// seatFor returns a player's own seat, else the lowest vacant one that has been nobody's, else the lowest vacant.
func (l *ledger) seatFor(player protocol.PlayerID) int {
	if own := l.ownSeat(player); own != noSeat {
		return own
	}
	lowest := noSeat
	for seat := range l.Seats {
		switch {
		case !l.vacant(seat):
		case l.Owners[seat] == "":
			return seat
		case lowest == noSeat:
			lowest = seat
		}
	}
	return lowest
}

func (l *ledger) claim(c claimant) {
	if l.open(c.Peer) == nil && !slices.Contains(l.Queue, c) && c.Peer != l.Keeper {
		l.Queue = append(l.Queue, c)
		l.seatQueue()
	}
}

// remove ends a peer's term or claim. With hold, its seat is kept for its player.
func (l *ledger) remove(peer protocol.Peer, hold bool) {
	l.Queue = slices.DeleteFunc(l.Queue, func(c claimant) bool { return c.Peer == peer })
	t := l.open(peer)
	if t == nil {
		return
	}
	t.Closed = true
	if hold && l.Owners[t.Seat] != "" {
		l.Holds = append(l.Holds, &seatHold{Seat: t.Seat, From: t.next()})
	}
	l.Terms = slices.DeleteFunc(l.Terms, func(t *seatTerm) bool { return t.Closed && len(t.Records) == 0 })
	l.seatQueue()
}

func (l *ledger) vacate(e expiry) {
	if h := l.held(e.Seat); h != nil && h.From == e.From {
		l.closeHold(h)
		l.seatQueue()
	}
}

func (l *ledger) closeHold(h *seatHold) {
	h.Closed = true
	h.Until = max(h.From, l.horizon())
	l.Holds = slices.DeleteFunc(l.Holds, func(h *seatHold) bool { return h.Closed && h.Until == h.From })
}

// seatQueue seats those of the queue for whom there is now a seat.
func (l *ledger) seatQueue() {
	l.Queue = slices.DeleteFunc(l.Queue, func(c claimant) bool {
		seat := l.seatFor(c.Player)
		if seat != noSeat {
			l.seat(c, seat)
		}
		return seat != noSeat
	})
}

// seat begins a term. One that ends a hold follows it at once, so the game never sees the seat empty. Any other
// leaves it empty for a tick at least, so the game sees one player leave and another join.
func (l *ledger) seat(c claimant, seat int) {
	from := max(l.horizon(), l.lastUsed(seat)+1)
	if h := l.held(seat); h != nil {
		l.closeHold(h)
		from = h.Until
	}
	l.Terms = append(l.Terms, &seatTerm{Peer: c.Peer, Seat: seat, From: from})
	l.Owners[seat] = c.Player
	l.Head = max(l.Head, from)
}

// lastUsed is the tick at which a seat's last term or hold ends. It counts for nothing if that is past.
func (l *ledger) lastUsed(seat int) (end uint64) {
	for _, t := range l.Terms {
		if t.Seat == seat {
			end = max(end, t.next())
		}
	}
	for _, h := range l.Holds {
		if h.Seat == seat {
			end = max(end, h.Until)
		}
	}
	return end
}
