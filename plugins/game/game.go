package game

import (
	"errors"
	"reflect"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
	"github.com/ogkernel/ogkernel/plugins/game/internal/inspector"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Game is a game being declared. Mistakes in declaring it are reported together when it starts.
type Game struct {
	world  world.Driver
	tick   Tick
	host   host.Host
	out    contract.Output
	memory []byte

	online    bool
	sealed    bool
	problems  []error
	modules   map[reflect.Type]any
	systems   []*system // in the order that they run, once sealed
	phases    [phaseCount][]*system
	starts    []func(*Tick)
	boots     []bootPart
	edits     map[string]*edit
	methods   []plugins.Method
	commands  []command
	facts     func(*Tick) any
	listeners []listener
	ownFloats []uint64

	time       world.Resource[Time]
	random     world.Resource[Random]
	local      world.Resource[localRandom]
	surface    world.Resource[Surface]
	window     world.Resource[scene.Window]
	debug      world.Resource[scene.Debug]
	transforms world.Component[Transform]
	cameras    *world.Query1[Camera]

	input    controls
	scenes   *sceneSwitcher
	watcher  *inspector.Watcher
	saver    *saver
	writes   *storage.Writes
	verifier verifier
	assets   *asset.Store
	run      run
	warned   map[string]bool
	scratch  []byte
}

func newGame(setup func(*Game)) *Game {
	w := world.New()
	g := &Game{world: w, modules: map[reflect.Type]any{}, edits: map[string]*edit{}, warned: map[string]bool{}}
	g.tick = Tick{World: w.World, game: g}
	g.host.Log = hclog.NewNullLogger()
	g.assets = asset.NewStore(hostFS{g})
	w.WatchLanes(g.traceLane)
	w.WatchAssets(func(path string) { g.assets.Register(path) })

	scene.Register(w)
	g.time, g.random = Resource[Time](g), Resource[Random](g)
	g.local, g.surface = LocalResource[localRandom](g), LocalResource[Surface](g)
	g.transforms = Component[Transform](g)
	g.window, g.debug = LocalResource[scene.Window](g), LocalResource[scene.Debug](g)
	g.cameras = Query1[Camera](g, ReadOnly(), Without[scene.CameraView]())
	Module(g, targets.New).Cameras = Query1[scene.CameraView](g, ReadOnly())
	g.declareInput()
	g.scenes = newSceneSwitcher(g)
	g.watcher = inspector.NewWatcher(w.World)
	g.writes = Module(g, newWrites)
	g.saver = newSaver(g)
	g.declareEdits()

	g.problems = append(g.problems, func() (err error) {
		defer blame(&err)
		setup(g)
		return nil
	}())
	declareInspection(g)
	g.orderSystems()
	g.problems, g.sealed = append(g.problems, w.Seal()), true
	return g
}

// Settings describes the run. It is zero during set-up, and does not go into replays: a value that
// must affect the world goes through [BootData].
func (g *Game) Settings() plugins.Settings { return g.host.Settings }

// Online declares that the game can be played in a room. Step systems then may not use local state, and
// their queries pass over local entities; input and late systems may not write shared state.
func (g *Game) Online() { g.online = true }

// Start adds a function that runs once in a new world, after the manifest's scene has loaded.
func (g *Game) Start(start func(t *Tick)) { g.starts = append(g.starts, start) }

// Facts sets what the game tells tests about itself. The result is encoded as JSON, and facts must not
// change the world.
func (g *Game) Facts(facts func(t *Tick) any) { g.facts = facts }

// Refuse reports a mistake in the game's declaration, such as a module's bad argument.
func (g *Game) Refuse(err error) {
	if g.sealed {
		panic(fault.List(err)[0])
	}
	g.problems = append(g.problems, err)
}

// declaring refuses a declaration that comes after set-up.
func (g *Game) declaring(what string) {
	if g.sealed {
		panic(fault.New("game-late-declaration", "%s is declared while the game runs", what).Fix("declare it in the set-up function"))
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

// engine is the side of a game that its host drives.
type engine struct{ *Game }

func (e engine) World() world.Driver { return e.world }

func (e engine) Start(h host.Host) error {
	e.host = h
	e.assets.Trace(h.Spans)
	return errors.Join(e.problems...)
}
