package relay

import (
	"bufio"
	"net"
	"net/http"
	"sync"
)

// corkSize is how much is gathered before it is written anyway.
const corkSize = 16 << 10

// cork gathers the frames that are waiting for one peer into one write. System
// calls are most of a relay's work, so the busier it is the less each frame costs.
// It gets under the WebSocket library by being the response that is hijacked.
type cork struct {
	http.ResponseWriter

	mu       sync.Mutex // pings and pongs come from other goroutines
	socket   net.Conn
	held     bool
	gathered []byte
}

// Hijack implements [http.Hijacker].
func (c *cork) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	socket, buffers, err := http.NewResponseController(c.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	c.socket = socket
	buffers.Writer.Reset(corked{c})
	return socket, buffers, nil
}

// hold gathers what is written from now on; with false, the next write takes it all along.
func (c *cork) hold(held bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = held
}

// corked is the socket's side of a cork.
type corked struct{ *cork }

func (c corked) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.held && len(c.gathered) == 0 {
		return c.socket.Write(p)
	}
	c.gathered = append(c.gathered, p...)
	if c.held && len(c.gathered) < corkSize {
		return len(p), nil
	}
	_, err := c.socket.Write(c.gathered)
	c.gathered = c.gathered[:0]
	return len(p), err
}
