package session

import (
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// presenceTimeout is how long a peer that has said nothing may yet turn out to be
// playing. After that it is taken for some other kind of client.
const presenceTimeout = 3 * time.Second

// stage is where a peer stands with the room's match.
type stage string

const (
	waiting  stage = "waiting"  // outside
	watching stage = "watching" // inside, without a seat
	playing  stage = "playing"  // seated or keeping the room, and able to let others in
)

// presence is what every peer tells the room about itself.
type presence struct {
	Identity  Identity `json:"identity"`
	Stage     stage    `json:"stage"`
	Session   uint64   `json:"session,omitempty"`
	Spectator bool     `json:"spectator,omitempty"`
	Veteran   bool     `json:"veteran,omitempty"` // its world is that of an earlier match
	Players   int      `json:"players,omitempty"` // as in its [Config]
	Seats     int      `json:"seats,omitempty"`
}

// remotePeer is another peer of the room.
type remotePeer struct {
	presence // zero until it speaks
	protocol.Member
	since       time.Duration
	ignored     bool          // it sent nonsense, so nothing waits for it
	servedUntil time.Duration // see [match.serves]
}

// foreign reports whether the peer has said that it speaks another protocol.
func (n *remotePeer) foreign() bool {
	return n != nil && n.Stage != "" && n.Identity.Protocol != protocolVersion
}

// roster is the other peers of a room, oldest first.
type roster []*remotePeer

func (r roster) find(peer protocol.Peer) *remotePeer {
	if i := slices.IndexFunc(r, func(n *remotePeer) bool { return n.Peer == peer }); i >= 0 {
		return r[i]
	}
	return nil
}

func (r *roster) remove(peer protocol.Peer) {
	*r = slices.DeleteFunc(*r, func(n *remotePeer) bool { return n.Peer == peer })
}

// announce tells the room our presence, if that is news.
func (s *Session) announce() {
	c := &s.config
	p := presence{
		Identity:  c.Identity,
		Stage:     waiting,
		Spectator: c.Spectator,
		Veteran:   s.veteran(),
		Players:   c.Players,
		Seats:     c.Seats,
	}
	if m := s.match; m != nil {
		p.Stage = watching
		p.Session = m.ledger.Session
		if m.seat != nil && !m.seat.Closed || s.self.Keeper {
			p.Stage = playing
		}
	}
	if p != s.said && s.self.Peer != 0 && s.err == nil {
		s.said = p
		s.send(protocol.Everyone, message{Presence: &p})
	}
}

func (s *Session) receivePresence(from protocol.Peer, p presence) {
	n := s.room.find(from)
	if n == nil {
		return
	}
	if n.Stage == "" && p.Identity != s.config.Identity && (from > s.self.Peer || s.match != nil) && !n.Keeper {
		s.warnf("peer %d is refused: it differs in %s", from, s.config.Identity.differences(p.Identity))
	}
	n.presence = p
	if n.foreign() {
		n.ignored = false // what it sent before was no nonsense
	}
}

// ignore stops counting on a peer. What it has put in the ledger stands,
// because the others may not have seen its fault.
func (s *Session) ignore(peer protocol.Peer, why error) {
	if n := s.room.find(peer); n != nil && !n.ignored {
		n.ignored = true
		s.warnf("ignoring peer %d: %v", peer, why)
	}
}
