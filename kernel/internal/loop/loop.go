// Package loop owns time and the world's memory. One goroutine grants the game its
// ticks; whatever else wants the world asks that goroutine, and is answered between two.
package loop

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/span"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Never is a tick that no run reaches.
const Never = math.MaxUint64

const (
	maxBatch   = 1 << 14
	maxCatchUp = 250 * time.Millisecond
	maxDevices = 4096 // events that wait for their tick
)

// Config is what a loop needs from the run.
type Config struct {
	World    world.Driver
	Log      *logs.Log
	Spans    span.Recorder
	TickRate int
	Paced    bool
	Paused   bool
	End      uint64 // the last tick, or Never
	// HashEveryTick marks every tick in the journal, and not only paced ones and checkpoints.
	HashEveryTick bool
	RewindBytes   int
	// Relaunch replaces a game whose process has ended.
	Relaunch func() (*host.Game, error)
	// Crashed is told of a game's failure once the last whole tick is rebuilt, with a
	// journal that repeats it. It says what the loop does next.
	Crashed func(failure error, repeat journal.Journal) Recovery
}

// Recovery is what follows a game's failure.
type Recovery int

// The ways to go on.
const (
	EndRun      Recovery = iota
	AwaitReload          // wait at the last whole tick for new code
	TryAgain
)

// Loop is the tick loop. Its methods that take a context may be called from any goroutine.
type Loop struct {
	config  Config
	world   world.Driver
	game    *host.Game
	members []*Member

	requests chan func() (done bool)
	waiting  []func() (done bool)
	wake     chan struct{}
	closed   chan struct{}
	timer    *time.Timer

	announcing sync.Mutex
	announced  []host.Emitted

	tick    uint64
	version uint64 // counts changes to the world, for views
	jumps   uint64
	clock   clock
	devices []*wire.DeviceEvent
	paused  bool
	end     uint64
	ended   bool
	quit    bool  // the game asked to end
	failure error // why the game is stopped
	err     error // why the run failed

	crashes   int
	lastCrash error

	past
	ledger effects.Ledger
	pacing pacing
}

// New returns a loop, to which members may be added until it boots.
func New(config Config) *Loop {
	l := &Loop{
		config: config, world: config.World, paused: config.Paused, end: config.End, version: 1,
		requests: make(chan func() bool, host.MaxCalls), wake: make(chan struct{}, 1), closed: make(chan struct{}),
		timer: time.NewTimer(0), clock: clock{period: time.Second / time.Duration(config.TickRate)},
	}
	l.checkpoints.Budget, l.snapshots = config.RewindBytes, map[string]*saved{}
	return l
}

// Result is how a run ended.
type Result struct {
	Tick, Hash, NetHash uint64
	Entities            int
	Advancing           time.Duration // from the first tick's grant to the last one's end
	Quit                bool
	Err                 error
}

// Run runs ticks until the run ends, or ctx does.
func (l *Loop) Run(ctx context.Context) {
	defer context.AfterFunc(ctx, l.Wake)()
	for l.serve(); !l.ended && ctx.Err() == nil; l.serve() {
		l.iterate()
	}
	l.ended = true
}

// Linger goes on answering requests after Run, until ctx ends, and then refuses them.
func (l *Loop) Linger(ctx context.Context) Result {
	defer context.AfterFunc(ctx, l.Wake)()
	for l.ended = true; ctx.Err() == nil; {
		l.serve()
		l.sleep(time.Hour)
	}
	close(l.closed)
	if l.game == nil {
		return Result{Err: l.err}
	}
	return Result{l.tick, l.world.Hash(), l.world.NetHash(), l.world.Len(), l.clock.last.Sub(l.clock.first), l.quit, l.err}
}

// iterate does the next thing that there is to do, or waits for one.
func (l *Loop) iterate() {
	g := l.gates()
	if g.ticks == 0 && l.over(g) {
		l.ended = true
		return
	}
	paced := (l.config.Paced || l.pacing.paced) && !l.pacing.hurry && !g.advancing
	wait := time.Hour
	if g.ticks > 0 {
		wait = l.clock.until(paced)
	} else if l.paused || l.failure != nil {
		l.clock.stop()
	}
	switch {
	case g.pacer != nil && l.tick >= l.journal.Last:
		l.pace(g.pacer, wait, paced)
	case wait > 0:
		l.sleep(wait)
	default:
		l.advance(g, nil, paced)
	}
	select {
	case <-l.game.Process.Done():
		if l.failure == nil {
			l.fail(host.Outcome{Err: errors.Join(errors.New("its process ended"), l.game.Process.Err())}, nil)
		}
	default:
	}
}

// over reports whether the last tick is reached, and nobody has more to do there.
func (l *Loop) over(g gates) bool {
	return l.tick >= l.end && !g.closed && !g.held && l.confirmed() && !l.pacing.hasNews()
}

// advance runs the next batch: one tick if the clock or a pacer gives it, else all that may run.
func (l *Loop) advance(g gates, turn *wire.Turn, paced bool) (record []byte, ran bool) {
	n := min(g.ticks, maxBatch)
	if paced || g.pacer != nil {
		n = 1
	}
	if l.applyDevices(paced); l.failure != nil {
		return nil, false
	}
	l.clock.begin()
	done, record := l.step(n, turn, stepping{quiet: g.quiet, hurry: !paced})
	l.clock.finish(done, paced)
	for _, m := range l.members {
		m.advance -= min(m.advance, done)
	}
	return record, done > 0
}

// applyDevices journals the events that came before the next tick was due.
func (l *Loop) applyDevices(paced bool) {
	n := 0
	for ; n < len(l.devices) && l.failure == nil; n++ {
		if at := span.Time(l.devices[n].Time); paced && at > l.clock.due && at <= span.Now() {
			break
		}
		if _, err := l.edit(plugins.EditInput, l.devices[n].Data); err != nil {
			l.config.Log.Debugf("a device's event was refused: %v", err)
		}
	}
	l.devices = slices.Delete(l.devices, 0, n)
}

// Wake has the loop look again at what may run.
func (l *Loop) Wake() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// sleep waits for a request, a wake-up, the game's death or some time.
func (l *Loop) sleep(limit time.Duration) {
	var died <-chan struct{}
	if l.failure == nil && !l.ended {
		died = l.game.Process.Done()
	}
	l.timer.Reset(limit)
	select {
	case request := <-l.requests:
		l.waiting = append(l.waiting, request)
	case <-l.wake:
	case <-died:
	case <-l.timer.C:
	}
}

// serve answers the requests that can be answered now. One's answer may free another.
func (l *Loop) serve() {
	l.welcome()
	l.publishAnnounced()
	for range len(l.requests) {
		l.waiting = append(l.waiting, <-l.requests)
	}
	for before := -1; len(l.waiting) > 0 && len(l.waiting) != before; {
		before = len(l.waiting)
		l.waiting = slices.DeleteFunc(l.waiting, func(request func() bool) bool { return request() })
	}
}

var (
	errNotYet = errors.New("not yet")
	errClosed = errors.New("the run is over")
)

// ask runs answer on the loop's goroutine, between ticks: again and again, for as
// long as it returns errNotYet.
func ask[T any](ctx context.Context, l *Loop, answer func() (T, error)) (T, error) {
	var value T
	var err error
	answered := make(chan struct{})
	request := func() bool {
		if ctx.Err() != nil {
			return true
		}
		if value, err = answer(); errors.Is(err, errNotYet) {
			return false
		}
		close(answered)
		return true
	}
	var none T
	for requests := l.requests; ; requests = nil {
		select {
		case requests <- request:
		case <-answered:
			return value, err
		case <-ctx.Done():
			return none, ctx.Err()
		case <-l.closed:
			return none, errClosed
		}
	}
}
