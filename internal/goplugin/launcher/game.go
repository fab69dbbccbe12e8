package launcher

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/mailbox"
	"github.com/ogkernel/ogkernel/internal/shm"
)

const (
	// waitSlice is how long a wait for the game may miss the end of its process.
	waitSlice = 50 * time.Millisecond
	// wakeSpin outlasts the waking of a game that slept, so that both get to spin.
	wakeSpin = 60 * time.Microsecond
	// spinRest is how many requests go without spinning after a spin was wasted.
	spinRest = 256
)

// game is the [contract.Game] in another process, reached through a mailbox.
type game struct {
	process *Process
	systems []string
	box     *mailbox.Box

	mapped sync.Mutex // keeps other goroutines out of the mailbox while it is freed
	region *shm.Region

	calls   endpoint.Calls
	aborted atomic.Pointer[error]
	quick   bool // the last grant took the game less than a spin
	rest    int
}

func newGame(p *Process) (*game, error) {
	region, err := shm.Create("mailbox", mailbox.Size)
	if err != nil {
		return nil, err
	}
	box, err := mailbox.Open(region)
	if err != nil {
		_ = region.Close()
		return nil, err
	}
	g := &game{process: p, region: region, box: box}
	go func() {
		<-p.Done()
		g.whileMapped(box.Replied.Nudge)
	}()
	return g, nil
}

func (g *game) whileMapped(use func()) {
	g.mapped.Lock()
	defer g.mapped.Unlock()
	if g.region.Bytes != nil {
		use()
	}
}

func (g *game) free() {
	g.whileMapped(func() { _ = g.region.Close() }) // fails only for a mapping that is not one
}

func (g *game) Step(grant contract.Grant) contract.Outcome {
	g.rest = max(g.rest-1, 0)
	grant.Hurry = grant.Hurry && g.quick && g.rest == 0 && mailbox.CanSpin
	if !g.box.WriteGrant(grant) {
		return contract.Outcome{Failed: true, Err: endpoint.TooLarge("a turn")}
	}
	outcome := g.exchange(false, grant.Hurry)
	if !outcome.Failed && (outcome.Ticks == 0 || outcome.Ticks > grant.Ticks) {
		return g.failure(fmt.Errorf("it answered a grant of %d ticks with %d", grant.Ticks, outcome.Ticks))
	}
	g.quick = outcome.Work < mailbox.Spin
	return outcome
}

func (g *game) Edit(name string, data []byte) contract.Outcome {
	if !g.box.WriteEdit(name, data) {
		return contract.Outcome{Err: endpoint.TooLarge("an edit")}
	}
	return g.exchange(true, false)
}

// exchange sends the request that has been written, and waits for its reply.
func (g *game) exchange(editing, spin bool) contract.Outcome {
	g.box.Gauge.Reset()
	number := g.calls.Begin(editing)
	defer g.calls.End()
	woken := g.box.Requested.Ring(number)
	if !spin || !g.spin(number-1, woken) {
		for !g.box.Replied.Sleep(number-1, waitSlice) {
			if err := g.Gone(); err != nil {
				return g.failure(err)
			}
		}
	}
	if answered := g.box.Replied.Value(); answered != number {
		return g.failure(fmt.Errorf("it answered request %d with %d", number, answered))
	}
	outcome := g.box.ReadOutcome()
	if outcome.Failed {
		outcome.System = g.box.Gauge.Running(g.systems)
	}
	return outcome
}

// spin reports whether the reply came without sleeping.
func (g *game) spin(before uint32, woken bool) bool {
	limit := mailbox.Spin
	if woken {
		limit = wakeSpin
	}
	if g.box.Replied.Spin(before, limit) {
		return true
	}
	g.rest = spinRest
	return false
}

func (g *game) failure(err error) contract.Outcome {
	gauge := &g.box.Gauge
	return contract.Outcome{Failed: true, Err: err, Ticks: gauge.Ticks.Load(), System: gauge.Running(g.systems)}
}

func (g *game) Gone() error {
	select {
	case <-g.process.Done():
	default:
		return nil
	}
	if reason := g.aborted.Load(); reason != nil {
		return fmt.Errorf("%w: %w", *reason, g.process.Err())
	}
	return fmt.Errorf("its process ended: %w", g.process.Err())
}

func (g *game) Activity() (activity contract.Activity) {
	g.whileMapped(func() { activity = g.calls.Activity(&g.box.Gauge, g.systems) })
	return activity
}

func (g *game) Abort(reason error) {
	g.aborted.Store(&reason)
	g.process.abort()
}
