package link

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	dialTimeout = 4 * time.Second
	pingTimeout = 10 * time.Second
	maxQueued   = 16 * protocol.MaxEngineMessage // a snapshot for everyone
)

// connection is one WebSocket, from the relay's "joined" to its end.
type connection struct {
	conn    *websocket.Conn
	options Options
	joined  protocol.Event
	queue   *protocol.Queue[stamped]
}

type stamped struct {
	protocol.Frame
	at time.Time
}

func dial(ctx context.Context, o Options) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	u := o.Address.url()
	query := u.Query()
	o.entry().AddTo(query)
	u.RawQuery = query.Encode()
	conn, response, err := dialSocket(ctx, u, o.Token)
	if err != nil {
		return nil, dialFault(o.Address, response, err)
	}
	conn.SetReadLimit(protocol.MaxFrame)
	c := &connection{conn: conn, options: o, queue: protocol.NewQueue[stamped](maxQueued)}
	c.joined, err = c.read(ctx)
	switch {
	case err != nil:
		err = dialFault(o.Address, nil, err)
	case c.joined.Type != protocol.Joined:
		err = refusal(o.Address, c.joined)
	default:
		return c, nil
	}
	c.abort()
	return nil, err
}

// refusal words what a relay has answered in place of letting a peer in.
func refusal(a Address, e protocol.Event) error {
	switch e.Code {
	case protocol.NotFound:
		return fault.New(online.CodeNoRoom, "no such room: %s", a.Room).Fix("check the code with whoever made the room")
	case protocol.Locked:
		return fault.New(online.CodeLocked, "room %s is locked", a.Room).Fix("ask its host to unlock it")
	}
	return fault.New("room-refused", "the relay refused %s: %s%s", a, e.Message, e.Reason).
		Fix("choose another room, or try later")
}

func setQuery(u *url.URL, key, value string) {
	query := u.Query()
	query.Set(key, value)
	u.RawQuery = query.Encode()
}

func dialFault(a Address, response *http.Response, err error) error {
	switch {
	case response == nil || response.StatusCode == http.StatusSwitchingProtocols:
		if inner, ok := errors.AsType[*url.Error](err); ok {
			err = inner.Err // without the URL, which may hold a token
		}
		return fault.New("room-unreachable", "cannot reach the relay at %s: %w", a, err).
			Fix("start one with `ogkernel relay`, and check the address")
	case response.StatusCode == http.StatusUnauthorized:
		return fault.New("room-token", "the relay at %s wants another token", a).
			Fix("set plugins.net.config.token, or OG_RELAY_TOKEN")
	}
	body, _ := io.ReadAll(response.Body) // the library keeps only its start
	reason := strings.TrimSpace(string(body))
	return fault.New("room-refused", "the relay refused %s: %s: %.200s", a, response.Status, reason).
		Fix("check the address, or try later")
}

func (c *connection) read(ctx context.Context) (protocol.Event, error) {
	frame, err := protocol.Read(ctx, c.conn)
	if err != nil {
		return protocol.Event{}, err
	}
	return protocol.ParseEvent(frame)
}

// serve passes events on until the connection ends, and returns why it did. When
// ctx ends, it first sends what is queued.
func (c *connection) serve(ctx context.Context, receive func(protocol.Event), measured func(time.Duration)) error {
	defer c.abort()
	defer c.queue.Close()
	defer context.AfterFunc(ctx, c.queue.Close)()
	protocol.KeepAlive(ctx, c.conn, pingTimeout, measured)
	go func() {
		defer c.abort()
		if c.queue.Drain(c.writer()) == nil {
			_ = c.conn.Close(websocket.StatusNormalClosure, "")
		}
	}()
	receive(c.joined)
	for {
		e, err := c.read(context.Background())
		switch {
		case errors.Is(err, protocol.ErrVersion):
			return c.incompatible(err.Error())
		case e.Type == protocol.Error && e.Op != nil && *e.Op == protocol.OpVersion:
			return c.incompatible(e.Message)
		case err != nil:
			return errors.New("the connection broke")
		case e.Type == protocol.Left && e.Code == protocol.Replaced:
			return fault.New(codeReplaced, "%s", e.Reason).Fix("play in one window, or as another player")
		case e.Type == protocol.Left:
			return errors.New(e.Reason)
		}
		receive(e)
	}
}

const (
	codeVersion  = "room-version"
	codeReplaced = "room-replaced"
)

func (c *connection) incompatible(detail string) error {
	return fault.New(codeVersion, "the relay at %s speaks another protocol: %.200s", c.options.Address, detail).
		Fix("run the relay and the game on the same release of ogkernel")
}

// writer returns the function that sends a frame when its time has come. Its
// pace, a little under a relay's limits, is also what slows an unpaced run.
func (c *connection) writer() func(stamped, bool) error {
	var (
		o        = c.options
		random   = rand.New(rand.NewPCG(o.Seed, uint64(c.joined.Peer)))
		messages = rate.NewLimiter(protocol.MessageRate*0.9, protocol.MessageRate)
		bytes    = rate.NewLimiter(protocol.ByteRate*0.9, protocol.MaxFrame)
	)
	return func(f stamped, _ bool) error {
		now := time.Now()
		due := f.at.Add(o.Delay + time.Duration(random.Int64N(int64(o.Jitter)+1)))
		messageWait := messages.ReserveN(now, 1).DelayFrom(now)
		byteWait := bytes.ReserveN(now, f.Size()).DelayFrom(now)
		time.Sleep(max(due.Sub(now), messageWait, byteWait))
		return f.Write(context.Background(), c.conn)
	}
}

func (c *connection) send(f protocol.Frame) {
	if !c.queue.Push(stamped{f, time.Now()}) {
		go c.abort()
	}
}

func (c *connection) abort() { _ = c.conn.CloseNow() }
