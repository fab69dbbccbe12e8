package session

import (
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Desync is the first tick at which this peer's world was not a player's.
type Desync struct {
	Tick          uint64
	Local, Remote Side
}

// Side is one of the two worlds of a desync.
type Side struct {
	Peer     protocol.Peer
	Player   int // -1 for a spectator
	Hash     uint64
	Snapshot []byte // nil until it arrives, which it may never do
}

// evidence goes with the sender's snapshot of a tick. The receiver owes its own
// in return, unless this is that.
type evidence struct {
	Tick  uint64 `json:"tick"`
	Reply bool   `json:"reply,omitempty"`
}

// exhibit is evidence that has come before we ran its tick to the end.
type exhibit struct {
	evidence
	from     protocol.Peer
	snapshot []byte
}

// Desync returns the first desync, or nil. The match goes on after one, unchecked.
func (s *Session) Desync() *Desync { return s.desync }

func (s *Session) diverged(tick, hash uint64, remote Side) {
	m := s.match
	s.desync = &Desync{Tick: tick, Local: Side{Peer: s.self, Player: noSeat, Hash: hash}, Remote: remote}
	if m.seat != nil {
		s.desync.Local.Player = m.seat.Seat
	}
	s.sendHashes() // so that the others find it too, while they still have the tick
	var err error
	if s.desync.Local.Snapshot, err = s.config.Snapshot(tick); err != nil {
		s.warnf("tick %d is no longer kept: %v", tick, err)
	}
	s.testify(remote.Peer, evidence{Tick: tick})
}

// testify sends our snapshot of a tick, if there still is one.
func (s *Session) testify(to protocol.Peer, e evidence) {
	var snapshot []byte
	if d := s.desync; d != nil && d.Tick == e.Tick {
		snapshot = d.Local.Snapshot
	} else {
		snapshot, _ = s.config.Snapshot(e.Tick)
	}
	if snapshot == nil {
		return
	}
	if err := s.sendWith(to, message{Session: s.match.ledger.Session, Evidence: &e}, snapshot); err != nil {
		s.warnf("cannot send peer %d our tick %d: %v", to, e.Tick, err)
	}
}

func (s *Session) hearEvidence(from protocol.Peer, in message) {
	m := s.match
	snapshot, err := in.snapshot()
	if err != nil {
		s.distrust(from, err)
		return
	}
	m.exhibits = slices.DeleteFunc(m.exhibits, func(e exhibit) bool { return e.from == from || s.neighbour(e.from) == nil })
	m.exhibits = append(m.exhibits, exhibit{*in.Evidence, from, snapshot})
	s.answerEvidence()
}

func (s *Session) answerEvidence() {
	m := s.match
	m.exhibits = slices.DeleteFunc(m.exhibits, func(e exhibit) bool {
		if e.Tick >= m.audit.final {
			return false
		}
		d := s.desync
		switch {
		case d != nil && d.Tick == e.Tick && d.Remote.Peer == e.from:
			d.Remote.Snapshot = e.snapshot // and it has ours already
		case !e.Reply:
			s.testify(e.from, evidence{Tick: e.Tick, Reply: true})
		}
		return true
	})
}
