// Package relay is the server that peers meet on. It knows rooms and bytes, and
// nothing of games.
//
// It promises one thing beyond delivery: everyone in a room sees its joins,
// leaves and messages in the same order. Sessions are built on that.
package relay

import (
	"cmp"
	"context"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Defaults of [Options].
const (
	DefaultRooms       = 1000
	DefaultConnections = 8000
	DefaultQueue       = 48 << 20
	DefaultTimeout     = 10 * time.Second
)

// localOrigins are the pages that a browser's own machine serves, as `ogkernel --web` does.
var localOrigins = []string{"127.0.0.1:*", "localhost:*"}

// Options configure a relay. Zero means the default.
type Options struct {
	Token       string        // that peers must present; none when empty
	Origins     []string      // host patterns of web pages that may connect; by default, the player's own machine
	Rooms       int           // the most at once
	Connections int           // the most at once
	MessageRate int           // a second from one peer; two seconds' worth may come at once
	ByteRate    int           // likewise
	Queue       int           // bytes that may wait for one peer
	Timeout     time.Duration // for a ping's answer
	Log         hclog.Logger
	Keepers     Keepers // makes the relay a dedicated server's
}

// Relay is an [http.Handler] that serves rooms, its health at /healthz and its metrics at /metrics.
type Relay struct {
	options Options
	serving sync.WaitGroup
	counts  counts
	now     func() time.Time
	newCode func() string

	mu      sync.Mutex // before any room's
	rooms   map[string]*room
	clients map[*client]struct{}
	closing bool
}

// New returns a relay with no rooms.
func New(o Options) *Relay {
	o.Rooms = cmp.Or(o.Rooms, DefaultRooms)
	o.Connections = cmp.Or(o.Connections, DefaultConnections)
	o.MessageRate = cmp.Or(o.MessageRate, protocol.MessageRate)
	o.ByteRate = cmp.Or(o.ByteRate, protocol.ByteRate)
	o.Queue = cmp.Or(o.Queue, DefaultQueue)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.Log = cmp.Or(o.Log, hclog.NewNullLogger())
	if len(o.Origins) == 0 {
		o.Origins = localOrigins
	}
	return &Relay{
		options: o,
		now:     time.Now,
		newCode: protocol.NewCode,
		rooms:   map[string]*room{},
		clients: map[*client]struct{}{},
	}
}

// Health is the body of /healthz.
type Health struct {
	OK          bool `json:"ok"` // false once the relay is shutting down
	Rooms       int  `json:"rooms"`
	Connections int  `json:"connections"`
}

// Health reports the relay's load.
func (r *Relay) Health() Health {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Health{OK: !r.closing, Rooms: len(r.rooms), Connections: len(r.clients)}
}

// ServeHTTP serves one peer until it goes, or answers a health check.
func (r *Relay) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	name := strings.TrimPrefix(req.URL.Path, "/")
	switch upgrade := req.Header.Get("Upgrade") != ""; {
	case !upgrade && (name == "healthz" || name == "health"):
		r.serveHealth(w)
	case !upgrade && name != "metrics":
		http.Error(w, "this is an ogkernel relay: connect a WebSocket to /ROOM, or get /healthz",
			http.StatusUpgradeRequired)
	case !presents(req, r.options.Token):
		http.Error(w, "this relay needs its token", http.StatusUnauthorized)
	case !upgrade:
		r.serveMetrics(w)
	case name != "" && !protocol.ValidRoom(name):
		http.Error(w, "a room's name is "+protocol.RoomRule, http.StatusBadRequest)
	default:
		r.servePeer(w, req, newClient(r, req.RemoteAddr))
	}
}

func (r *Relay) serveHealth(w http.ResponseWriter) {
	health := r.Health()
	w.Header().Set("Content-Type", "application/json")
	if !health.OK {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(health) // nobody is left to tell
}

// presents reports whether a request has a token, unless that is empty.
func presents(req *http.Request, token string) bool {
	given := cmp.Or(strings.TrimPrefix(req.Header.Get("Authorization"), "Bearer "), req.URL.Query().Get("token"))
	return token == "" || subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}

func (r *Relay) servePeer(w http.ResponseWriter, req *http.Request, c *client) {
	defer c.abort()
	if err := r.admit(c); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	defer r.forget(c)
	out := &cork{ResponseWriter: w}
	conn, err := websocket.Accept(out, req, &websocket.AcceptOptions{OriginPatterns: r.options.Origins})
	if err != nil {
		return // Accept has answered
	}
	entry := protocol.ParseEntry(strings.TrimPrefix(req.URL.Path, "/"), req.URL.Query())
	if entry.Room != "" || entry.Listing != "" {
		c.answer(protocol.OpJoin, c.join(entry, protocol.MaxPeers))
	}
	c.serve(conn, out)
}

func (r *Relay) admit(c *client) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.closing:
		return errShuttingDown
	case len(r.clients) >= r.options.Connections && !c.keeper:
		return fmt.Errorf("the relay has its limit of %d connections", r.options.Connections)
	}
	r.clients[c] = struct{}{}
	r.serving.Add(1)
	return nil
}

func (r *Relay) forget(c *client) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.clients, c)
	r.serving.Done()
}

// Shutdown tells every peer that the relay is going and closes their
// connections, abruptly if ctx ends first. New peers are refused from now on.
func (r *Relay) Shutdown(ctx context.Context) {
	r.mu.Lock()
	r.closing = true
	for c := range r.clients {
		c.dismiss(errShuttingDown.Error())
		defer context.AfterFunc(ctx, c.abort)()
	}
	r.mu.Unlock()
	r.serving.Wait()
}
