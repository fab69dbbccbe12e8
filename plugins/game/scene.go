package game

import (
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Keep is the component that lets an entity, and its children, outlast a change of scene.
type Keep struct{}

// Origin is the component that says which part of which scene file made an entity.
type Origin struct {
	Scene asset.ID
	Key   Text
	Root  Entity // of the instance; zero for the current scene's own entities
}

// currentScene says which scene is loaded. Visits counts loads, so that reloading a scene is a change too.
type currentScene struct {
	_      struct{} `og:"name=og.Scene"`
	Path   asset.ID
	Visits uint32
}

// shownScene is the scene whose local entities are loaded. Online, the step cannot touch them, so they
// follow in the late phase; that also puts them right after a rollback or on joining a room.
type shownScene struct {
	_      struct{} `og:"name=og.ShownScene"`
	Path   asset.ID
	Visits uint32
}

type scenes struct {
	loader  *asset.Loader[*scenefile.Scene]
	current world.Resource[currentScene]
	shown   world.Resource[shownScene]
	keeps   world.Component[Keep]
	origins *world.Query1[Origin]
	hooks   []func(t *Tick, path string)
	tunings []tuning
	next    string // asked for by the running system
	fresh   bool   // one has loaded in the running edit or late phase
}

func (g *Game) declareScenes() {
	g.scenes = scenes{
		loader: asset.NewLoader(func(fsys fs.FS, path string) (*scenefile.Scene, error) {
			return scenefile.Load(g.world.World, fsys, path)
		}).Pinned(), // a reload compares the file with what was loaded
		current: Resource[currentScene](g), shown: LocalResource[shownScene](g),
		keeps: Component[Keep](g), origins: Query1[Origin](g, ReadOnly()),
	}
}

// OnScene adds a function that runs straight after any scene has loaded, with the scene's path.
// It is shared code, whichever phase loaded the scene.
func (g *Game) OnScene(loaded func(t *Tick, path string)) {
	g.scenes.hooks = append(g.scenes.hooks, loaded)
}

// Scene returns the path of the current scene, or "".
func (t *Tick) Scene() string { return t.AssetPath(uint64(t.game.scenes.current.Read().Path)) }

// InScene runs a system only while one of the given scenes is the current one.
func InScene(paths ...string) Option {
	ids := make([]asset.ID, len(paths))
	for i, path := range paths {
		ids[i] = asset.IDOf(path)
	}
	return If(func(t *Tick) bool { return slices.Contains(ids, t.game.scenes.current.Read().Path) })
}

// LoadScene switches to a scene when the running system ends. Every entity without [Keep] is despawned, the
// resource fields that the file names are set, and its entities are spawned under their names. A missing
// or faulty file stops the game; [Tick.CheckScene] tells beforehand.
func (t *Tick) LoadScene(path string) {
	t.game.scenes.current.Get() // refuses local code in an online game here, where the stack says whose it is
	t.game.scenes.next = path
}

// sceneAt returns a scene, or its last good version if an edit has broken it.
func (g *Game) sceneAt(id asset.ID) (*scenefile.Scene, error) {
	s, err := g.scenes.loader.Get(g.assets, id)
	if s != nil {
		g.tick.Warn(err)
		return s, nil
	}
	return nil, err
}

// switchScene carries out a LoadScene, and any that the new scene's hooks ask for.
func (g *Game) switchScene() {
	for hops := 0; g.scenes.next != ""; hops++ {
		path := g.scenes.next
		if g.scenes.next = ""; hops == scenefile.MaxDepth {
			panic(fault.New("scene-loop", "loading %s keeps loading another scene", path).Fix("do not always call LoadScene in OnScene"))
		}
		if err := g.enterScene(path); err != nil {
			panic(mistake{err})
		}
	}
}

func (g *Game) enterScene(path string) error {
	id := Asset[asset.ID](g, path)
	s, err := g.sceneAt(id)
	if err != nil {
		return err
	}
	current := g.scenes.current.Get()
	current.Path, current.Visits = id, current.Visits+1
	parts := [2]bool{Shared: true, Local: !g.online || g.tick.phase == PhaseEdit}
	if parts[Local] {
		*g.scenes.shown.Get() = shownScene{Path: id, Visits: current.Visits}
	}
	g.populate(s, parts, current.Visits > 1)
	g.scenes.fresh = true
	// A scene is the same whoever asked for it, a menu included. Online, only shared code can.
	defer func(side world.Partition) { g.tick.side = side }(g.tick.side)
	g.tick.side = Shared
	for _, loaded := range g.scenes.hooks {
		loaded(&g.tick, s.Path)
	}
	return nil
}

// followScene brings the local partition into line with what the step did to the shared one.
func (g *Game) followScene() {
	if !g.online {
		return
	}
	g.world.DespawnOrphans(Local)
	current := g.scenes.current.Read()
	if want := (shownScene{Path: current.Path, Visits: current.Visits}); *g.scenes.shown.Read() != want {
		*g.scenes.shown.Get() = want
		if s, err := g.sceneAt(want.Path); err == nil {
			g.populate(s, [2]bool{Local: true}, true)
		} else if want.Path != 0 {
			panic(mistake{err})
		}
	}
}

// populate fills some partitions from a scene, after emptying them if asked.
func (g *Game) populate(s *scenefile.Scene, parts [2]bool, empty bool) {
	w := g.world
	var doomed []Entity
	for _, table := range w.Tables() {
		for _, e := range table.Entities {
			if empty && parts[e.Partition()] && !g.kept(e) {
				doomed = append(doomed, e)
			}
		}
	}
	for _, e := range doomed {
		w.Despawn(e)
	}
	in := g.instanceOf(s, 0) // what was kept, or is in the other partition, is not made twice
	var fresh []*scenefile.Entity
	for _, e := range s.Entities {
		if in.handles[e.Key] == 0 && parts[partitionOf(e.Local)] {
			fresh = append(fresh, e)
		}
	}
	in.spawn(fresh)
	for _, r := range s.Resources {
		if parts[partitionOf(r.Type.Local)] {
			in.apply(w.Resource(r.Type), r.Fields)
		}
	}
}

func partitionOf(local bool) world.Partition {
	if local {
		return Local
	}
	return Shared
}

func (g *Game) kept(e Entity) bool {
	for depth := 0; e != 0 && depth < maxAncestors; e, depth = g.world.Parent(e), depth+1 {
		if g.scenes.keeps.Has(e) {
			return true
		}
	}
	return false
}
