package session

import (
	"cmp"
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
	proposed bool // our start is on its way round
}

func (l *lobby) plan(p plugins.Progress) plugins.Plan {
	s := l.session
	if s.self.Peer != 0 && !l.proposed && (p.MayRun || p.Awaited) {
		l.seekMatch(p.Tick)
	}
	if l.regrouping() {
		return plugins.Plan{Confirmed: min(s.stats.Confirmed, p.Tick)}
	}
	s.stats.Confirmed = p.Tick
	if s.config.Wait || l.proposed || s.asker.pending != nil || s.err != nil {
		return plugins.Plan{Confirmed: p.Tick}
	}
	return plugins.Plan{Free: p.MayRun, Confirmed: p.Tick, Paced: true}
}

// regrouping reports whether the peer has lost a match that it expects to get back.
func (l *lobby) regrouping() bool {
	s := l.session
	return s.veteran() && (s.self.Peer == 0 || s.kept || s.now-l.since < regroup)
}

// seekMatch asks to be let into the room's match, or starts one if there is none and it falls to us.
func (l *lobby) seekMatch(tick uint64) {
	s := l.session
	switch host := s.host(); {
	case s.self.Keeper:
		l.startAsKeeper(tick)
	case s.asker.waiting():
	case host != nil && !s.matches(host):
	case host != nil && host.Stage == playing:
		s.asker.ask(host.Peer)
	case !s.kept:
		l.startAsPeer(tick)
	}
}

// host returns the peer that sets the room's terms and hands out its world, if one is known.
func (s *Session) host() *remotePeer {
	for _, n := range s.room {
		if s.kept && n.Keeper && n.Stage != "" || !s.kept && !n.ignored && n.Stage == playing {
			return n
		}
	}
	return nil
}

// matches reports whether we may play with the peer that sets the room's terms,
// and ends the session if not.
func (s *Session) matches(n *remotePeer) bool {
	if n.Identity != s.config.Identity {
		s.err = s.config.Identity.refusal(n)
	}
	return s.err == nil
}

// candidates returns the other peers who wait to play, in the order that they came.
func (l *lobby) candidates() (all []*remotePeer) {
	s := l.session
	for _, n := range s.room {
		if !n.ignored && n.Stage == waiting && !n.Spectator && n.Identity == s.config.Identity {
			all = append(all, n)
		}
	}
	return all
}

// startAsPeer starts a match if enough players wait, and this peer is the first of them. One that has the world of
// an earlier match comes before any that has not.
func (l *lobby) startAsPeer(tick uint64) {
	s := l.session
	for _, n := range s.room {
		earlier := n.Peer < s.self.Peer && !n.ignored
		if earlier && n.Stage == "" && s.now-n.since < presenceTimeout {
			return
		}
	}
	first := slices.IndexFunc(s.room, func(n *remotePeer) bool { return !n.ignored && n.Stage != "" })
	if first >= 0 && s.room[first].Peer < s.self.Peer && !s.matches(s.room[first]) || s.config.Spectator {
		return
	}
	players := []claimant{{s.self.Peer, s.self.Player}}
	for _, n := range l.candidates() {
		if n.Veteran && !s.veteran() || n.Veteran == s.veteran() && n.Peer < s.self.Peer {
			return
		}
		players = append(players, claimant{n.Peer, n.Player})
	}
	needed := cmp.Or(s.config.Players, DefaultPlayers)
	seating := Seating{Seats: max(s.config.Seats, needed)}
	if s.veteran() {
		needed = min(needed, s.seating.Players)
		seating = s.seating
	}
	if s.now-l.since >= s.config.Hold {
		clear(seating.Taken[:])
	}
	if len(players) >= needed {
		l.propose(World{Tick: tick}, seating, players)
	}
}

// startAsKeeper takes up the stored match at once. It starts a new one when there are as many players as the first
// of them asks for.
func (l *lobby) startAsKeeper(tick uint64) {
	s := l.session
	if stored := s.config.Stored; stored != nil {
		l.propose(*stored, s.seating, nil)
		return
	}
	candidates := l.candidates()
	if len(candidates) == 0 {
		return
	}
	first := candidates[0]
	needed := cmp.Or(max(first.Players, 0), s.config.Players, DefaultPlayers)
	if len(candidates) < needed {
		return
	}
	var players []claimant
	for _, n := range candidates {
		players = append(players, claimant{n.Peer, n.Player})
	}
	seats := min(max(s.config.Seats, first.Seats, needed), protocol.MaxPeers)
	l.propose(World{Tick: tick}, Seating{Seats: seats}, players)
}

// propose offers a world, by default ours, as the start of a match. The first start that the
// room hears is the one that counts, for its sender too.
func (l *lobby) propose(world World, seating Seating, players []claimant) {
	s := l.session
	id := xxh3.Hash(fmt.Append(nil, s.self, world.Tick, s.now, players)) | 1
	start := newLedger(id, world.Tick, seating, players)
	if s.self.Keeper {
		start.Keeper = s.self.Peer
	}
	if start.over() { // every seat is held
		return
	}
	var err error
	if world.Snapshot == nil {
		world.Snapshot, err = s.config.Snapshot(world.Tick)
	}
	if err == nil {
		err = s.sendWith(protocol.Everyone, message{Start: start}, world.Snapshot)
	}
	if err != nil {
		s.err = fault.New("room-start", "cannot start the match: %w", err).
			Fix("keep what only one player needs in the local partition")
	}
	l.proposed = true
}

func (l *lobby) receive(d delivery) {
	s := l.session
	if d.Start == nil || !l.mayStart(d.from) || !s.enter(d.from, d.Start, d.message) {
		return
	}
	for _, t := range slices.Clone(d.Start.Terms) {
		gone := t.Peer != s.self.Peer && s.room.find(t.Peer) == nil // while the start was on its way
		if gone && s.match != nil {
			s.match.receive(delivery{from: t.Peer, dropped: true})
		}
	}
}

func (l *lobby) mayStart(peer protocol.Peer) bool {
	s := l.session
	if peer == s.self.Peer {
		return l.proposed
	}
	sender := s.room.find(peer)
	return sender != nil && !sender.ignored && sender.Identity == s.config.Identity && sender.Keeper == s.kept
}
