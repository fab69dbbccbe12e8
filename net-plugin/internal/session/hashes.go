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
func (own *hashCheck) record(hashes []plugins.TickHash, tick uint64) {
	for _, h := range hashes {
		switch i := h.Tick - own.first; {
		case h.Tick < max(own.first, own.final) || h.Tick > tick:
		case i < uint64(len(own.hashes)):
			own.hashes[i] = h.Hash
		case i == uint64(len(own.hashes)):
			own.hashes = append(own.hashes, h.Hash)
		}
	}
}

func (own *hashCheck) from(peer protocol.Peer) *remoteHashes {
	if i := slices.IndexFunc(own.remotes, func(remote *remoteHashes) bool { return remote.peer == peer }); i >= 0 {
		return own.remotes[i]
	}
	return nil
}

// receivedUntil is the tick before which a peer has given its hashes.
func (own *hashCheck) receivedUntil(peer protocol.Peer) uint64 {
	if remote := own.from(peer); remote != nil {
		return remote.end()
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

func (own *hashCheck) receive(peer protocol.Peer, seat int, run hashRun) {
	remote := own.from(peer)
	if remote == nil {
		remote = &remoteHashes{peer: peer}
		own.remotes = append(own.remotes, remote)
	}
	remote.seat = seat
	switch {
	case run.First > maxTick || len(remote.Hashes)+len(run.Hashes) > 2*maxBacklog:
	case run.First == remote.end():
		remote.Hashes = append(remote.Hashes, run.Hashes...)
	default:
		remote.hashRun = run
	}
}

// finalise declares the hashes before a tick final, sends them in batches (or
// at once, to flush), and checks them.
func (m *match) finalise(before uint64, flush bool) {
	s := m.session
	own := &m.hashCheck
	own.final = max(own.final, min(before, own.first+uint64(len(own.hashes))))
	if flush || own.final >= own.sent+hashBatch {
		m.sendHashes()
	}
	m.compare()
	unjudged := s.kept && !s.self.Keeper && own.receivedUntil(m.ledger.Keeper) < own.first+keptHashes
	if own.sent > own.first+2*keptHashes && (!unjudged || len(own.hashes) > maxBacklog) {
		own.first += keptHashes
		own.hashes = own.hashes[keptHashes:]
		own.remotes = slices.DeleteFunc(own.remotes, func(remote *remoteHashes) bool {
			return len(remote.Hashes) == 0 && s.room.find(remote.peer) == nil
		})
	}
}

// sendHashes speaks for a keeper, or where there is none for players: a spectator that goes wrong spoils nobody's
// match.
func (m *match) sendHashes() {
	s := m.session
	own := &m.hashCheck
	if own.final <= own.sent {
		return
	}
	if s.self.Keeper || !s.kept && m.seat != nil {
		run := hashRun{own.sent, own.hashes[own.sent-own.first : own.final-own.first]}
		s.send(protocol.Everyone, message{Session: m.ledger.Session, Hashes: &run})
	}
	own.sent = own.final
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
func (own *hashCheck) differs(remote *remoteHashes, skip bool) bool {
	for len(remote.Hashes) > 0 && remote.First < own.final {
		if !skip && remote.First >= own.first {
			if remote.Hashes[0] != own.hashes[remote.First-own.first] {
				return true
			}
			remote.checked++
		}
		remote.First++
		remote.Hashes = remote.Hashes[1:]
	}
	return false
}
