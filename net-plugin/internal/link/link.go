// Package link is a peer's connection to one room of a relay. It makes the
// connection again when it drops, keeps under the relay's limits, and can
// pretend to be slow.
package link

import (
	"context"
	"crypto/ed25519"
	"errors"
	"sync/atomic"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = time.Second
)

// Options say where a link goes and how it behaves.
type Options struct {
	Address   Address
	Token     string
	Entry     protocol.Entry     // but for its room and its proof
	Key       ed25519.PrivateKey // the player's, if there is one
	Reconnect time.Duration      // how long to keep trying after a drop
	Resumed   bool               // the first connection follows a drop too
	// Every frame that is sent waits Delay, and up to Jitter more, keeping its order.
	Delay, Jitter time.Duration
	Seed          uint64 // of the jitter
}

func (o Options) entry() protocol.Entry {
	e := o.Entry
	e.Room = o.Address.Room
	if o.Key != nil {
		e.Sign(o.Key)
	}
	return e
}

// returnTo has later connections go to the room that was entered, and make it again if the relay has lost it.
func (o *Options) returnTo(room string) {
	o.Address.Room = room
	o.Entry.Mode = protocol.JoinOrCreate
}

// Handler hears a link. Its methods are called one at a time.
type Handler interface {
	// Receive takes an event. Each connection's first is [protocol.Joined].
	Receive(protocol.Event)
	// Dropped says that the connection is gone, and that the link is making another.
	Dropped(why error)
	// Failed says that the link has given up. Nothing follows.
	Failed(why error)
}

// Link is a connection that outlasts drops.
type Link struct {
	options Options
	current atomic.Pointer[connection]
	ping    atomic.Int64
	outage  atomic.Int64 // that the next drop is to last, at least
	stop    context.CancelFunc
	done    chan struct{}
}

// Open starts to connect, and returns at once.
func Open(options Options, h Handler) *Link {
	ctx, stop := context.WithCancel(context.Background())
	l := &Link{options: options, stop: stop, done: make(chan struct{})}
	go func() {
		defer close(l.done)
		if err := l.run(ctx, h); ctx.Err() == nil {
			h.Failed(err)
		}
	}()
	return l
}

func (l *Link) run(ctx context.Context, h Handler) error {
	var lost error
	if l.options.Resumed {
		lost = errors.New("the plugin was restarted")
	}
	for {
		c, err := l.connect(ctx, lost)
		if err != nil {
			return err
		}
		l.options.returnTo(c.joined.Room)
		l.current.Store(c)
		lost = c.serve(ctx, h.Receive, func(roundTrip time.Duration) {
			l.ping.Store(int64(roundTrip + l.options.Delay + l.options.Jitter/2))
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if code := fault.Code(lost); code == codeVersion || code == codeReplaced { // connecting again would not help
			return lost
		}
		h.Dropped(lost)
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(l.outage.Swap(0))):
		}
	}
}

// connect tries once, or until Reconnect has passed if a connection was lost.
func (l *Link) connect(ctx context.Context, lost error) (*connection, error) {
	if lost == nil {
		return dial(ctx, l.options)
	}
	ctx, cancel := context.WithTimeout(ctx, l.options.Reconnect)
	defer cancel()
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		select {
		case <-ctx.Done():
			return nil, fault.New("room-lost", "lost the relay at %s (%w), and could not get back within %v",
				l.options.Address, lost, l.options.Reconnect).
				Fix("check that the relay is running and can be reached, then join again")
		case <-time.After(pause):
		}
		if c, err := dial(ctx, l.options); err == nil {
			return c, nil
		}
	}
}

// Send queues a frame on the present connection, with which it may be lost.
func (l *Link) Send(f protocol.Frame) {
	if c := l.current.Load(); c != nil {
		c.send(f)
	}
}

// Cut breaks the present connection as a fault would, and makes no other for a time.
func (l *Link) Cut(outage time.Duration) {
	if c := l.current.Load(); c != nil {
		l.outage.Store(int64(outage))
		c.abort()
	}
}

// Ping is the latest round trip to the relay, or 0 before the first.
func (l *Link) Ping() time.Duration { return time.Duration(l.ping.Load()) }

// Close sends what is queued, unless ctx ends first, and hangs up. It waits for
// the handler, which must therefore not call it.
func (l *Link) Close(ctx context.Context) {
	l.stop()
	if c := l.current.Load(); c != nil {
		defer context.AfterFunc(ctx, c.abort)()
	}
	<-l.done
}
