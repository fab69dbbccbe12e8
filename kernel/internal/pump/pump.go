// Package pump gives the loop a goroutine and the clock. Whatever else wants the world asks
// that goroutine, and is answered between two of the loop's turns.
package pump

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
)

// request reports whether it is done with.
type request func() bool

// Pump drives a loop. Run, Linger, Serve and While are for the loop's goroutine, and the rest for any.
type Pump struct {
	loop   *loop.Loop
	wake   chan struct{}
	closed chan struct{}
	timer  *time.Timer

	mu      sync.Mutex
	arrived []request
	waiting []request // the loop's goroutine has these to itself
}

// New returns the pump of a loop.
func New(l *loop.Loop) *Pump {
	return &Pump{loop: l, wake: make(chan struct{}, 1), closed: make(chan struct{}), timer: time.NewTimer(0)}
}

// Run pumps until the run ends, or ctx does. It returns the time from the first tick's grant to the last one's end.
func (p *Pump) Run(ctx context.Context) (advancing time.Duration) {
	defer context.AfterFunc(ctx, p.Wake)()
	var first span.Time
	for ctx.Err() == nil && !p.loop.Ended() {
		version := p.loop.Moment().Version
		p.Serve()
		now, batches := span.Now(), p.loop.Batches()
		next := p.loop.Pump(now)
		if p.loop.Batches() != batches {
			if first == 0 {
				first = now
			}
			advancing = span.Now().Sub(first)
		}
		changed := p.loop.Moment().Version != version // which some request may be waiting for
		if next > now && !changed && !p.loop.Ended() {
			p.sleep(next.Sub(span.Now()))
		} else {
			shareThread()
		}
	}
	p.loop.End(nil)
	return advancing
}

// Linger goes on answering after Run, until ctx ends, and from then on refuses.
func (p *Pump) Linger(ctx context.Context) {
	defer context.AfterFunc(ctx, p.Wake)()
	defer close(p.closed)
	for ctx.Err() == nil {
		p.Serve()
		p.sleep(time.Hour)
	}
}

// While does work on another goroutine, and answers meanwhile, since the work may be what asks.
func (p *Pump) While(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case <-done:
			return
		case <-p.wake:
			p.Serve()
		}
	}
}

func (p *Pump) sleep(limit time.Duration) {
	p.timer.Reset(min(limit, time.Hour))
	select {
	case <-p.wake:
	case <-p.timer.C:
	}
}

// Wake has the loop look again at what may run.
func (p *Pump) Wake() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Serve answers the requests that can be answered now, in the order that they came. One's answer may free another.
func (p *Pump) Serve() {
	p.mu.Lock()
	p.waiting = append(p.waiting, p.arrived...)
	clear(p.arrived)
	p.arrived = p.arrived[:0]
	p.mu.Unlock()
	for before := 0; len(p.waiting) > 0 && len(p.waiting) != before; {
		before = len(p.waiting)
		p.waiting = slices.DeleteFunc(p.waiting, func(r request) bool { return r() })
	}
}

func (p *Pump) submit(r request) {
	p.mu.Lock()
	p.arrived = append(p.arrived, r)
	p.mu.Unlock()
	p.Wake()
}

// Tell has the loop's goroutine do something before it answers any later question. It does
// not wait, so the game may cause it in the middle of a tick.
func (p *Pump) Tell(do func()) {
	p.submit(func() bool {
		do()
		return true
	})
}
