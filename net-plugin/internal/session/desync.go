package session

import (
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Desync is the first tick at which this peer's world was not a player's, or the keeper's.
type Desync struct {
	Tick          uint64
	Local, Remote Side
}

// Side is one of the two worlds of a desync.
type Side struct {
	Peer     protocol.Peer
	Player   int // -1 for a spectator or a keeper
	Hash     uint64
	Snapshot []byte // nil until it arrives, which it may never do
}

// evidence goes with the sender's snapshot of a tick. The receiver owes its own
// in return, unless this is that.
type evidence struct {
	Tick  uint64 `json:"tick"`
	Reply bool   `json:"reply,omitempty"`
}

// heldEvidence is evidence that has come before we ran its tick to the end.
type heldEvidence struct {
	evidence
	from     protocol.Peer
	snapshot []byte
}

// Desync returns the first desync, or nil. A keeper puts it right. Without one the match goes on, unchecked.
func (s *Session) Desync() *Desync { return s.desync }

func (m *match) diverged(tick, hash uint64, remote Side) {
	s := m.session
	s.stats.Wrong = true
	if s.desync != nil {
		return
	}
	s.desync = &Desync{Tick: tick, Local: Side{Peer: s.self.Peer, Player: noSeat, Hash: hash}, Remote: remote}
	if m.seat != nil {
		s.desync.Local.Player = m.seat.Seat
	}
	m.sendHashes() // so that the others find it too, while they still have the tick
	var err error
	s.desync.Local.Snapshot, err = s.config.Snapshot(tick)
	if err != nil {
		s.warnf("tick %d is no longer kept: %v", tick, err)
	}
	if s.kept { // and takes no world from a player
		s.send(remote.Peer, message{Session: m.ledger.Session, Evidence: &evidence{Tick: tick}})
	} else {
		m.sendEvidence(remote.Peer, evidence{Tick: tick})
	}
}

// seekRepair asks the keeper for its world. We play on meanwhile, so that nobody waits for us.
func (m *match) seekRepair() {
	s := m.session
	rested := !m.repairs || s.now-m.since > 2*serveEvery
	if rested && !m.quit && !s.asker.waiting() {
		s.asker.ask(m.ledger.Keeper)
	}
}

// sendEvidence sends our snapshot of a tick, if there still is one.
func (m *match) sendEvidence(to protocol.Peer, e evidence) {
	s := m.session
	var snapshot []byte
	if d := s.desync; d != nil && d.Tick == e.Tick {
		snapshot = d.Local.Snapshot
	} else {
		snapshot, _ = s.config.Snapshot(e.Tick)
	}
	if snapshot == nil {
		return
	}
	if err := s.sendWith(to, message{Session: m.ledger.Session, Evidence: &e}, snapshot); err != nil {
		s.warnf("cannot send peer %d our tick %d: %v", to, e.Tick, err)
	}
}

func (m *match) receiveEvidence(d delivery) {
	s, from := m.session, d.from
	if s.kept && from != m.ledger.Keeper {
		if m.serves(from) {
			m.sendEvidence(from, evidence{Tick: d.Evidence.Tick, Reply: true})
		}
		return
	}
	snapshot, err := d.snapshot()
	if err != nil {
		s.ignore(from, err)
		return
	}
	m.held = slices.DeleteFunc(m.held, func(e heldEvidence) bool {
		return e.from == from || s.room.find(e.from) == nil
	})
	m.held = append(m.held, heldEvidence{*d.Evidence, from, snapshot})
	m.answerEvidence()
}

func (m *match) answerEvidence() {
	s := m.session
	m.held = slices.DeleteFunc(m.held, func(e heldEvidence) bool {
		if e.Tick >= m.hashCheck.final {
			return false
		}
		d := s.desync
		switch {
		case d != nil && d.Tick == e.Tick && d.Remote.Peer == e.from:
			d.Remote.Snapshot = e.snapshot // and it has ours already
		case !e.Reply:
			m.sendEvidence(e.from, evidence{Tick: e.Tick, Reply: true})
		}
		return true
	})
}
