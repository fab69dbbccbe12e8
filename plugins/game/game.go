package game

import (
	"reflect"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/commands"
	"github.com/ogkernel/ogkernel/plugins/game/internal/edits"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
	"github.com/ogkernel/ogkernel/plugins/game/internal/inspector"
	"github.com/ogkernel/ogkernel/plugins/game/internal/schedule"
	"github.com/ogkernel/ogkernel/plugins/game/internal/smoothing"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
	"github.com/ogkernel/ogkernel/plugins/game/internal/verify"
)

// Game is a game being declared. Mistakes in declaring it are reported together when it starts.
type Game struct {
	world  world.Driver
	tick   Tick
	run    runner
	host   host.Host
	out    contract.Output
	memory []byte

	online    bool
	sealed    bool
	problems  []error
	modules   map[reflect.Type]any
	methods   []plugins.Method
	facts     func(*Tick) any
	listeners []listener
	ownFloats []uint64

	schedule *schedule.Schedule
	edits    *edits.Table
	commands commands.Table
	booter   booter
	clock    clock
	random   generators
	screen   screen
	smoother *smoothing.Smoother // nil unless the game is online
	input    *inputs
	assets   *asset.Store
	scenes   *sceneSwitcher
	watcher  *inspector.Watcher
	saver    *saver
	writes   *storage.Writes
	warnings warnings
	scratch  []byte
}

func newGame(setup func(*Game)) *Game {
	w := world.New()
	g := &Game{world: w, modules: map[reflect.Type]any{}}
	g.tick = Tick{World: w.World, game: g}
	g.run = runner{game: g, readOnly: verify.NewReadOnly(w)}
	g.host.Log = hclog.NewNullLogger()
	g.assets = asset.NewStore(hostFS{g})
	w.WatchLanes(g.run.traceLane)
	w.WatchAssets(func(path string) { g.assets.Register(path) })

	g.schedule = schedule.New(w, &g.run)
	g.edits = edits.New(w, g.run.between)
	g.screen = newScreen(g)
	g.clock = clock{Resource[Time](g)}
	g.random = generators{Resource[Random](g), LocalResource[localRandom](g)}
	g.input = declareInputs(g)
	g.scenes = newSceneSwitcher(g)
	declareSceneCalls(g)
	g.watcher = inspector.NewWatcher(w.World, &g.tick)
	g.writes = Module(g, newWrites)
	g.saver = newSaver(g)
	Edit(g, contract.EditAssets, Shared, g.reloadAssets)
	Edit(g, inspect.EditCommand, Shared, func(_ *Tick, call inspect.Command) (struct{}, error) {
		return struct{}{}, g.commands.Run(call)
	})
	Serve(g, contract.MethodIdentity, "What two runs must share to stay in step.", identify)

	g.Refuse(setUp(g, setup))
	if g.online {
		g.input.seats.DeclareRoom()
		g.smoother = smoothing.New(w.World)
	}
	declareInspection(g)
	g.schedule.Seal(g.online)
	g.Refuse(w.Seal())
	g.sealed = true
	return g
}

func setUp(g *Game, setup func(*Game)) (err error) {
	defer blame.Recover(&err)
	setup(g)
	return nil
}

// Settings describes the run. It is zero during set-up, and does not go into replays: a value that
// must affect the world goes through [BootData].
func (g *Game) Settings() plugins.Settings { return g.host.Settings }

// Online declares that the game can be played in a room. Step systems then may not use local state, and
// their queries pass over local entities; input and late systems may not write shared state,
// and they go on running while the step waits for the other players.
func (g *Game) Online() { g.online = true }

// Start adds a function that runs once in a new world, after the manifest's scene has loaded.
func (g *Game) Start(start func(t *Tick)) { g.booter.starts = append(g.booter.starts, start) }

// Facts sets what the game tells tests about itself. The result is encoded as JSON, and any change that facts
// makes to the world is undone.
func (g *Game) Facts(facts func(t *Tick) any) { g.facts = facts }

// Refuse reports a mistake in the game's declaration, such as a module's bad argument. Nil is ignored.
func (g *Game) Refuse(err error) {
	if err == nil {
		return
	}
	if g.sealed {
		panic(fault.List(err)[0])
	}
	g.problems = append(g.problems, err)
}

// declaring refuses a declaration that comes after set-up.
func (g *Game) declaring(what string) {
	if g.sealed {
		panic(fault.New("game-late-declaration", "%s is declared while the game runs", what).
			Fix("declare it in the set-up function"))
	}
}

func (g *Game) duplicate(kind, name string) {
	g.Refuse(fault.New("game-duplicate", "there are two %ss called %q", kind, name).Fix("rename one"))
}

// Module returns the game's one *T, which build makes on the first call. It lets a module be asked for
// by the game and by other modules, and still declare its systems once.
func Module[T any](g *Game, build func(g *Game) *T) *T {
	key := reflect.TypeFor[T]()
	if _, ok := g.modules[key]; !ok {
		g.modules[key] = build(g)
	}
	return g.modules[key].(*T)
}
