package session

import (
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
)

// keptHashes is how many of our final hashes wait for a slower peer's.
const keptHashes = 256

// hashRun is the hashes of consecutive ticks.
type hashRun struct {
	First  uint64   `json:"first"`
	Hashes []uint64 `json:"values"`
}

func (r hashRun) end() uint64 { return r.First + uint64(len(r.Hashes)) }

// audit compares our hash of every tick with every player's. A hash counts only
// once it is final: made from confirmed turns, after any rollback, at a tick
// that the world has left behind.
type audit struct {
	first  uint64 // the tick of hashes[0]
	hashes []uint64
	final  uint64 // the hashes before it will not change
	sent   uint64
	claims []*testimony
}

// testimony is what one player has said that we have yet to check.
type testimony struct {
	hashRun
	peer    protocol.Peer
	seat    int
	checked int // ticks
}

// record takes the kernel's hashes, of ticks up to tick.
func (a *audit) record(hashes []plugins.TickHash, tick uint64) {
	for _, h := range hashes {
		switch i := h.Tick - a.first; {
		case h.Tick < max(a.first, a.final) || h.Tick > tick:
		case i < uint64(len(a.hashes)):
			a.hashes[i] = h.Hash
		case i == uint64(len(a.hashes)):
			a.hashes = append(a.hashes, h.Hash)
		}
	}
}

func (a *audit) from(peer protocol.Peer) *testimony {
	if i := slices.IndexFunc(a.claims, func(t *testimony) bool { return t.peer == peer }); i >= 0 {
		return a.claims[i]
	}
	return nil
}

// heard is the tick before which a peer has given its hashes.
func (a *audit) heard(peer protocol.Peer) uint64 {
	if t := a.from(peer); t != nil {
		return t.end()
	}
	return 0
}

func (a *audit) hear(player *tenure, run hashRun) {
	t := a.from(player.Peer)
	if t == nil {
		t = &testimony{peer: player.Peer}
		a.claims = append(a.claims, t)
	}
	t.seat = player.Seat
	switch {
	case run.First > maxTick || len(t.Hashes)+len(run.Hashes) > 2*maxBacklog:
	case run.First == t.end():
		t.Hashes = append(t.Hashes, run.Hashes...)
	default:
		t.hashRun = run
	}
}

// finalise declares the hashes before a tick final, sends them in batches (or
// at once, to flush), and checks them.
func (s *Session) finalise(before uint64, flush bool) {
	m := s.match
	a := &m.audit
	a.final = max(a.final, min(before, a.first+uint64(len(a.hashes))))
	if flush || a.final >= a.sent+hashBatch {
		s.sendHashes()
	}
	s.compare()
	if a.sent > a.first+2*keptHashes {
		a.first, a.hashes = a.first+keptHashes, a.hashes[keptHashes:]
		a.claims = slices.DeleteFunc(a.claims, func(t *testimony) bool { return len(t.Hashes) == 0 && s.neighbour(t.peer) == nil })
	}
}

// sendHashes speaks for players only: a spectator that goes wrong spoils nobody's match.
func (s *Session) sendHashes() {
	m := s.match
	a := &m.audit
	if a.final <= a.sent {
		return
	}
	if m.seat != nil {
		run := hashRun{a.sent, a.hashes[a.sent-a.first : a.final-a.first]}
		s.send(protocol.Everyone, message{Session: m.ledger.Session, Hashes: &run})
	}
	a.sent = a.final
}

// compare checks all that can be checked, and reports the earliest difference.
func (s *Session) compare() {
	a := &s.match.audit
	var witness *testimony
	for _, t := range a.claims {
		for len(t.Hashes) > 0 && t.First < a.final && (s.desync != nil || t.First < a.first || t.Hashes[0] == a.hashes[t.First-a.first]) {
			t.checked += rank(s.desync == nil && t.First >= a.first)
			t.First, t.Hashes = t.First+1, t.Hashes[1:]
		}
		if len(t.Hashes) > 0 && t.First < a.final && (witness == nil || t.First < witness.First) {
			witness = t
		}
	}
	if witness != nil {
		s.diverged(witness.First, a.hashes[witness.First-a.first], Side{Peer: witness.peer, Player: witness.seat, Hash: witness.Hashes[0]})
	}
	s.answerEvidence()
}
