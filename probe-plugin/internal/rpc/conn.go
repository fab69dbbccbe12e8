package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Errors of the connection, as opposed to those of one call.
var (
	ErrForbidden = errors.New("the probe serves only the user who started the game")
	ErrLost      = errors.New("the connection to the game ended")
)

const (
	maxAnswerBytes = 1 << 30
	maxUnanswered  = 1024 // calls that were given up on, and that the server has yet to finish
)

// Conn is a client's end of a connection.
type Conn struct{ client *jrpc2.Client }

// Dial connects to a server.
func Dial(ctx context.Context, url string) (*Conn, error) {
	socket, reply, err := websocket.Dial(ctx, url, nil)
	if reply != nil && reply.StatusCode == http.StatusForbidden {
		return nil, ErrForbidden
	}
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(maxAnswerBytes)
	open, closed := context.WithCancel(context.Background())
	frames := &channel{socket: socket, open: open, closed: closed, asked: make(chan struct{}, maxUnanswered)}
	return &Conn{jrpc2.NewClient(frames, nil)}, nil
}

// Call returns a method's result. Its error is a *protocol.Error, wraps ErrLost, or is the context's;
// a call that is given up on still runs to its end.
func (c *Conn) Call(ctx context.Context, method string, params any) (json.RawMessage, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reply, err := c.client.Call(ctx, method, params)
	if err == nil {
		return json.RawMessage(reply.ResultString()), nil
	}
	if c.client.IsStopped() {
		return nil, fmt.Errorf("%w: %v", ErrLost, err) //nolint:errorlint // jrpc2 calls a closed connection cancelled
	}
	if coded, ok := errors.AsType[*jrpc2.Error](err); ok {
		return nil, &protocol.Error{Code: int(coded.Code), Message: coded.Message}
	}
	return nil, err
}

// Close disconnects.
func (c *Conn) Close() { _ = c.client.Close() } // its error is that of a call, which has reported it

// channel is a WebSocket as jrpc2 wants it. It reads only while an answer is owed, so the last
// answer of a game that then ends, such as that to a quit, is never overtaken by the closing.
type channel struct {
	socket *websocket.Conn
	open   context.Context
	closed context.CancelFunc
	asked  chan struct{} // one for each answer owed
}

func (c *channel) Send(frame []byte) error {
	if len(frame) > MaxFrameBytes {
		return errTooLarge()
	}
	select {
	case c.asked <- struct{}{}:
	default:
		return fmt.Errorf("%w: %d calls are unanswered", ErrLost, maxUnanswered)
	}
	ctx, cancel := context.WithTimeout(c.open, WriteTimeout)
	defer cancel()
	if err := c.socket.Write(ctx, websocket.MessageText, frame); err != nil {
		return fmt.Errorf("%w: %w", ErrLost, err)
	}
	return nil
}

func (c *channel) Recv() ([]byte, error) {
	select {
	case <-c.asked:
	case <-c.open.Done():
	}
	_, frame, err := c.socket.Read(c.open)
	return frame, err
}

func (c *channel) Close() error {
	c.closed()
	return c.socket.CloseNow()
}
