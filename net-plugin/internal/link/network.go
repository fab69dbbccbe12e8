package link

import (
	"context"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Network is a clock and a way to relays: the real ones, or a [Simulation]. One goroutine at a time uses it.
type Network interface {
	// Now is the time since some fixed moment.
	Now() time.Duration
	// Connect starts to connect, and returns at once.
	Connect(o Options) Conn
	// Wait returns when something may have arrived, or with false when ctx ends first.
	Wait(ctx context.Context) bool
}

// Conn is a connection to one room that outlasts drops.
type Conn interface {
	// Send queues a frame on the present connection, with which it may be lost.
	Send(f protocol.Frame)
	// Take returns what has arrived since it was last called.
	Take() []Arrival
	// Ping is the latest round trip to the relay, or 0 if it is not known.
	Ping() time.Duration
	// Cut breaks the connection as a fault would, and makes no other for a time.
	Cut(outage time.Duration)
	// Close sends what is queued, and hangs up. It does not wait.
	Close()
}

// Arrival is an event, or else the news that the connection has dropped or has failed for good.
type Arrival struct {
	At              time.Duration
	Event           protocol.Event
	Dropped, Failed error
}

// closeTimeout is how long a connection that is closed may take to send what is queued.
const closeTimeout = 2 * time.Second

// Internet is the real [Network].
type Internet struct {
	began   time.Time
	arrived chan struct{}
	closing sync.WaitGroup
}

// NewInternet returns the real network, with a clock that starts now.
func NewInternet() *Internet { return &Internet{began: time.Now(), arrived: make(chan struct{}, 1)} }

// Now implements [Network].
func (n *Internet) Now() time.Duration { return time.Since(n.began) }

// Connect implements [Network].
func (n *Internet) Connect(o Options) Conn {
	box := &inbox{network: n}
	box.Link = Open(o, box)
	return box
}

// Wait implements [Network].
func (n *Internet) Wait(ctx context.Context) bool {
	select {
	case <-n.arrived:
		return true
	case <-ctx.Done():
		return false
	}
}

// Close waits for the connections that have been closed to send their last frames.
func (n *Internet) Close() { n.closing.Wait() }

// inbox is a link, and what it has heard that has not been taken.
type inbox struct {
	*Link
	network *Internet

	mu       sync.Mutex
	arrivals []Arrival
}

func (b *inbox) Receive(e protocol.Event) { b.put(Arrival{Event: e}) }
func (b *inbox) Dropped(why error)        { b.put(Arrival{Dropped: why}) }
func (b *inbox) Failed(why error)         { b.put(Arrival{Failed: why}) }

func (b *inbox) put(a Arrival) {
	a.At = b.network.Now()
	b.mu.Lock()
	b.arrivals = append(b.arrivals, a)
	b.mu.Unlock()
	select {
	case b.network.arrived <- struct{}{}:
	default:
	}
}

func (b *inbox) Take() []Arrival {
	b.mu.Lock()
	defer b.mu.Unlock()
	arrivals := b.arrivals
	b.arrivals = nil
	return arrivals
}

func (b *inbox) Close() {
	b.network.closing.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
		defer cancel()
		b.Link.Close(ctx)
	})
}
