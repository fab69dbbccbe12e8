// Package gametest runs a game inside a Go test, with no kernel and no other process. It suits unit tests
// of systems and modules; whole games are tested with playtests.
//
//	run := gametest.New(t, setup, gametest.Options{})
//	run.Key(input.Space, input.Press)
//	run.Step(30)
//	run.Do(func(t *game.Tick) { ... })
package gametest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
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
}

// Run is a game in this process. Its methods fail the test on an error, unless they return one.
type Run struct {
	// World is the game's world, for hashes, snapshots and looking at state between ticks.
	World *world.World
	// Effects are all that the game has emitted. A test may empty it.
	Effects []plugins.Effect
	// Record is the local player's input from the last tick that had a turn.
	Record []byte
	// Quit says that the game has asked to end.
	Quit bool

	tb        testing.TB
	options   Options
	game      host.Game
	memory    []byte
	systems   []string
	running   int
	asked     []asked
	delivered int
	published fstest.MapFS
	log       strings.Builder
	visit     func(*game.Tick)
}

type asked struct {
	name string
	data []byte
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
func Start(tb testing.TB, setup func(*game.Game), options Options) (*Run, error) {
	s := &options.Settings
	s.TickRate, s.Width, s.Height, s.Headless = cmp.Or(s.TickRate, 60), cmp.Or(s.Width, 1280), cmp.Or(s.Height, 720), true
	r := &Run{tb: tb, options: options, memory: make([]byte, cmp.Or(options.Memory, 16<<20)), published: fstest.MapFS{}}
	attached, err := r.launch(setup)
	if err == nil {
		_, err = r.Apply(plugins.EditBoot, attached.Boot)
	}
	return r, err
}

func (r *Run) launch(setup func(*game.Game)) (attached plugins.Attached, err error) {
	inside := host.Open(func(g *game.Game) {
		game.Edit(g, editDo, game.Shared, func(t *game.Tick, _ struct{}) (struct{}, error) {
			r.visit(t)
			return struct{}{}, nil
		})
		setup(g)
	})
	err = inside.Start(host.Host{
		Settings: r.options.Settings, Assets: files{r},
		Log: hclog.New(&hclog.LoggerOptions{Output: &r.log, DisableTime: true}),
		Publish: func(path string, data []byte) error {
			r.published[path] = &fstest.MapFile{Data: slices.Clone(data)}
			return nil
		},
	})
	if err == nil {
		attached, err = inside.Attach(r.memory, output{r})
	}
	if err == nil {
		r.game, r.World, r.systems = inside, inside.World().World, attached.Systems
	}
	return attached, err
}

func (r *Run) check(err error) {
	if err != nil {
		r.tb.Helper()
		r.tb.Fatal(err)
	}
}

// Reload replaces the game's code and keeps its world, as a hot reload does.
func (r *Run) Reload(setup func(*game.Game)) (report world.Migration) {
	r.tb.Helper()
	_, err := r.launch(setup)
	r.check(err)
	r.check(r.Edit(plugins.EditAdopt, nil, &report))
	return report
}

// Step runs n whole ticks.
func (r *Run) Step(n int) {
	for range n {
		if err := r.Try(plugins.Step{}); err != nil {
			r.tb.Helper()
			r.tb.Fatal(err)
		}
	}
}

// Try runs one tick, perhaps with a turn or as a rollback. An error names the system that was running.
func (r *Run) Try(step plugins.Step) error {
	tick := r.World.Tick()
	r.running = -1
	if err := r.game.Step(step); err != nil {
		if r.running >= 0 {
			return fmt.Errorf("system %s at tick %d: %w", r.systems[r.running], tick, err)
		}
		return err
	}
	return r.follow()
}

// follow does what the kernel does after a tick or an edit.
func (r *Run) follow() error {
	for r.delivered = min(r.delivered, len(r.Effects)); r.delivered < len(r.Effects); r.delivered++ {
		if err := r.game.Deliver(r.Effects[r.delivered]); err != nil {
			fmt.Fprintln(&r.log, err)
		}
	}
	for len(r.asked) > 0 {
		next := r.asked[0]
		r.asked = r.asked[1:]
		if _, err := r.Apply(next.name, next.data); fault.Code(err) == plugins.CodeGameFailed {
			return err
		} else if err != nil {
			fmt.Fprintln(&r.log, err)
		}
	}
	return nil
}

// Apply carries out an edit with raw data.
func (r *Run) Apply(name string, data []byte) (plugins.Applied, error) {
	emitted := len(r.Effects)
	applied, err := r.game.Apply(name, data)
	if err != nil {
		r.Effects = r.Effects[:emitted]
		return applied, err
	}
	return applied, r.follow()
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
	for _, m := range r.game.Methods() {
		if m.Name == name {
			answer, err := m.Handle(context.Background(), encoded)
			if err != nil || result == nil {
				return err
			}
			return json.Unmarshal(answer, result)
		}
	}
	return fault.New(plugins.CodeNotServed, "the game does not serve %s", name)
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
	r.check(world.Open(r.memory).Restore(snapshot))
	r.game.World().Sync()
}

// Log returns what the game has logged, warnings included.
func (r *Run) Log() string { return r.log.String() }

// Files returns the game's assets, with those that it published.
func (r *Run) Files() fs.FS { return files{r} }

type files struct{ *Run }

func (f files) Open(name string) (fs.File, error) {
	if f.options.Assets == nil || strings.HasPrefix(name, "@") {
		return f.published.Open(name)
	}
	return f.options.Assets.Open(name)
}

// output is the game's way out.
type output struct{ run *Run }

func (o output) Enter(system int)     { o.run.running = system }
func (o output) Wants(string) bool    { return true }
func (o output) Quit()                { o.run.Quit = true }
func (o output) Record(record []byte) { o.run.Record = slices.Clone(record) }

func (o output) Ask(name string, data []byte) {
	o.run.asked = append(o.run.asked, asked{name, slices.Clone(data)})
}

func (o output) Emit(tick uint64, kind string, data []byte, _ bool) {
	if r := o.run; !r.options.Deaf {
		r.Effects = append(r.Effects, plugins.Effect{Tick: tick, Kind: kind, Data: slices.Clone(data), State: plugins.Confirmed})
	}
}
