package relay

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Conductor is a relay on simulated time, for playtests. Time moves a frame when every place has said what it
// does in that frame. The places act in their order, so the same scripts give the same traffic every time.
type Conductor struct {
	relay  *Relay
	places []*place
	now    time.Duration
}

// place is one process of the playtest.
type place struct {
	arrived chan *websocket.Conn
	conn    *websocket.Conn // nil once the process has gone
	client  *client         // nil while it has no connection to the relay
}

// NewConductor returns a conductor of so many places. Quick matching gives its room the name code.
func NewConductor(o Options, places int, code string) *Conductor {
	c := &Conductor{relay: New(o)}
	c.relay.now = func() time.Time { return time.Time{}.Add(c.now) }
	c.relay.newCode = func() string {
		name := code
		for n := 2; c.relay.rooms[name] != nil; n++ {
			name = code + strconv.Itoa(n)
		}
		return name
	}
	for range places {
		c.places = append(c.places, &place{arrived: make(chan *websocket.Conn, 1)})
	}
	return c
}

// ServeHTTP takes the connection of the place that the query names, from 1.
func (c *Conductor) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	n, _ := strconv.Atoi(req.URL.Query().Get("place"))
	if n < 1 || n > len(c.places) {
		http.Error(w, "this relay is a playtest's", http.StatusBadRequest)
		return
	}
	conn, err := websocket.Accept(w, req, &websocket.AcceptOptions{OriginPatterns: c.relay.options.Origins})
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(-1)
	select {
	case c.places[n-1].arrived <- conn:
	default:
		_ = conn.CloseNow() // the place is taken
	}
}

// Run conducts until every place has come and gone, or ctx ends.
func (c *Conductor) Run(ctx context.Context) {
	for _, p := range c.places {
		select {
		case p.conn = <-p.arrived:
		case <-ctx.Done():
			return
		}
	}
	for playing := true; playing; {
		for _, p := range c.places {
			c.hear(ctx, p)
		}
		playing = false
		for _, p := range c.places {
			p.answer(ctx)
			playing = playing || p.conn != nil
		}
	}
}

// hear carries out a place's round.
func (c *Conductor) hear(ctx context.Context, p *place) {
	if p.conn == nil {
		return
	}
	var round protocol.Round
	if wsjson.Read(ctx, p.conn, &round) != nil {
		_ = p.conn.CloseNow()
		p.conn = nil
		p.hangUp()
		return
	}
	c.now = round.Now
	for _, act := range round.Acts {
		switch {
		case act.Dial != nil:
			p.hangUp()
			p.client = newClient(c.relay, "")
			p.client.answer(protocol.OpJoin, p.client.join(*act.Dial, protocol.MaxPeers))
		case act.HangUp:
			p.hangUp()
		case act.Send != nil && p.client != nil:
			p.client.handle(*act.Send)
		}
	}
}

func (p *place) answer(ctx context.Context) {
	var frames []protocol.Frame
	if p.client != nil {
		frames = p.client.queue.Take()
	}
	if p.conn != nil {
		_ = wsjson.Write(ctx, p.conn, frames) // if the place has gone, the next read says so
	}
}

func (p *place) hangUp() {
	if p.client != nil {
		p.client.hangUp()
		p.client.abort()
		p.client = nil
	}
}
