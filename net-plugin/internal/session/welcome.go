package session

import (
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// keeperPatience is how long an ask waits for a keeper before it is made again.
const keeperPatience = 10 * time.Second

// asker gets the world of a match that is under way: for a newcomer, or for a peer whose own has gone wrong.
type asker struct {
	session *Session
	asks    int // made so far
	pending *pendingAsk
}

// pendingAsk is an ask that has had no answer.
type pendingAsk struct {
	ask
	since  time.Duration
	echoed bool
	missed []delivery // the traffic since the echo, to bring the answer up to date
}

func (a *asker) ask(host protocol.Peer) {
	s := a.session
	a.asks++
	a.pending = &pendingAsk{ask: ask{Host: host, Serial: a.asks, Repair: s.match != nil}, since: s.now}
	s.send(protocol.Everyone, message{Ask: &a.pending.ask})
}

// waiting reports whether an ask may yet be answered, and gives up one that will not be.
func (a *asker) waiting() bool {
	s, p := a.session, a.pending
	if p == nil {
		return false
	}
	host := s.room.find(p.Host)
	switch {
	case host == nil || host.Stage != playing:
	case host.Keeper && s.now-p.since > keeperPatience:
	case !host.Keeper && s.now-p.since > s.config.Timeout:
		s.ignore(p.Host, errors.New("it does not answer"))
	case !host.ignored:
		return true
	}
	a.pending = nil
	return false
}

func (a *asker) receive(d delivery) {
	s, p := a.session, a.pending
	switch {
	case p == nil:
	case !p.echoed:
		p.echoed = d.from == s.self.Peer && d.Ask != nil && *d.Ask == p.ask
	case d.Welcome == nil:
		p.missed = append(p.missed, d)
	case d.from != p.Host || d.Welcome.Serial != p.Serial:
	case d.Welcome.Ledger == nil:
		s.err = fault.New("room-join", "peer %d cannot let us into the match: %.200s", d.from, d.Welcome.Error).
			Fix("join before the match starts")
	default:
		a.enter(d, p.missed)
	}
}

// enter takes up a welcome's match, and brings it up to date.
func (a *asker) enter(d delivery, missed []delivery) {
	s := a.session
	old := s.match
	if !s.enter(d.from, d.Welcome.Ledger, d.message) {
		return
	}
	m := s.match
	for _, d := range missed {
		if s.match == m {
			m.receive(d)
		}
	}
	if old != nil {
		m.takeOver(old)
	}
}

// welcome answers an ask with the ledger as it stands, and the world at its first tick.
func (m *match) welcome(peer protocol.Peer, a ask) {
	s := m.session
	snapshot := m.snapshot
	var err error
	if snapshot == nil {
		snapshot, err = s.config.Snapshot(m.ledger.First)
	}
	if err == nil {
		err = s.sendWith(peer, message{Welcome: &welcome{Serial: a.Serial, Ledger: m.ledger}}, snapshot)
	}
	if err != nil {
		s.warnf("cannot let peer %d in: %v", peer, err)
		s.send(peer, message{Welcome: &welcome{Serial: a.Serial, Error: err.Error()}})
	} else if a.Repair {
		s.stats.Repairs++
		s.warnf("peer %d has gone out of step, and is given the world of tick %d", peer, m.ledger.First)
	}
}
