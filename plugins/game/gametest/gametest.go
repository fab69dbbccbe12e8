// Package gametest runs a game inside a Go test: on the kernel's own loop, with no other process. It suits
// unit tests of systems and modules; whole games are tested with playtests.
//
//	run := gametest.New(t, setup, gametest.Options{})
//	run.Key(input.Space, input.Press)
//	run.Step(30)
//	run.Do(func(t *game.Tick) { ... })
package gametest

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/linked"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Options describes a run. The zero value is 60 ticks a second on a 1280x720 surface, with no assets.
type Options struct {
	// Settings are the run's, such as Seed, Scene, Lanes and Verify.
	Settings plugins.Settings
	Assets   fs.FS
	Memory   int  // bytes of world; 0 means 16 MiB
	Deaf     bool // keeps no effects, so that a test can count allocations
	// Methods answer the calls that the game makes, in place of plugins.
	Methods []plugins.Method
	// Replay names a file to which the run is recorded when the test ends, for `ogkernel --replay`.
	// It starts after the last Do, Restore or Reload, since no replay could repeat those.
	Replay string
}

// Run is a game in this process. Its methods fail the test on an error, unless they return one.
// After the game has failed, the world is at its last whole tick.
type Run struct {
	// World is the game's world, for hashes, snapshots and looking at state between ticks.
	World *world.World
	// Effects are all that the game has emitted. A test may empty it.
	Effects []plugins.Effect
	// Record is the local player's input from the last tick that had a turn.
	Record []byte
	// Quit says that the game has asked to end.
	Quit bool

	tb      testing.TB
	session *linked.Session
	game    host.Game
	log     lockedText
	visit   func(*game.Tick)
}

const editDo = "gametest.Do"

// New sets a game up and boots it.
func New(tb testing.TB, setup func(*game.Game), options Options) *Run {
	tb.Helper()
	r, err := Start(tb, setup, options)
	r.check(err)
	return r
}

// Start is New for a game that may fail to start.
func Start(tb testing.TB, setup func(*game.Game), options Options) (r *Run, err error) {
	r = &Run{tb: tb}
	r.use(r.open(setup))
	r.session, err = linked.Open(r.game, r.sessionOptions(options))
	if err != nil {
		return r, err
	}
	r.Quit = r.session.Quit()
	tb.Cleanup(func() { r.finish(options.Replay) })
	return r, nil
}

func (r *Run) sessionOptions(o Options) linked.Options {
	s := o.Settings
	s.TickRate, s.Width, s.Height = cmp.Or(s.TickRate, 60), cmp.Or(s.Width, 1280), cmp.Or(s.Height, 720)
	s.Headless = true
	options := linked.Options{
		Settings: s,
		Assets:   o.Assets,
		Memory:   cmp.Or(o.Memory, 16<<20),
		Log:      &r.log,
		Present:  func(effect plugins.Effect) { r.Effects = append(r.Effects, effect) },
		Methods:  o.Methods,
		Record:   o.Replay != "",
	}
	if options.Assets == nil {
		options.Assets = fstest.MapFS{}
	}
	if !o.Deaf {
		options.Effects = []string{""}
	}
	return options
}

func (r *Run) open(setup func(*game.Game)) host.Game {
	return host.Open(func(g *game.Game) {
		game.Edit(g, editDo, game.Shared, func(t *game.Tick, _ struct{}) (struct{}, error) {
			t.Barrier()
			r.visit(t)
			return struct{}{}, nil
		})
		setup(g)
	}, func(out contract.Output) contract.Output { return eagerOutput{out} })
}

func (r *Run) use(g host.Game) { r.game, r.World = g, g.World().World }

// eagerOutput has the game encode all its effects, even in a deaf run, so that their cost is counted.
type eagerOutput struct{ contract.Output }

func (eagerOutput) Wants(string) bool { return true }

func (r *Run) finish(replay string) {
	if replay != "" {
		file, err := r.session.Replay()
		r.check(err)
		r.check(atomicfile.WriteFile(replay, file, 0o666))
	}
	_, err := r.session.Close()
	r.check(err)
}

func (r *Run) check(err error) {
	if err != nil {
		r.tb.Helper()
		r.tb.Fatal(err)
	}
}

// follow catches up with what the loop has done, and passes an error on.
func (r *Run) follow(err error) error {
	r.Quit = r.session.Quit()
	if err != nil {
		r.game.World().Sync()
	}
	return err
}

// Reload replaces the game's code and keeps its world, as a hot reload does.
func (r *Run) Reload(setup func(*game.Game)) (report world.Migration) {
	r.tb.Helper()
	next := r.open(setup)
	answer, err := r.session.Reload(next)
	r.check(err)
	r.check(json.Unmarshal(answer, &report))
	r.use(next)
	return report
}

// Step runs n whole ticks, even after the game has asked to end.
func (r *Run) Step(n int) {
	for range n {
		if err := r.step(); err != nil {
			r.tb.Helper()
			r.tb.Fatal(err)
		}
	}
}

func (r *Run) step() error {
	if r.session.Quit() {
		return r.Try(plugins.Step{})
	}
	return r.follow(r.session.Advance(1))
}

// Try runs one tick, perhaps with a turn or as a rollback. An error names the system that was running.
func (r *Run) Try(step plugins.Step) error {
	record, err := r.session.Step(step)
	if step.Turn != nil {
		r.Record = record
	}
	return r.follow(err)
}

// Apply carries out an edit with raw data.
func (r *Run) Apply(name string, data []byte) (contract.Applied, error) {
	applied, err := r.session.Edit(name, data)
	return applied, r.follow(err)
}

// Edit carries out an edit, encoding its data and decoding its answer, unless that is nil, as JSON.
func (r *Run) Edit(name string, data, answer any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	applied, err := r.Apply(name, encoded)
	if err != nil || answer == nil {
		return err
	}
	return json.Unmarshal(applied.Result, answer)
}

// Call makes a call that the game serves.
func (r *Run) Call(name string, params, result any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	answer, err := r.session.Serve(name, encoded)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

// Do runs a function between ticks, free to read and write the whole world.
func (r *Run) Do(visit func(t *game.Tick)) {
	r.tb.Helper()
	r.visit = visit
	r.check(r.Edit(editDo, nil, nil))
}

// Input gives the game a device event.
func (r *Run) Input(event input.Event) {
	r.tb.Helper()
	r.check(r.Edit(plugins.EditInput, event, nil))
}

// Key presses, holds or releases a key.
func (r *Run) Key(key input.Key, action input.Action) {
	r.tb.Helper()
	r.Input(input.Event{Kind: input.KindKey, Key: key, Action: action})
}

// Action holds a named action at a bool, a number or a [2]float32.
func (r *Run) Action(name string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.Edit(inspect.EditAction, inspect.Action{Name: name, Value: encoded}, nil)
}

// Command runs one of the game's script commands.
func (r *Run) Command(name string, args ...string) error {
	return r.Edit(inspect.EditCommand, inspect.Command{Name: name, Args: args}, nil)
}

// Hash returns the hash of the whole world.
func (r *Run) Hash() uint64 { return r.World.Hash() }

// Snapshot returns a copy of the whole world.
func (r *Run) Snapshot() []byte { return r.World.Snapshot(nil) }

// Restore puts a whole or shared snapshot back from outside the game, as the kernel does.
func (r *Run) Restore(snapshot []byte) {
	r.tb.Helper()
	r.check(r.session.Replace(snapshot))
	r.game.World().Sync()
}

// Log returns what the game has logged, warnings included.
func (r *Run) Log() string { return r.log.String() }

// Files returns the game's assets, with those that it published.
func (r *Run) Files() fs.FS { return r.session.Assets() }

// lockedText is a log that a game's goroutines may write while the test reads it.
type lockedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
