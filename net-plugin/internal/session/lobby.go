package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// regroup is how long a peer that lost its match keeps the world still, so that
// the others can come back to it.
const regroup = 5 * time.Second

// lobby is the state of a peer outside a match.
type lobby struct {
	session  *Session
	since    time.Duration
	proposed bool        // our start is on its way round
	ask      *pendingAsk // so is our ask, or its answer
}

// pendingAsk is an ask that has had no answer.
type pendingAsk struct {
	ask
	since  time.Duration
	echoed bool
	missed []missedMessage // the traffic since the echo, to bring the answer up to date
}

type missedMessage struct {
	from protocol.Peer
	message
}

func (l *lobby) plan(p plugins.Progress) plugins.Plan {
	s := l.session
	if s.self != 0 && !l.proposed && p.MayRun {
		l.seekMatch(p.Tick)
	}
	regrouping := s.stats.Matches > 0 || s.config.Resume != nil
	regrouping = regrouping && (s.self == 0 || s.now-l.since < regroup)
	if regrouping || s.config.Wait || l.proposed || l.ask != nil || s.err != nil {
		if !regrouping {
			s.stats.Confirmed = p.Tick
		}
		return plugins.Plan{Confirmed: min(s.stats.Confirmed, p.Tick)}
	}
	s.stats.Confirmed = p.Tick
	return plugins.Plan{Free: p.MayRun, Confirmed: p.Tick, Paced: true}
}

// seekMatch asks to be let into the room's match, or starts one if there is
// none, enough players wait, and this peer is the first of them.
func (l *lobby) seekMatch(tick uint64) {
	s := l.session
	if a := l.ask; a != nil {
		host := s.room.find(a.Host)
		if host != nil && s.now-a.since > s.config.Timeout {
			s.ignore(a.Host, errors.New("it does not answer"))
		}
		if host != nil && !host.ignored && host.Stage == playing {
			return
		}
		l.ask = nil
	}
	known := slices.DeleteFunc(slices.Clone(s.room), func(n *remotePeer) bool { return n.ignored })
	if i := slices.IndexFunc(known, func(n *remotePeer) bool { return n.Stage == playing }); i >= 0 {
		if s.matches(known[i]) {
			s.asks++
			l.ask = &pendingAsk{ask: ask{known[i].peer, s.asks}, since: s.now}
			s.send(protocol.Everyone, message{Ask: &l.ask.ask})
		}
		return
	}
	if slices.ContainsFunc(known, func(n *remotePeer) bool {
		return n.Stage == "" && n.peer < s.self && s.now-n.since < presenceTimeout
	}) {
		return
	}
	known = slices.DeleteFunc(known, func(n *remotePeer) bool { return n.Stage == "" })
	if len(known) > 0 && known[0].peer < s.self && !s.matches(known[0]) {
		return
	}
	players := []queued{{s.self, s.wish()}}
	for _, n := range known {
		if n.Stage == waiting && !n.Spectator && n.Identity == s.config.Identity {
			players = append(players, queued{n.peer, n.Wish})
		}
	}
	needed := s.config.Players
	if s.place != nil {
		needed = min(needed, s.place.Players)
	}
	if !s.config.Spectator && len(players) >= needed && (len(players) == 1 || players[1].Peer > s.self) {
		l.propose(tick, players)
	}
}

// matches reports whether we may play with the peer that sets the room's terms,
// and ends the session if not.
func (s *Session) matches(n *remotePeer) bool {
	if n.Identity != s.config.Identity {
		s.err = s.config.Identity.refusal(n.peer, n.Identity)
	}
	return s.err == nil
}

// propose offers our world as the start of a match. The first start that the
// room hears is the one that counts, for its sender too.
func (l *lobby) propose(tick uint64, players []queued) {
	s := l.session
	snapshot, err := s.config.Snapshot(tick)
	if err == nil {
		id := xxh3.Hash(fmt.Append(nil, s.self, tick, s.now, players)) | 1
		err = s.sendWith(protocol.Everyone, message{Start: newLedger(id, tick, s.config.Seats, players)}, snapshot)
	}
	if err != nil {
		s.err = fault.New("room-start", "cannot start the match: %w", err).
			Fix("keep what only one player needs in the local partition")
	}
	l.proposed = true
}

func (l *lobby) receive(from protocol.Peer, m message) {
	s := l.session
	a := l.ask
	sender := s.room.find(from)
	switch {
	case m.Start != nil && (from == s.self ||
		sender != nil && !sender.ignored && sender.Identity == s.config.Identity):
		if s.enter(from, m.Start, m) {
			for _, t := range slices.Clone(m.Start.Terms) {
				if t.Peer != s.self && s.room.find(t.Peer) == nil { // gone while the start was on its way
					s.match.receive(t.Peer, message{Quit: true})
				}
			}
		}
	case a == nil:
	case m.Ask != nil:
		a.echoed = a.echoed || from == s.self && *m.Ask == a.ask
	case !a.echoed:
	case m.Welcome == nil:
		a.missed = append(a.missed, missedMessage{from, m})
	case from != a.Host || m.Welcome.Serial != a.Serial:
	case m.Welcome.Ledger == nil:
		s.err = fault.New("room-join", "peer %d cannot let us into the match: %.200s", from, m.Welcome.Error).
			Fix("join before the match starts")
	case s.enter(from, m.Welcome.Ledger, m):
		for _, h := range a.missed {
			if s.match != nil {
				s.match.receive(h.from, h.message)
			}
		}
	}
}

// welcome answers an ask with the ledger as it stands, and the world at its first tick.
func (m *match) welcome(peer protocol.Peer, a ask) {
	s := m.session
	snapshot := m.snapshot
	err := error(nil)
	if snapshot == nil {
		snapshot, err = s.config.Snapshot(m.ledger.First)
	}
	if err == nil {
		err = s.sendWith(peer, message{Welcome: &welcome{Serial: a.Serial, Ledger: m.ledger}}, snapshot)
	}
	if err != nil {
		s.warnf("cannot let peer %d in: %v", peer, err)
		s.send(peer, message{Welcome: &welcome{Serial: a.Serial, Error: err.Error()}})
	}
}
