package relay

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// createdIDLength gives the rooms that create makes 50 bits: not to be guessed.
const createdIDLength = 10

// refusal is why a request was not carried out. The connection goes on.
type refusal struct {
	code    protocol.Code
	message string
}

func refuse(code protocol.Code, format string, args ...any) *refusal {
	return &refusal{code, fmt.Sprintf(format, args...)}
}

func (c *client) answer(op protocol.Op, r *refusal) {
	if r != nil {
		c.relay.counts.refusals.Add(1)
		op := op[:min(len(op), protocol.MaxName)]
		c.push(encode(protocol.Event{Type: protocol.Error, Op: &op, Code: r.code, Message: r.message}))
	}
}

func (c *client) handle(frame protocol.Frame) {
	if frame.Type == websocket.MessageBinary {
		c.answer(c.sendBinary(frame))
		return
	}
	var req protocol.Request
	if err := json.Unmarshal(frame.Data, &req); err != nil {
		c.answer(req.Op, refuse(protocol.Invalid, "not a request: %.200v", err))
		return
	}
	c.answer(req.Op, c.do(req))
}

func (c *client) do(req protocol.Request) *refusal {
	switch req.Op {
	case protocol.OpCreate:
		capacity := protocol.MaxPeers
		if req.Capacity != nil {
			capacity = *req.Capacity
		}
		return c.join(protocol.Entry{Room: rand.Text()[:createdIDLength], Name: req.Name}, capacity)
	case protocol.OpJoin:
		return c.join(protocol.Entry{Room: req.Room, Name: req.Name}, protocol.MaxPeers)
	case protocol.OpLeave:
		return c.leave()
	case protocol.OpSend:
		return c.send(req)
	case protocol.OpLock:
		return c.lock(req.Locked)
	}
	return refuse(protocol.Invalid, "op is create, join, leave, send or lock")
}

func (c *client) join(e protocol.Entry, capacity int) (r *refusal) {
	player, proven := e.Player()
	switch {
	case c.room != nil:
		return refuse(protocol.Invalid, "already in room %s: leave it first", c.room.id)
	case !protocol.ValidRoom(e.Room) && (e.Room != "" || e.Listing == ""):
		return refuse(protocol.Invalid, "a room's name is %s", protocol.RoomRule)
	case len(e.Name) > protocol.MaxName || len(e.Listing) > protocol.MaxName:
		return refuse(protocol.Invalid, "a name has at most %d bytes", protocol.MaxName)
	case capacity < 1 || capacity > protocol.MaxPeers:
		return refuse(protocol.Invalid, "capacity is 1 to %d", protocol.MaxPeers)
	case e.Listing != "" && (e.Size < 1 || e.Size > protocol.MaxPeers):
		return refuse(protocol.Invalid, "a listed room's size is 1 to %d", protocol.MaxPeers)
	case !proven:
		return refuse(protocol.Invalid, "the proof is not for this room")
	}
	m := member{protocol.Member{Name: e.Name, Player: player, Keeper: c.keeper}, c}
	c.room, c.peer, r = c.relay.enter(m, e, capacity)
	return r
}

func (c *client) lock(locked bool) *refusal {
	if c.room == nil {
		return notInRoom
	}
	admitted, r := c.room.lock(c.peer, locked)
	if keepers := c.relay.options.Keepers; r == nil && keepers != nil {
		keepers.KeepLock(c.room.id, admitted)
	}
	return r
}

var notInRoom = refuse(protocol.Offline, "not in a room: join or create one first")

func (c *client) leave() *refusal {
	if c.room == nil {
		return notInRoom
	}
	c.relay.exit(c.room, c.peer, false)
	c.room = nil
	c.push(encode(protocol.Event{Type: protocol.Left}))
	return nil
}

func (c *client) send(req protocol.Request) *refusal {
	to := protocol.Others
	switch size := len(req.Data) + len(req.Bytes); {
	case c.room == nil:
		return notInRoom
	case (req.Data == nil) == (req.Bytes == nil):
		return refuse(protocol.Invalid, "a message has either data or bytes")
	case len(req.Channel) > protocol.MaxName:
		return refuse(protocol.Invalid, "a channel's name has at most %d bytes", protocol.MaxName)
	case size > req.Limit():
		return refuse(protocol.Invalid, "the message has %d bytes; the limit is %d", size, req.Limit())
	case req.To != nil && (*req.To == protocol.Others || *req.To == protocol.Everyone):
		return refuse(protocol.NotFound, "room %s has no peer %d", c.room.id, *req.To)
	case req.To != nil:
		to = *req.To
	}
	message := protocol.Event{Type: protocol.Message, From: c.peer, Content: req.Content}
	return c.room.forward(c.peer, to, encode(message))
}

func (c *client) sendBinary(frame protocol.Frame) (protocol.Op, *refusal) {
	to, _, err := frame.Unpack()
	switch {
	case errors.Is(err, protocol.ErrVersion):
		return protocol.OpVersion, refuse(protocol.Invalid, "%v", err)
	case err != nil:
		return protocol.OpSend, refuse(protocol.Invalid, "%v", err)
	case c.room == nil:
		return protocol.OpSend, notInRoom
	}
	if c.untrusted() { // one who told different peers different things would split the match
		to = protocol.Everyone
	}
	frame.Readdress(c.peer)
	return protocol.OpSend, c.room.forward(c.peer, to, frame)
}
