// Package run plays a manifest from start to end, on either host: it ties the supervised
// plugins to the loop, and is the link by which they call the kernel.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/published"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/kernel/internal/tracer"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Run is one playing of a manifest.
type Run struct {
	manifest *manifest.Manifest
	host     host.Host
	log      *logs.Log
	stdout   io.Writer
	started  span.Time
	settings contract.Settings

	memory    *shm.Region
	world     world.Driver
	published published.Store
	loop      *loop.Loop // only the pump's goroutine calls it
	pump      *pump.Pump

	slots    slots
	games    games
	reloader reloader
	recorder recorder
	calls    *gameCalls
	tracer   *tracer.Tracer
	summary  *Summary

	ending   context.Context // done once someone has asked the run to end
	askToEnd context.CancelFunc
}

// New prepares a run. Plugins may print lines on stdout.
func New(m *manifest.Manifest, h host.Host, log *logs.Log, stdout io.Writer) *Run {
	r := &Run{
		manifest: m, host: h, log: log, stdout: stdout,
		started: span.Now(), tracer: tracer.New(), summary: newSummary(),
	}
	for i, spec := range m.Slots() {
		cook := span.Cook
		if i > 0 {
			cook = span.FirstCookWorker + span.Track(i) // builds run side by side
		}
		supervised := supervisor.New(m, spec, h.Launcher(spec, r.tracer.Early(cook)), log)
		r.slots = append(r.slots, &slot{Slot: supervised, run: r, track: r.tracer.TrackOf(spec.Name)})
	}
	r.games.run, r.games.slot = r, r.slots[0]
	r.reloader.run = r
	r.recorder.run = r
	return r
}

// Negotiate launches every slot's plugin at once, and returns what was agreed.
// Optional slots that cannot be filled are left stopped.
func (r *Run) Negotiate(ctx context.Context) ([]contract.Agreement, error) {
	faults := make([]error, len(r.slots))
	var all sync.WaitGroup
	for n, s := range r.slots {
		all.Go(func() { faults[n] = s.negotiate(ctx) })
	}
	all.Wait()
	if err := errors.Join(errors.Join(faults...), r.slots.checkRoles(r.manifest)); err != nil {
		r.Close()
		return nil, err
	}
	return r.slots.agreements(), nil
}

// Close ends the plugins that were negotiated with. Play does so itself.
func (r *Run) Close() {
	for _, s := range r.slots {
		if s.first != nil {
			s.first.Kill()
		}
	}
}

// Play plays the game until it ends or ctx does. An error means that it never began, or that the kernel panicked.
func (r *Run) Play(ctx context.Context) (_ *Summary, err error) {
	r.ending, r.askToEnd = context.WithCancel(ctx)
	defer r.askToEnd()
	defer r.recorder.close()
	if err := r.recorder.open(); err != nil {
		return nil, err
	}
	if _, err := r.Negotiate(ctx); err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.prepare(); err != nil {
		return nil, err
	}
	// Plugins are given the time to finish their files, whatever ends the run.
	life, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()
	defer r.catchPanic(&err)
	for _, s := range r.slots[1:] {
		s.supervise(life)
	}
	go r.calls.answer(life)
	if err := r.games.boot(life); err != nil {
		return nil, err
	}
	return r.playTicks(ctx, life)
}

// playTicks pumps the loop of a game that has booted, and then stops the plugins, whose calls have life as context.
func (r *Run) playTicks(ctx, life context.Context) (*Summary, error) {
	stopBackground := r.startBackground(ctx)
	advancing := r.pump.Run(ctx)

	// The loop goes on answering while the plugins stop.
	lingering, stopped := context.WithCancel(life)
	var stopErr error
	go func() {
		defer stopped()
		stopBackground()
		stopErr = r.stop(life)
	}()
	r.pump.Linger(lingering)
	if _, early := errors.AsType[supervisor.StartError](stopErr); early {
		return nil, stopErr
	}
	quit, err := r.loop.Outcome()
	r.summary.finish(ending{
		Hashed:    r.loop.Hashed(),
		asked:     r.manifest.Run.Ticks,
		advancing: advancing,
		quit:      quit,
		err:       errors.Join(err, stopErr),
		plugins:   r.slots.agreements(),
		warnings:  r.log.Warnings(),
	})
	return r.summary, nil
}

// prepare makes the world's memory and the loop, and seats every plugin.
func (r *Run) prepare() error {
	m := r.manifest
	mayTick := m.Run.Ticks == nil || *m.Run.Ticks > 0
	if m.Run.Paused && m.Run.Headless && mayTick && !r.slots.play(contract.Control) {
		stuck := fault.New("usage", "the run is paused, and nothing in it could resume it")
		return m.Locate(stuck.Fix("add --port, --inspect or --commands"), "run", "paused")
	}
	if err := r.reserveWorld(); err != nil {
		return err
	}
	if r.slots.play(contract.Observe) {
		r.tracer.Enable()
	}
	r.settings = m.Settings(r.started)
	config := loop.Config{
		World:         r.world,
		Published:     &r.published,
		Log:           r.log,
		Spans:         r.tracer.Recorder(span.Engine),
		TickRate:      m.Game.TickRate,
		Paced:         m.Paced(),
		Paused:        m.Run.Paused,
		End:           contract.Never,
		HashEveryTick: m.Run.Record != "",
		RewindBytes:   m.Run.RewindMB << 20,
		Archive:       r.recorder.archive,
		Mendable:      m.Run.Linger,
		QuitHoldsEnd:  m.Run.Linger && m.Run.Headless,
		Relaunch:      r.games.relaunch,
		Crashed:       r.games.crashed,
	}
	if m.Run.Ticks != nil {
		config.End = *m.Run.Ticks
	} else if replay := r.recorder.playing; replay != nil {
		config.End, config.PauseHoldsEnd = replay.Last, true
	}
	r.loop = loop.New(config)
	r.pump = pump.New(r.loop)
	for _, s := range r.slots {
		s.member = r.loop.Join()
		if s.first != nil {
			s.member.Seat(s.seatOf(s.first).session)
		}
	}
	r.calls = newGameCalls(r)
	return nil
}

// reserveWorld takes the address space that the manifest asks for, or as much of it as ulimit -v allows.
func (r *Run) reserveWorld() (err error) {
	for size := r.manifest.Game.MemoryMB << 20; size >= 1<<20; size /= 2 {
		r.memory, err = shm.Reserve("world", size)
		if err == nil {
			r.world = world.Open(r.memory.Bytes)
			return nil
		}
	}
	refusal := fault.New("world-memory", "%w", err).Fix("lower game.memory_mb, or raise the process's limits")
	return r.manifest.Locate(refusal, "game", "memory_mb")
}

// startBackground starts what goes on beside the ticks.
func (r *Run) startBackground(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var all sync.WaitGroup
	all.Go(func() { r.tracer.DrainOften(ctx) })
	all.Go(func() { r.recorder.compareIdentity(ctx) })
	if r.manifest.Run.Watch {
		all.Go(func() { r.host.Watch(ctx, &r.reloader) })
	}
	return func() {
		cancel()
		all.Wait()
	}
}

// stop ends the plugins in an order that lets each finish its work: first those that steer the run and may
// still call the others, last those that observe. The game's own calls are answered before any.
func (r *Run) stop(ctx context.Context) error {
	r.calls.stream.Flush(ctx, false)
	others := r.slots[1:]
	failure := errors.Join(
		others.stop(func(d contract.Description) bool { return d.Plays(contract.Control) }),
		others.stop(func(d contract.Description) bool { return !d.Plays(contract.Observe) }),
	)
	if failure != nil {
		r.recorder.offerFailure(ctx)
	}
	return errors.Join(
		failure,
		r.recorder.record(ctx),
		r.games.stop(ctx),
		others.stop(func(contract.Description) bool { return true }),
	)
}

// announce sends an effect of the kernel's own, before any later request is answered. It does not wait.
func (r *Run) announce(kind string, data []byte) { r.pump.Tell(func() { r.loop.Announce(kind, data) }) }

// end ends the run at the present tick. It does not wait.
func (r *Run) end() {
	r.askToEnd()
	r.pump.Tell(func() { r.loop.End(nil) })
}

func (r *Run) print(line string) { fmt.Fprintln(r.stdout, line) }
