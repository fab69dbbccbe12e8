package peer

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	// answerTimeout is how long to wait for the others' last hashes, or for their side of a desync.
	answerTimeout = 2 * time.Second
	// conductorTimeout bounds that wait by the real clock, when the time is a playtest's.
	conductorTimeout = 10 * time.Second
)

// membership is one stay in one room: a session, its connection, and who else is there.
type membership struct {
	join    online.Join // that would bring us back here
	bound   bool        // the run ends if the membership fails
	players int
	log     hclog.Logger
	network link.Network
	conn    link.Conn
	session *session.Session

	state      online.State // Connecting, Lobby or Reconnecting; the session knows the rest
	served     bool
	door       protocol.Door
	members    []protocol.Member
	names      map[protocol.PlayerID]string // of the members, and of those whose seats are held
	messages   []online.Message
	allowances map[protocol.Peer]*allowance
	failure    error
	crashed    bool // the game has failed, and its player may well come back
}

// open connects, and starts the session.
func (m *membership) open(rules session.Config, options link.Options) {
	m.state = online.Connecting
	if options.Resumed {
		m.state = online.Reconnecting
	}
	m.names = map[protocol.PlayerID]string{}
	m.allowances = map[protocol.Peer]*allowance{}
	m.conn = m.network.Connect(options)
	rules.Send = func(to protocol.Peer, message []byte) { m.conn.Send(protocol.Pack(to, message)) }
	m.session = session.New(m.network.Now(), rules)
}

// receive takes in what has arrived.
func (m *membership) receive() {
	for _, a := range m.conn.Take() {
		switch {
		case a.Failed != nil:
			m.failure = a.Failed
			m.session.Disconnected(a.At)
		case a.Dropped != nil:
			m.log.Warn("lost the relay, and trying again: " + a.Dropped.Error())
			m.state = online.Reconnecting
			m.members = nil
			m.session.Disconnected(a.At)
		default:
			m.receiveEvent(a.At, a.Event)
			m.session.Receive(a.At, a.Event)
		}
	}
}

func (m *membership) receiveEvent(at time.Duration, e protocol.Event) {
	switch e.Type {
	case protocol.Joined:
		m.state = online.Lobby
		m.served = e.Kept
		m.door = e.Door
		m.join.Room = e.Room
		m.join.Create = true
		m.join.Match = false
		m.members = nil
		for _, member := range e.Peers {
			m.add(member)
		}
		m.log.Info("joined a room", "room", e.Room, "peer", e.Peer, "peers", len(m.members))
	case protocol.PeerJoined:
		if e.Name != nil {
			m.add(protocol.Member{Peer: e.Peer, Name: *e.Name, Player: e.Player, Keeper: e.Keeper})
		}
	case protocol.PeerLeft:
		m.remove(e.Peer)
	case protocol.DoorMoved:
		m.door = e.Door
	case protocol.Message:
		m.queueMessage(at, e)
	case protocol.Error:
		m.log.Debug("the relay refused a frame", "code", e.Code, "reason", e.Message)
	}
}

func (m *membership) add(member protocol.Member) {
	if !member.Keeper {
		m.members = append(m.members, member)
		m.names[member.Player] = member.Name
	}
}

func (m *membership) remove(peer protocol.Peer) {
	delete(m.allowances, peer)
	i := m.index(peer)
	if i < 0 {
		return
	}
	if owners := m.session.Seating().Owners; !slices.Contains(owners[:], m.members[i].Player) {
		delete(m.names, m.members[i].Player)
	}
	m.members = slices.Delete(m.members, i, i+1)
}

func (m *membership) index(peer protocol.Peer) int {
	return slices.IndexFunc(m.members, func(p protocol.Member) bool { return p.Peer == peer })
}

// queueMessage keeps a message for the game, unless its sender has used up its allowance.
func (m *membership) queueMessage(at time.Duration, e protocol.Event) {
	data := slices.Concat(e.Bytes, e.Data) // it has one of the two
	a := m.allowances[e.From]
	if a == nil {
		a = newAllowance()
		m.allowances[e.From] = a
	}
	if !a.take(at, len(data)) {
		if !a.warned {
			a.warned = true
			m.log.Warn(fault.New("room-flood", "some of peer %d's messages are too many or too long, and are ignored",
				e.From).
				Fix("send at most %d messages and %d bytes a second", messagesPerSecond, bytesPerSecond).Error())
		}
		return
	}
	msg := online.Message{Peer: uint32(e.From), Channel: e.Channel, Data: data}
	if i := m.index(e.From); i >= 0 {
		msg.Name = m.members[i].Name
	}
	m.messages = append(m.messages, msg)
}

func (m *membership) takeMessages() []online.Message {
	messages := m.messages
	m.messages = nil
	return messages
}

func (m *membership) send(msg online.Message) {
	request := protocol.Request{
		Op:      protocol.OpSend,
		Content: protocol.Content{Channel: msg.Channel, Bytes: append([]byte{}, msg.Data...)},
	}
	if msg.Peer != 0 {
		request.To = new(protocol.Peer(msg.Peer))
	}
	m.request(request)
}

func (m *membership) request(r protocol.Request) {
	if frame, err := protocol.Text(r); err == nil {
		m.conn.Send(frame)
	}
}

func (m *membership) err() error { return cmp.Or(m.failure, m.session.Err()) }

// awaitRoom waits for the first connection.
func (m *membership) awaitRoom(ctx context.Context) error {
	for m.state == online.Connecting && m.failure == nil && m.network.Wait(ctx) {
		m.receive()
	}
	return m.failure
}

// await takes in what arrives until done holds, or the others have had their time to answer.
func (m *membership) await(ctx context.Context, done func() bool) {
	limit := answerTimeout
	if _, simulated := m.network.(*link.Simulation); simulated {
		limit = conductorTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	deadline := m.network.Now() + answerTimeout
	m.receive()
	for !done() && m.network.Now() < deadline && m.network.Wait(ctx) {
		m.receive()
	}
}

// close leaves the room, and gives up the seat unless the game has crashed.
func (m *membership) close() {
	if !m.crashed {
		m.session.Quit()
		m.request(protocol.Request{Op: protocol.OpLeave})
	}
	m.conn.Close()
}
