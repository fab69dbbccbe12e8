package session

import (
	"errors"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// maxTick keeps a peer's ticks far from overflow.
const maxTick = 1 << 48

// ledger is who plays in which seat, and their inputs. Every peer that has seen
// the room's traffic up to the same point has the same one, but for how much of
// the past it has trimmed.
type ledger struct {
	Session uint64        `json:"session"`
	Keeper  protocol.Peer `json:"keeper,omitempty"` // a dedicated server's, who alone takes seats away
	Began   uint64        `json:"began"`            // the match's first tick
	First   uint64        `json:"first"`            // the earliest tick that is still here
	Head    uint64        `json:"head"`             // the tick after the latest that anyone has spoken for
	Seats   int           `json:"seats"`
	Terms   []*seatTerm   `json:"tenures"`
	Holds   []*seatHold   `json:"holds,omitempty"`
	Queue   []claimant    `json:"queue,omitempty"` // who wait for a seat

	Owners [protocol.MaxPeers]protocol.PlayerID `json:"owners"` // who had each seat last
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

// eviction holds only if the player has sent nothing since.
type eviction struct {
	Peer protocol.Peer `json:"peer"`
	Next uint64        `json:"next"`
}

// apply takes the room's next message. It may depend on nothing that only some peers know.
func (l *ledger) apply(d delivery) {
	trusted := l.Keeper == 0 || d.from == l.Keeper
	switch {
	case l.over():
	case d.Input != nil:
		if t := l.open(d.from); t != nil && d.Input.tick == t.next() && t.next() < l.frontier()+maxLead {
			t.Records = append(t.Records, d.Input.record)
			l.Head = max(l.Head, t.next())
		}
	case d.dropped:
		l.remove(d.from, true)
	case d.Quit, d.Presence != nil && d.Presence.Session != 0 && d.Presence.Session != l.Session:
		l.remove(d.from, false)
	case d.Session != l.Session:
	case d.Claim != nil:
		l.claim(claimant{d.from, d.player})
	case d.Evict != nil && trusted:
		if t := l.open(d.Evict.Peer); t != nil && t.next() == d.Evict.Next {
			l.remove(t.Peer, true)
		}
	case d.Vacate != nil && trusted:
		l.vacate(*d.Vacate)
	}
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
		if !t.Closed {
			n++
		}
	}
	return n
}

// over reports that the last player has gone from a room with no keeper. Nothing changes after that.
func (l *ledger) over() bool { return l.Keeper == 0 && l.players() == 0 }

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

// horizon is the first tick that nobody can have run, even on guesses. Seats change hands from there, so that no
// one has to go back.
func (l *ledger) horizon() uint64 { return l.frontier() + maxUnconfirmed }

// trim forgets the ticks before first, which is behind the frontier.
func (l *ledger) trim(first uint64) {
	l.First = first
	l.Terms = slices.DeleteFunc(l.Terms, func(t *seatTerm) bool { return t.Closed && t.next() <= first })
	l.Holds = slices.DeleteFunc(l.Holds, func(h *seatHold) bool { return h.Closed && h.Until <= first })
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
		len(l.Queue) > protocol.MaxPeers, len(l.Terms)+len(l.Holds) > maxBacklog,
		l.Began > l.First, l.First > l.Head, l.Head > min(maxTick, l.First+2*maxBacklog):
		return contradiction
	}
	for _, h := range l.Holds {
		if h == nil || h.Seat < 0 || h.Seat >= l.Seats || max(h.From, h.Until) > l.Head+maxLead {
			return contradiction
		}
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
