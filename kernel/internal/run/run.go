// Package run plays a manifest from start to end: it ties the supervisor's processes
// to the loop, and is the Kernel service that they call.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// Run is one playing of a manifest.
type Run struct {
	manifest *manifest.Manifest
	log      *logs.Log
	stdout   io.Writer
	started  span.Time

	slots    []*slot // the game's first
	settings *wire.Settings
	effects  []string // the prefixes that any plugin wants
	memory   *host.Region
	loop     *loop.Loop
	replay   *journal.Replay // being played
	games    games
	assets   published
	tracer   *tracer
	frames   frames
	summary  *Summary
}

// New prepares a run. Plugins may print lines on stdout.
func New(m *manifest.Manifest, log *logs.Log, stdout io.Writer) *Run {
	r := &Run{manifest: m, log: log, stdout: stdout, started: span.Now(), tracer: newTracer(), summary: newSummary()}
	for i, spec := range m.Slots() {
		s := &slot{run: r, track: r.tracer.trackOf(spec.Name)}
		cook := span.Cook
		if i > 0 {
			cook = span.FirstCookWorker + span.Track(i) // builds run side by side
		}
		s.Slot = supervisor.New(m, spec, log, r.tracer.own.Recorder(cook))
		r.slots = append(r.slots, s)
	}
	return r
}

// Negotiate launches every slot's process at once, and returns what was agreed.
// Optional slots that cannot be filled are left stopped.
func (r *Run) Negotiate(ctx context.Context) ([]*wire.PluginInfo, error) {
	faults := make([]error, len(r.slots))
	var all sync.WaitGroup
	for n, s := range r.slots {
		all.Go(func() { faults[n] = s.negotiate(ctx) })
	}
	all.Wait()
	if err := errors.Join(errors.Join(faults...), r.checkRoles()); err != nil {
		r.Close()
		return nil, err
	}
	return r.plugins(), nil
}

func (r *Run) checkRoles() error {
	var faults []error
	pacers := 0
	for n, s := range r.slots {
		if s.first == nil {
			continue
		}
		if s.first.Plays(wire.Role_ROLE_PACE) {
			pacers++
		}
		var e *fault.Error
		switch simulates := s.first.Plays(wire.Role_ROLE_SIMULATE); {
		case n == 0 && !simulates:
			e = fault.New("plugin-role", "plugin game: %s does not simulate", s.first.Description.Name).Fix("name a program whose main calls game.Main")
		case n > 0 && simulates:
			e = fault.New("plugin-role", "plugin %s: %s is a game", s.Name, s.first.Description.Name).Fix("put it in [plugins.game]")
		case pacers > 1 && s.first.Plays(wire.Role_ROLE_PACE):
			e = fault.New("plugin-role", "plugin %s: only one plugin may pace a run", s.Name).Fix("disable one of the two")
		default:
			continue
		}
		faults = append(faults, r.manifest.Locate(e, "plugins", s.Name))
	}
	return errors.Join(faults...)
}

func (r *Run) plugins() (list []*wire.PluginInfo) {
	for _, s := range r.slots {
		list = append(list, s.Info())
	}
	return list
}

// Close ends the processes that were negotiated with. Play does so itself.
func (r *Run) Close() {
	for _, s := range r.slots {
		if s.first != nil {
			s.first.Kill()
		}
	}
}

// Play plays the game until it ends or ctx does. An error means that it never began.
func (r *Run) Play(ctx context.Context) (*Summary, error) {
	if err := errors.Join(r.openReplay(), r.canRecord()); err != nil {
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
	for _, s := range r.slots[1:] {
		s.supervise(life)
	}
	if err := r.boot(life); err != nil {
		return nil, err
	}
	watching, stopWatching := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() { r.tracer.drainOften(watching) })
	background.Go(func() { r.compareIdentity(watching) })
	if r.manifest.Run.Watch {
		background.Go(func() { r.watch(watching) })
	}
	r.loop.Run(ctx)

	// The loop goes on answering while the plugins stop.
	lingering, stopped := context.WithCancel(life)
	var stopErr error
	go func() {
		defer stopped()
		stopWatching()
		background.Wait()
		stopErr = r.stop(life)
	}()
	result := r.loop.Linger(lingering)
	if _, early := errors.AsType[supervisor.StartError](stopErr); early {
		return nil, stopErr
	}
	r.summary.finish(result, errors.Join(result.Err, stopErr), r)
	return r.summary, nil
}

// prepare makes the world's memory and the loop, and seats every process.
func (r *Run) prepare() (err error) {
	m := r.manifest
	if m.Run.Paused && !r.anyPlays(wire.Role_ROLE_CONTROL) && m.Run.Headless && (m.Run.Ticks == nil || *m.Run.Ticks > 0) {
		return m.Locate(fault.New("usage", "the run is paused, and nothing in it could resume it").Fix("add --port, --inspect or --commands"), "run", "paused")
	}
	for size := m.Game.MemoryMB << 20; r.memory == nil; size /= 2 { // ulimit -v may allow less
		if r.memory, err = host.NewRegion("world", size); err != nil && size/2 < 1<<20 {
			return m.Locate(fault.New("world-memory", "%w", err).Fix("lower game.memory_mb, or raise the process's limits"), "game", "memory_mb")
		}
	}
	end := uint64(loop.Never)
	if m.Run.Ticks != nil {
		end = *m.Run.Ticks
	} else if r.replay != nil && !r.anyPlays(wire.Role_ROLE_CONTROL) {
		end = r.replay.Last
	}
	r.tracer.enabled = r.anyPlays(wire.Role_ROLE_OBSERVE)
	r.settings = r.describe()
	r.loop = loop.New(loop.Config{
		World: world.Open(r.memory.Bytes()), Log: r.log, Spans: r.tracer.recorder(span.Engine),
		TickRate: m.Game.TickRate, Paced: m.Paced(), Paused: m.Run.Paused, End: end,
		HashEveryTick: m.Run.Record != "", RewindBytes: m.Run.RewindMB << 20,
		Relaunch: r.relaunch, Crashed: r.crashed,
	})
	for _, s := range r.slots {
		if s.member = r.loop.Join(); s.first != nil {
			r.effects = append(r.effects, s.first.Description.Effects...)
			s.seat(s.first)
		}
	}
	return nil
}

func (r *Run) anyPlays(role wire.Role) bool {
	return slices.ContainsFunc(r.slots, func(s *slot) bool { return s.first != nil && s.first.Plays(role) })
}

func (r *Run) describe() *wire.Settings {
	m := r.manifest
	return &wire.Settings{
		EngineVersion: plugins.Version, Game: wire.Text(m.Game.Name), Dir: m.Dir, Assets: m.Game.Assets, Out: m.Run.Out, Scene: m.Game.Scene,
		TickRate: uint32(m.Game.TickRate), Seed: m.Game.Seed, Width: m.Game.Size.Width, Height: m.Game.Size.Height,
		Headless: m.Run.Headless, Paced: m.Paced(), Live: m.Live(), Replay: r.replay != nil, Verify: m.Run.Verify, Watch: m.Run.Watch,
		Ticks: m.Run.Ticks, Clock: m.Run.Clock, Locale: m.Run.Locale, Store: m.Run.Store, Lanes: uint32(m.Game.Lanes),
		Build: m.Game.Build, Started: int64(r.started),
	}
}

// stop ends the plugins in an order that lets each finish its work: first those that
// steer the run and may still call the others, last those that observe.
func (r *Run) stop(ctx context.Context) error {
	var faults []error
	stopAll := func(chosen func(*wire.Description) bool) {
		var stopping []*slot
		for _, s := range r.slots[1:] {
			if chosen(s.Info().Description) && s.beginStop() {
				stopping = append(stopping, s)
			}
		}
		for _, s := range stopping {
			faults = append(faults, s.awaitStop())
		}
	}
	stopAll(func(d *wire.Description) bool { return slices.Contains(d.Roles, wire.Role_ROLE_CONTROL) })
	stopAll(func(d *wire.Description) bool { return !slices.Contains(d.Roles, wire.Role_ROLE_OBSERVE) })
	faults = append(faults, r.record(ctx), r.stopGame(ctx))
	stopAll(func(*wire.Description) bool { return true })
	return errors.Join(faults...)
}

func (r *Run) print(line string) { fmt.Fprintln(r.stdout, line) }
