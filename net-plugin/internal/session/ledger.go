package session

import (
	"errors"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

const noSeat = -1

// maxTick keeps a peer's ticks far from overflow.
const maxTick = 1 << 48

// ledger is who plays in which seat, and their inputs. Every peer that has seen
// the room's traffic up to the same point has the same one, but for how much of
// the past it has trimmed.
type ledger struct {
	Session uint64      `json:"session"`
	Began   uint64      `json:"began"` // the match's first tick
	First   uint64      `json:"first"` // the earliest tick that is still here
	Head    uint64      `json:"head"`  // the tick after the latest that anyone has spoken for
	Seats   int         `json:"seats"`
	Terms   []*seatTerm `json:"tenures"`
	Queue   []queued    `json:"queue,omitempty"` // claims that wait for a seat
}

// seatTerm is one peer's unbroken time in one seat.
type seatTerm struct {
	Peer    protocol.Peer `json:"peer"`
	Seat    int           `json:"seat"`
	From    uint64        `json:"from"` // the tick of Records[0]
	Records [][]byte      `json:"records,omitempty"`
	Closed  bool          `json:"closed,omitempty"` // it ends with its records
}

func (t *seatTerm) next() uint64 { return t.From + uint64(len(t.Records)) }

func (t *seatTerm) covers(tick uint64) bool { return tick >= t.From && (!t.Closed || tick < t.next()) }

type claim struct {
	Wish     int           `json:"wish"`
	Replaces protocol.Peer `json:"replaces,omitempty"` // the claimant's own lost connection
}

type queued struct {
	Peer protocol.Peer `json:"peer"`
	Wish int           `json:"wish"`
}

// eviction holds only if the player has sent nothing since.
type eviction struct {
	Peer protocol.Peer `json:"peer"`
	Next uint64        `json:"next"`
}

// newLedger seats players at tick: first those who had a seat, then the rest in order.
func newLedger(session, tick uint64, seats int, players []queued) *ledger {
	l := &ledger{Session: session, Began: tick, First: tick, Head: tick, Seats: seats}
	for _, p := range players {
		if l.vacant(p.Wish) {
			l.seat(p, tick)
		}
	}
	for _, p := range players {
		if l.open(p.Peer) == nil {
			l.seat(p, tick)
		}
	}
	return l
}

// apply takes the room's next message.
func (l *ledger) apply(from protocol.Peer, m message) {
	switch {
	case l.over():
	case m.Input != nil:
		if t := l.open(from); t != nil && m.Input.tick == t.next() && t.next() < l.frontier()+maxLead {
			t.Records = append(t.Records, m.Input.record)
			l.Head = max(l.Head, t.next())
		}
	case m.Quit, m.Presence != nil && m.Presence.Session != 0 && m.Presence.Session != l.Session:
		l.remove(from)
	case m.Session != l.Session:
	case m.Evict != nil:
		if t := l.open(m.Evict.Peer); t != nil && t.next() == m.Evict.Next {
			l.remove(t.Peer)
		}
	case m.Claim != nil:
		if l.open(from) == nil && !slices.ContainsFunc(l.Queue, func(q queued) bool { return q.Peer == from }) {
			l.Queue = append(l.Queue, queued{from, m.Claim.Wish})
		}
		if m.Claim.Replaces != 0 { // its old seat goes to it, whoever else waits
			slices.SortStableFunc(l.Queue, func(a, b queued) int {
				return oneIf(b.Peer == from) - oneIf(a.Peer == from)
			})
		}
		l.remove(m.Claim.Replaces)
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// remove ends a peer's term or claim, and seats whoever can now sit. They
// start beyond any tick that anyone can have run, so that no one has to go back.
func (l *ledger) remove(peer protocol.Peer) {
	if t := l.open(peer); t != nil {
		t.Closed = true
	}
	l.Queue = slices.DeleteFunc(l.Queue, func(q queued) bool { return q.Peer == peer })
	from := l.Head + maxUnconfirmed
	for len(l.Queue) > 0 && l.seat(l.Queue[0], from) {
		l.Queue = l.Queue[1:]
	}
}

// seat gives q the seat that it wishes for, or else the lowest that is vacant.
func (l *ledger) seat(q queued, from uint64) bool {
	seat := q.Wish
	for s := 0; !l.vacant(seat); s++ {
		seat = s
		if s == l.Seats {
			return false
		}
	}
	l.Terms = append(l.Terms, &seatTerm{Peer: q.Peer, Seat: seat, From: from})
	l.Head = max(l.Head, from)
	return true
}

func (l *ledger) vacant(seat int) bool {
	return seat >= 0 && seat < l.Seats && !slices.ContainsFunc(l.Terms, func(t *seatTerm) bool {
		return t.Seat == seat && !t.Closed
	})
}

func (l *ledger) open(peer protocol.Peer) *seatTerm {
	for _, t := range l.Terms {
		if t.Peer == peer && !t.Closed {
			return t
		}
	}
	return nil
}

// players counts the open terms.
func (l *ledger) players() (n int) {
	for _, t := range l.Terms {
		n += oneIf(!t.Closed)
	}
	return n
}

// over reports that the last player has gone. Nothing changes after that.
func (l *ledger) over() bool { return l.players() == 0 }

// frontier is the first tick whose turn may still change.
func (l *ledger) frontier() uint64 { return min(l.Head, l.frontierWithout(nil)) }

// frontierWithout is the first tick for which the input of a player other than
// skip is missing.
func (l *ledger) frontierWithout(skip *seatTerm) uint64 {
	least := uint64(math.MaxUint64)
	for _, t := range l.Terms {
		if !t.Closed && t != skip {
			least = min(least, t.next())
		}
	}
	return least
}

// trim forgets the ticks before first, which is behind the frontier.
func (l *ledger) trim(first uint64) {
	l.First = first
	l.Terms = slices.DeleteFunc(l.Terms, func(t *seatTerm) bool { return t.Closed && t.next() <= first })
	for _, t := range l.Terms {
		if t.From < first {
			t.Records = t.Records[first-t.From:]
			t.From = first
		}
	}
}

// validate checks a ledger that a peer sent.
func (l *ledger) validate() error {
	contradiction := errors.New("its list of players contradicts itself")
	switch {
	case l.Session == 0, l.Seats < 1, l.Seats > protocol.MaxPeers,
		len(l.Queue) > protocol.MaxPeers, len(l.Terms) > maxLead,
		l.Began > l.First, l.First > l.Head, l.Head > min(maxTick, l.First+2*maxBacklog):
		return contradiction
	}
	seats := map[int]bool{}
	peers := map[protocol.Peer]bool{}
	for _, t := range l.Terms {
		if t == nil || !l.fits(t) {
			return contradiction
		}
		if t.Closed {
			continue
		}
		if seats[t.Seat] || peers[t.Peer] {
			return contradiction
		}
		seats[t.Seat] = true
		peers[t.Peer] = true
	}
	return nil
}

// fits reports whether a term lies within the ledger's seats and ticks, with no record too long.
func (l *ledger) fits(t *seatTerm) bool {
	tooLong := func(record []byte) bool { return len(record) > MaxRecord }
	return t.Seat >= 0 && t.Seat < l.Seats &&
		t.From >= l.First && t.From <= l.Head && t.next() <= l.Head &&
		!slices.ContainsFunc(t.Records, tooLong)
}
