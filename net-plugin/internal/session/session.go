// Package session keeps the peers of a room on one simulation. It is plain data
// in and out: no sockets, goroutines or clock, so a seed can replay any fault.
//
// The relay shows a room's traffic to everyone in one order, and a peer acts on
// its own broadcasts only when they come back. Who sits where, from which tick
// to which, and with what inputs is thus a function of that order alone (the
// ledger), and no vote or leader is needed: a seat that is vacated ends after
// its last input, on the same tick for all.
//
// On a dedicated server one peer, the keeper, has no seat and all the trust. It alone
// starts the match, hands out the world, takes seats away and says which hash is right.
//
// The input for tick T is that of the step from T to T+1.
package session

import (
	"errors"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
)

// Limits of a session. MaxDelay + MaxPrediction + maxUnconfirmed + hashBatch is
// how long ago a desync can have happened when it is found, and must stay under
// [plugins.RollbackWindow].
const (
	MaxDelay      = 16       // ticks
	MaxPrediction = 16       // ticks: enough to play through TCP's resending of a packet, on a link of 150 ms
	MaxRecord     = 16 << 10 // bytes of one player's input for one tick

	maxUnconfirmed = 24    // ticks run ahead of the relay's echo of our own input
	hashBatch      = 10    // ticks whose hashes travel together
	maxLead        = 256   // ticks of input accepted ahead of the slowest player's
	maxBacklog     = 36000 // ticks that a watcher may fall behind before it starts over
)

// DefaultPlayers is how many start a match, unless someone says otherwise.
const DefaultPlayers = 2

// ErrOver is why a spectator's session ends when nobody is left to watch.
var ErrOver = errors.New("every player has left the room")

// Config is one peer's settings. Only Identity has to agree with the others'.
type Config struct {
	Identity   Identity
	Players    int  // how many must be present to start; 0 leaves that to the keeper, or the default
	Seats      int  // how many may play at once, if more than that
	Delay      int  // ticks between making an input and using it
	Adaptive   bool // Delay is the least, and it grows with the link's
	Prediction int  // ticks that may run on guessed input; 0 is lockstep, and needs a Delay
	Spectator  bool // never take a seat
	Wait       bool // stand still, rather than run freely, until the session starts
	TickLength time.Duration
	Timeout    time.Duration // that everyone waits for one player before going on without them
	Hold       time.Duration // that a seat is kept for a player who has dropped out
	Resume     Seating       // of the match that an earlier process was in, if any
	Stored     *World        // for a keeper, the world of that match

	// Predict returns the input to assume after record.
	Predict func(record []byte) []byte
	// Snapshot returns the shared world at a recent tick.
	Snapshot func(tick uint64) ([]byte, error)
	// Send puts a message on the wire, without waiting.
	Send func(to protocol.Peer, message []byte)
	// Warn reports something that the session survives.
	Warn func(text string)
}

// World is a shared snapshot, and its tick.
type World struct {
	Tick     uint64
	Snapshot []byte
}

// Session is one peer's side of a room. Its methods are not safe for concurrent
// use, and take the time as a duration since any fixed moment.
type Session struct {
	config Config
	now    time.Duration
	self   protocol.Member // zero while there is no connection
	kept   bool            // the room is a dedicated server's
	room   roster
	said   presence // what we last told them
	err    error

	lobby   lobby
	asker   asker
	match   *match  // nil outside
	seating Seating // of our last match
	delay   inputDelay
	desync  *Desync
	stats   Status // the counters that outlive a match
}

// New returns a session that waits to hear that it has joined a room.
func New(now time.Duration, config Config) *Session {
	config.Identity.Protocol = protocolVersion
	s := &Session{config: config, now: now, seating: config.Resume, delay: newInputDelay(config)}
	s.lobby = lobby{session: s, since: now}
	s.asker = asker{session: s}
	return s
}

// Err returns why the session is over for good, or nil.
func (s *Session) Err() error { return s.err }

// Seating returns whose the seats are, in this match or the last.
func (s *Session) Seating() Seating { return s.seating }

// veteran reports whether this peer's world is that of a match.
func (s *Session) veteran() bool { return s.seating.Seats > 0 }

// Receive takes the next event from the relay, and when it arrived.
func (s *Session) Receive(at time.Duration, e protocol.Event) {
	s.now = max(s.now, at)
	if s.err != nil {
		return
	}
	switch e.Type {
	case protocol.Joined:
		s.kept = e.Kept
		s.room = nil
		for _, m := range e.Peers {
			if m.Peer == e.Peer {
				s.self = m
			} else {
				s.room = append(s.room, &remotePeer{Member: m, since: s.now})
			}
		}
		s.said = presence{}
	case protocol.PeerJoined:
		member := protocol.Member{Peer: e.Peer, Player: e.Player, Keeper: e.Keeper}
		s.room = append(s.room, &remotePeer{Member: member, since: s.now})
		s.said = presence{} // the newcomer has not heard it
	case protocol.PeerLeft:
		s.room.remove(e.Peer)
		s.deliver(delivery{from: e.Peer, dropped: true, at: at})
	case protocol.Binary:
		s.receiveMessage(at, e.From, e.Bytes)
	}
	s.announce()
}

func (s *Session) receiveMessage(at time.Duration, from protocol.Peer, data []byte) {
	m, err := decode(data)
	sender := s.room.find(from)
	switch {
	case err != nil && !sender.foreign():
		s.ignore(from, fmt.Errorf("it sent a message that cannot be read: %w", err))
	case err != nil:
	case sender != nil:
		s.deliver(delivery{message: m, from: from, player: sender.Player, at: at})
	case from == s.self.Peer:
		s.deliver(delivery{message: m, from: from, player: s.self.Player, at: at})
	}
}

// Disconnected says that the connection is gone. Events may resume with a new
// [protocol.Joined].
func (s *Session) Disconnected(now time.Duration) {
	s.now = max(s.now, now)
	s.self = protocol.Member{}
	s.room = nil
	s.leaveMatch()
}

// Report takes in what the kernel did with the last plan. It comes before the next.
func (s *Session) Report(now time.Duration, p plugins.Progress) {
	s.now = now
	if s.match != nil {
		s.match.applyProgress(p)
	}
}

// Plan says what the kernel may do next. Of the progress, it reads only where the kernel stands and what it wants.
func (s *Session) Plan(now time.Duration, p plugins.Progress) plugins.Plan {
	s.now = now
	defer s.announce()
	switch m := s.match; {
	case s.err != nil:
		return plugins.Plan{Confirmed: s.stats.Confirmed}
	case m == nil:
		return s.lobby.plan(p)
	case m.snapshot != nil && !p.MayRun && !p.Awaited:
		// Whoever holds the run may still be editing the world that a load would replace.
		return plugins.Plan{Confirmed: min(s.stats.Confirmed, p.Tick)}
	}
	return s.match.plan(p.MayRun)
}

func (s *Session) deliver(d delivery) {
	if d.Presence != nil {
		s.receivePresence(d.from, *d.Presence)
	}
	if s.match == nil {
		s.lobby.receive(d)
	} else {
		s.match.receive(d)
	}
	s.asker.receive(d)
}

// leaveMatch gives up the match, keeping the world.
func (s *Session) leaveMatch() {
	if s.match != nil {
		s.lobby = lobby{session: s, since: s.now}
	}
	s.match = nil
	s.asker.pending = nil
	s.lobby.proposed = false
}

func (s *Session) send(to protocol.Peer, m message) { s.config.Send(to, m.encode()) }

func (s *Session) warnf(format string, args ...any) { s.config.Warn(fmt.Sprintf(format, args...)) }
