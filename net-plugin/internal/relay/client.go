package relay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

var errShuttingDown = errors.New("the relay is shutting down")

// client is one connection: a reader that acts on its frames and a writer that
// drains its queue, so that no peer ever waits for another's socket.
type client struct {
	relay   *Relay
	address string
	keeper  bool
	queue   *protocol.Queue[protocol.Frame]
	life    context.Context
	abort   context.CancelFunc // closes the socket without a word

	// The reader's alone.
	messages, bytes *rate.Limiter
	room            *room
	peer            protocol.Peer
}

func newClient(r *Relay, address string) *client {
	o := r.options
	c := &client{
		relay:    r,
		address:  address,
		queue:    protocol.NewQueue[protocol.Frame](o.Queue),
		messages: rate.NewLimiter(rate.Limit(o.MessageRate), 2*o.MessageRate),
		bytes:    rate.NewLimiter(rate.Limit(o.ByteRate), 2*o.ByteRate),
	}
	c.life, c.abort = context.WithCancel(context.Background())
	return c
}

// untrusted reports whether the client is a player of a dedicated server.
func (c *client) untrusted() bool { return c.relay.options.Keepers != nil && !c.keeper }

func (c *client) serve(conn *websocket.Conn, out *cork) {
	conn.SetReadLimit(protocol.MaxFrame)
	if c.untrusted() {
		conn.SetReadLimit(protocol.MaxPlayerFrame)
	}
	// Reads and writes take no context of their own, which would cost a timer each.
	context.AfterFunc(c.life, func() { _ = conn.CloseNow() })
	protocol.KeepAlive(c.life, conn, c.relay.options.Timeout, func(time.Duration) {})
	go func() {
		defer c.abort()
		err := c.queue.Drain(func(f protocol.Frame, more bool) error {
			out.hold(more)
			return f.Write(context.Background(), conn)
		})
		if err == nil {
			_ = conn.Close(websocket.StatusGoingAway, "")
		}
	}()

	err := c.read(conn)
	c.hangUp()
	if flood, ok := errors.AsType[floodError](err); ok {
		c.noteDropped(flood.Error())
		c.dismiss(flood.Error())
		time.AfterFunc(c.relay.options.Timeout, c.abort)
		<-c.life.Done()
	}
	c.queue.Close()
}

// hangUp takes a client whose connection has ended out of its room.
func (c *client) hangUp() {
	if c.room != nil {
		c.relay.exit(c.room, c.peer, true)
		c.room = nil
	}
}

func (c *client) noteDropped(reason string) {
	c.relay.counts.drops.Add(1)
	c.relay.options.Log.Warn("dropped a peer", "address", c.address, "reason", reason)
}

// floodError is a peer's passing a rate limit.
type floodError struct {
	limit int
	unit  string
}

func (e floodError) Error() string {
	return fmt.Sprintf("sent more than the relay's limit of %d %s a second", e.limit, e.unit)
}

func (c *client) read(conn *websocket.Conn) error {
	for {
		frame, err := protocol.Read(context.Background(), conn)
		switch now := time.Now(); {
		case err != nil:
			return err
		case c.keeper:
		case !c.messages.AllowN(now, 1):
			return floodError{c.relay.options.MessageRate, "messages"}
		case !c.bytes.AllowN(now, len(frame.Data)):
			return floodError{c.relay.options.ByteRate, "bytes"}
		}
		c.relay.counts.messages.Add(1)
		c.relay.counts.bytes.Add(uint64(len(frame.Data)))
		c.handle(frame)
	}
}

// push queues a frame, and drops a peer that has fallen too far behind.
func (c *client) push(f protocol.Frame) {
	if !c.queue.Push(f) {
		c.noteDropped("it reads too slowly")
		c.abort()
	}
}

// dismiss says why the connection is ending, and ends it once that is written.
func (c *client) dismiss(reason string) { c.dismissWith("", reason) }

func (c *client) dismissWith(code protocol.Code, reason string) {
	c.push(encode(protocol.Event{Type: protocol.Left, Code: code, Reason: reason}))
	c.queue.Close()
}
