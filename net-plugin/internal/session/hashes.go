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

// hashCheck compares our hash of every tick with every player's, or with the keeper's. A hash counts only
// once it is final: made from confirmed turns, after any rollback, at a tick
// that the world has left behind.
type hashCheck struct {
	first   uint64 // the tick of hashes[0]
	hashes  []uint64
	final   uint64 // the hashes before it will not change
	sent    uint64
	remotes []*remoteHashes
}

// remoteHashes is what one player has said that we have yet to check.
type remoteHashes struct {
	hashRun
	peer    protocol.Peer
	seat    int
	checked int // ticks
}

// record takes the kernel's hashes, of ticks up to tick.
func (a *hashCheck) record(hashes []plugins.TickHash, tick uint64) {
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

func (a *hashCheck) from(peer protocol.Peer) *remoteHashes {
	if i := slices.IndexFunc(a.remotes, func(t *remoteHashes) bool { return t.peer == peer }); i >= 0 {
		return a.remotes[i]
	}
	return nil
}

// receivedUntil is the tick before which a peer has given its hashes.
func (a *hashCheck) receivedUntil(peer protocol.Peer) uint64 {
	if t := a.from(peer); t != nil {
		return t.end()
	}
	return 0
}

// receiveHashes hears the keeper if there is one, and otherwise any player.
func (m *match) receiveHashes(from protocol.Peer, run hashRun) {
	switch player := m.ledger.open(from); {
	case from == m.ledger.Keeper:
		m.hashCheck.receive(from, noSeat, run)
	case m.ledger.Keeper == 0 && player != nil:
		m.hashCheck.receive(from, player.Seat, run)
	default:
		return
	}
	m.compare()
}

func (a *hashCheck) receive(peer protocol.Peer, seat int, run hashRun) {
	t := a.from(peer)
	if t == nil {
		t = &remoteHashes{peer: peer}
		a.remotes = append(a.remotes, t)
	}
	t.seat = seat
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
func (m *match) finalise(before uint64, flush bool) {
	s := m.session
	a := &m.hashCheck
	a.final = max(a.final, min(before, a.first+uint64(len(a.hashes))))
	if flush || a.final >= a.sent+hashBatch {
		m.sendHashes()
	}
	m.compare()
	unjudged := s.kept && !s.self.Keeper && a.receivedUntil(m.ledger.Keeper) < a.first+keptHashes
	if a.sent > a.first+2*keptHashes && (!unjudged || len(a.hashes) > maxBacklog) {
		a.first += keptHashes
		a.hashes = a.hashes[keptHashes:]
		a.remotes = slices.DeleteFunc(a.remotes, func(t *remoteHashes) bool {
			return len(t.Hashes) == 0 && s.room.find(t.peer) == nil
		})
	}
}

// sendHashes speaks for a keeper, or where there is none for players: a spectator that goes wrong spoils nobody's
// match.
func (m *match) sendHashes() {
	s := m.session
	a := &m.hashCheck
	if a.final <= a.sent {
		return
	}
	if s.self.Keeper || !s.kept && m.seat != nil {
		run := hashRun{a.sent, a.hashes[a.sent-a.first : a.final-a.first]}
		s.send(protocol.Everyone, message{Session: m.ledger.Session, Hashes: &run})
	}
	a.sent = a.final
}

// compare checks all that can be checked, and reports the earliest difference.
func (m *match) compare() {
	own := &m.hashCheck
	diverged := m.session.stats.Wrong
	var earliest *remoteHashes
	for _, remote := range own.remotes {
		if own.differs(remote, diverged) && (earliest == nil || remote.First < earliest.First) {
			earliest = remote
		}
	}
	if earliest != nil {
		remote := Side{Peer: earliest.peer, Player: earliest.seat, Hash: earliest.Hashes[0]}
		m.diverged(earliest.First, own.hashes[earliest.First-own.first], remote)
	}
	m.answerEvidence()
}

// differs drops a player's hashes while they equal our final ones, and reports whether it stopped at one
// that does not. With skip, it drops them unchecked.
func (a *hashCheck) differs(remote *remoteHashes, skip bool) bool {
	for len(remote.Hashes) > 0 && remote.First < a.final {
		if !skip && remote.First >= a.first {
			if remote.Hashes[0] != a.hashes[remote.First-a.first] {
				return true
			}
			remote.checked++
		}
		remote.First++
		remote.Hashes = remote.Hashes[1:]
	}
	return false
}
