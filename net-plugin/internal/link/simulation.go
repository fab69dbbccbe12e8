package link

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Simulation is the [Network] of a playtest. Each Wait is one frame of simulated time, which every place of the
// playtest takes together, under one conductor.
type Simulation struct {
	conductor *websocket.Conn
	place     int
	frame     time.Duration
	now       time.Duration

	acts    []protocol.Act
	asked   bool // this frame's round has gone, and its answer has yet to come
	answers chan []protocol.Frame
	current *simulatedConn
}

// Simulate takes a place, from 1, at the conductor that has a relay's address. A frame lasts so long.
func Simulate(ctx context.Context, relay string, place int, frame time.Duration) (*Simulation, error) {
	address := Address{Relay: relay}
	if err := address.checkRelay(); err != nil {
		return nil, err
	}
	u := address.url()
	setQuery(u, "place", strconv.Itoa(place))
	conn, response, err := dialSocket(ctx, u, "")
	if err != nil {
		return nil, dialFault(address, response, err)
	}
	conn.SetReadLimit(-1)
	s := &Simulation{conductor: conn, place: place, frame: frame, answers: make(chan []protocol.Frame, 1)}
	go func() {
		defer close(s.answers)
		for {
			var frames []protocol.Frame
			if wsjson.Read(context.Background(), conn, &frames) != nil {
				return
			}
			s.answers <- frames
		}
	}()
	return s, nil
}

// Now implements [Network].
func (s *Simulation) Now() time.Duration { return s.now }

// Connect implements [Network].
func (s *Simulation) Connect(o Options) Conn {
	s.current = &simulatedConn{network: s, options: o, random: rand.New(rand.NewPCG(o.Seed, uint64(s.place)))}
	return s.current
}

// Wait implements [Network]. After false, the next call goes on with the same frame.
func (s *Simulation) Wait(ctx context.Context) bool {
	s.sendRound()
	select {
	case frames, conducted := <-s.answers:
		s.asked = false
		s.now += s.frame
		if s.current != nil {
			s.current.receive(frames, conducted)
		}
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *Simulation) sendRound() {
	if s.asked {
		return
	}
	if s.current != nil {
		s.current.act()
	}
	_ = wsjson.Write(context.Background(), s.conductor, protocol.Round{Now: s.now, Acts: s.acts}) // the reader says
	s.acts = nil
	s.asked = true
}

// Close gives the conductor what is left to do, and leaves the playtest.
func (s *Simulation) Close() {
	s.sendRound()
	_ = s.conductor.Close(websocket.StatusNormalClosure, "")
}

// simulatedConn is the [Conn] of a simulation.
type simulatedConn struct {
	network *Simulation
	options Options
	random  *rand.Rand
	// jitter is drawn once a frame, so that one message more or less leaves the delays of all others alone.
	jitter time.Duration

	dialled  bool
	joined   bool
	notUntil time.Duration // the end of an outage
	held     []heldFrame
	arrivals []Arrival
}

// heldFrame waits for the link's delay to pass.
type heldFrame struct {
	protocol.Frame
	until time.Duration
}

func (c *simulatedConn) do(act protocol.Act) { c.network.acts = append(c.network.acts, act) }

func (c *simulatedConn) put(a Arrival) {
	a.At = c.network.now
	c.arrivals = append(c.arrivals, a)
}

// act does what is due in this frame.
func (c *simulatedConn) act() {
	now := c.network.now
	c.jitter = time.Duration(c.random.Int64N(int64(c.options.Jitter) + 1))
	if !c.dialled && now >= c.notUntil {
		c.dialled = true
		c.do(protocol.Act{Dial: new(c.options.entry())})
	}
	for len(c.held) > 0 && c.held[0].until <= now {
		c.do(protocol.Act{Send: &c.held[0].Frame})
		c.held = c.held[1:]
	}
}

func (c *simulatedConn) receive(frames []protocol.Frame, conducted bool) {
	if !conducted {
		c.put(Arrival{Failed: fault.New("room-lost", "the playtest's relay has gone")})
	}
	for _, f := range frames {
		switch e, err := protocol.ParseEvent(f); {
		case err != nil:
			c.put(Arrival{Failed: err})
		case !c.joined && e.Type != protocol.Joined:
			c.put(Arrival{Failed: refusal(c.options.Address, e)})
		default:
			if e.Type == protocol.Joined {
				c.joined = true
				c.options.returnTo(e.Room)
			}
			c.put(Arrival{Event: e})
		}
	}
}

func (c *simulatedConn) Send(f protocol.Frame) {
	if c.joined {
		c.held = append(c.held, heldFrame{f, c.network.now + c.options.Delay + c.jitter})
	}
}

func (c *simulatedConn) Take() []Arrival {
	arrivals := c.arrivals
	c.arrivals = nil
	return arrivals
}

func (c *simulatedConn) Ping() time.Duration { return c.options.Delay + c.options.Jitter/2 }

func (c *simulatedConn) Cut(outage time.Duration) {
	c.do(protocol.Act{HangUp: true})
	c.held = nil
	c.dialled = false
	c.joined = false
	c.notUntil = c.network.now + outage
	c.put(Arrival{Dropped: errors.New("the connection broke")})
}

func (c *simulatedConn) Close() {
	for _, f := range c.held {
		c.do(protocol.Act{Send: &f.Frame})
	}
	c.do(protocol.Act{HangUp: true})
	c.network.current = nil
}
