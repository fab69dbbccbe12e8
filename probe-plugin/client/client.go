// Package client drives a game through its probe, from a Go test or tool.
//
//	game, err := client.Start(ctx, client.Options{Setup: []string{"level:1"}})
//	if err != nil {
//		return err
//	}
//	defer game.Close()
//	if err := game.Hold(ctx, "right", client.Seconds(1)); err != nil {
//		return err
//	}
//	return game.WaitFor(ctx, client.Seconds(5), func(s *client.State) bool {
//		return s.Number("facts.coins") >= 1
//	})
//
// Budgets are simulated time, so a slow machine makes a test slower but never
// makes it fail. A failure is an *Error with a code and, for waits and
// expectations, the evidence of what the game was doing.
//
// Call may be used from several goroutines; the other methods from one at a time.
// A call whose context is cancelled still runs to its end in the game.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Client is a connection to one game.
type Client struct {
	// Hello is what the probe said of itself when the client connected.
	Hello protocol.Hello
	// URL is the probe's address.
	URL string
	// Events checks what has happened in the game since the fence.
	Events Events

	process *launch.Process // nil when attached
	fence   mark
	rates   rates

	mu   sync.Mutex // keeps a call together with the "why" that explains it
	conn *rpc.Conn
}

// mark is a moment of a test.
type mark struct {
	tick, eventSeq uint64
	wall           time.Time
}

// params are a call's params by name.
type params map[string]any

// Attach connects to a game that is already running, and leaves it running on Close.
func Attach(ctx context.Context, url string) (*Client, error) {
	conn, err := rpc.Dial(ctx, url)
	if errors.Is(err, rpc.ErrForbidden) {
		return nil, &Error{Code: Refused, Message: err.Error(), cause: err}
	}
	if err != nil {
		message := fmt.Sprintf("no probe answers at %s; start the game with --port", url)
		return nil, &Error{Code: ConnectionFailed, Message: message, cause: err}
	}
	c := &Client{URL: url, conn: conn}
	c.Events.client = c
	err = c.Call(ctx, "hello", nil, &c.Hello)
	if err == nil && !c.published() {
		err = c.Events.Fence(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

// published reports whether the game is a build for players, which has few members.
func (c *Client) published() bool { return c.Hello.Build == "publish" }

// Close disconnects, and ends the game if Start started it.
func (c *Client) Close() {
	c.conn.Close()
	if c.process != nil {
		c.process.Stop()
	}
}

// Call calls any member of the probe and decodes its result, unless that is
// nil. A malformed or failed call is a *protocol.Error; a refusal is not an
// error, but a false or null result.
func (c *Client) Call(ctx context.Context, member string, params, result any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	raw, err := c.exchange(ctx, member, params)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

// Do is Call, except that a refusal is an *Error that says why.
func (c *Client) Do(ctx context.Context, member string, params, result any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	raw, err := c.exchange(ctx, member, params)
	if err != nil {
		return err
	}
	if text := string(raw); text == "false" || text == "null" {
		if err := c.why(ctx, member); err != nil {
			return err
		}
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(raw, result)
}

func (c *Client) exchange(ctx context.Context, member string, params any) (json.RawMessage, error) {
	result, err := c.conn.Call(ctx, member, params)
	if errors.Is(err, rpc.ErrLost) {
		return nil, c.lost(ctx, err)
	}
	return result, err
}

// lost explains a broken connection, with the game's last words if it was ours.
func (c *Client) lost(ctx context.Context, cause error) error {
	message := cause.Error()
	if c.process != nil {
		select {
		case <-c.process.Done():
			message = c.process.Failure().Error()
		case <-ctx.Done():
		case <-time.After(5 * time.Second):
		}
	}
	return &Error{Code: ConnectionFailed, Message: message, cause: errors.Join(cause, ctx.Err())}
}
