// Package session keeps the peers of a room on one simulation. It is plain data
// in and out: no sockets, goroutines or clock, so a seed can replay any fault.
//
// The relay shows a room's traffic to everyone in one order, and a peer acts on
// its own broadcasts only when they come back. Who sits where, from which tick
// to which, and with what inputs is thus a function of that order alone (the
// ledger), and no vote or leader is needed: a seat that is vacated ends after
// its last input, on the same tick for all.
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
	MaxPrediction = 8        // ticks
	MaxRecord     = 16 << 10 // bytes of one player's input for one tick

	maxUnconfirmed = 24    // ticks run ahead of the relay's echo of our own input
	hashBatch      = 10    // ticks whose hashes travel together
	maxLead        = 256   // ticks of input accepted ahead of the slowest player's
	maxBacklog     = 36000 // ticks that a watcher may fall behind before it starts over
)

// ErrOver is why a spectator's session ends when nobody is left to watch.
var ErrOver = errors.New("every player has left the room")

// Config is one peer's settings. Only Identity has to agree with the others'.
type Config struct {
	Identity   Identity
	Players    int  // how many must be present to start
	Seats      int  // how many may play at once; at least Players
	Delay      int  // ticks between making an input and using it
	Prediction int  // ticks that may run on guessed input; 0 is lockstep, and needs a Delay
	Spectator  bool // never take a seat
	Wait       bool // stand still, rather than run freely, until the session starts
	TickLength time.Duration
	Timeout    time.Duration // that everyone waits for one player before taking their seat away
	Resume     *Place        // where an earlier process left off

	// Predict returns the input to assume after record.
	Predict func(record []byte) []byte
	// Snapshot returns the shared world at a recent tick.
	Snapshot func(tick uint64) ([]byte, error)
	// Send puts a message on the wire, without waiting.
	Send func(to protocol.Peer, message []byte)
	// Warn reports something that the session survives.
	Warn func(text string)
}

// Place is what a peer needs to get its seat back after a drop.
type Place struct {
	Session uint64        `json:"session"`
	Peer    protocol.Peer `json:"peer"`
	Seat    int           `json:"seat"`
	Players int           `json:"players"` // how many were seated
}

// Session is one peer's side of a room. Its methods are not safe for concurrent
// use, and take the time as a duration since any fixed moment.
type Session struct {
	config Config
	now    time.Duration
	self   protocol.Peer // 0 while there is no connection
	room   roster
	said   presence // what we last told them
	err    error

	lobby  lobby
	asks   int    // made so far
	match  *match // nil outside
	place  *Place // our last seat
	desync *Desync
	stats  Status // the counters that outlive a match
}

// New returns a session that waits to hear that it has joined a room.
func New(now time.Duration, config Config) *Session {
	config.Identity.Protocol = protocolVersion
	s := &Session{config: config, now: now, place: config.Resume}
	s.lobby = lobby{session: s, since: now}
	return s
}

// Err returns why the session is over for good, or nil.
func (s *Session) Err() error { return s.err }

// Place returns the seat that this peer has or last had, or nil.
func (s *Session) Place() *Place { return s.place }

// Receive takes the next event from the relay.
func (s *Session) Receive(now time.Duration, e protocol.Event) {
	s.now = now
	if s.err != nil {
		return
	}
	switch e.Type {
	case protocol.Joined:
		s.self = e.Peer
		s.room = nil
		for _, m := range e.Peers {
			if m.Peer != s.self {
				s.room = append(s.room, &remotePeer{peer: m.Peer, since: now})
			}
		}
		s.said = presence{}
	case protocol.PeerJoined:
		s.room = append(s.room, &remotePeer{peer: e.Peer, since: now})
		s.said = presence{} // the newcomer has not heard it
	case protocol.PeerLeft:
		s.room.remove(e.Peer)
		s.deliver(e.Peer, message{Quit: true})
	case protocol.Binary:
		switch m, err := decode(e.Bytes); {
		case s.room.find(e.From).foreign() && m.Presence == nil:
		case err != nil:
			s.ignore(e.From, fmt.Errorf("it sent a message that cannot be read: %w", err))
		default:
			s.deliver(e.From, m)
		}
	}
	s.announce()
}

// Disconnected says that the connection is gone. Events may resume with a new
// [protocol.Joined].
func (s *Session) Disconnected(now time.Duration) {
	s.now = now
	s.self = 0
	s.room = nil
	s.leaveMatch()
}

// Plan answers the kernel: given what it has done, what it may do next.
func (s *Session) Plan(now time.Duration, p plugins.Progress) plugins.Plan {
	s.now = now
	defer s.announce()
	if s.match != nil {
		s.match.applyProgress(p)
	}
	switch {
	case s.err != nil:
		return plugins.Plan{Confirmed: s.stats.Confirmed}
	case s.match == nil, s.match.snapshot != nil && !p.MayRun:
		// Whoever holds the run may still be editing the world that a load would replace.
		return s.lobby.plan(p)
	}
	return s.match.plan(p.MayRun)
}

func (s *Session) deliver(from protocol.Peer, m message) {
	if m.Presence != nil {
		s.receivePresence(from, *m.Presence)
	}
	if s.match == nil {
		s.lobby.receive(from, m)
	} else {
		s.match.receive(from, m)
	}
}

// leaveMatch gives up the match, keeping the world.
func (s *Session) leaveMatch() {
	if s.match != nil {
		s.lobby = lobby{session: s, since: s.now}
	}
	s.match = nil
	s.lobby.ask = nil
	s.lobby.proposed = false
}

func (s *Session) send(to protocol.Peer, m message) { s.config.Send(to, m.encode()) }

func (s *Session) warnf(format string, args ...any) { s.config.Warn(fmt.Sprintf(format, args...)) }
