package game

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
)

// Keep is the component that lets an entity, and its children, outlast a change of scene.
type Keep = scenes.Keep

// OnScene adds a function that runs straight after any scene has loaded, with the scene's path.
// It is shared code, whichever phase loaded the scene.
func (g *Game) OnScene(loaded func(t *Tick, path string)) {
	g.scenes.hooks = append(g.scenes.hooks, loaded)
}

// Scene returns the path of the current scene, or "".
func (t *Tick) Scene() string { return t.AssetPath(uint64(t.game.scenes.Current())) }

// InScene runs a system only while one of the given scenes is the current one.
func InScene(paths ...string) Option {
	ids := make([]asset.ID, len(paths))
	for i, path := range paths {
		ids[i] = asset.IDOf(path)
	}
	return If(func(t *Tick) bool { return slices.Contains(ids, t.game.scenes.Current()) })
}

// LoadScene switches to a scene when the running system ends. Every entity without [Keep] is despawned, the
// resource fields that the file names are set, and its entities are spawned under their names. A missing
// or faulty file stops the game; [Tick.CheckScene] tells beforehand.
func (t *Tick) LoadScene(path string) {
	t.game.scenes.RequireShared() // here, where the stack says whose code it is
	t.game.scenes.next = path
}

// CheckScene returns what is wrong with a scene or prefab file, or nil.
func (t *Tick) CheckScene(path string) error {
	_, err := t.game.scenes.File(path)
	return err
}

// SceneAssets reads a scene or prefab file, and returns the sorted paths of the
// assets that its entities name, or what is wrong with it.
func (t *Tick) SceneAssets(path string) ([]string, error) { return t.game.scenes.Assets(path) }

// Overrides sets single fields of a prefab's instance, by "Component.field" for its root and
// "member.Component.field" for the rest. Values are written as in a scene.
type Overrides map[string]any

// Instantiate spawns a copy of a scene file and returns its root: the file's one entity without a parent or,
// if it has several, a new parent of them all. Despawning the root despawns the rest. Each of with is
// either [Overrides], or a component that the root gets instead of the file's. In an online game, a copy
// made by local code is local. The file's resources are ignored, and its entities get no names: see [Tick.Member].
func (t *Tick) Instantiate(path string, with ...any) Entity {
	var overrides []map[string]any
	var components []any
	for _, x := range with {
		if fields, ok := x.(Overrides); ok {
			overrides = append(overrides, fields)
		} else {
			components = append(components, x)
		}
	}
	root, err := t.game.scenes.Instantiate(path, t.game.online && t.side == Local, overrides)
	if err != nil {
		panic(placed(err))
	}
	t.Add(root, components...)
	return root
}

// placed returns what to panic with, so that an error with no place of its own is placed at the game's line.
func placed(err error) any {
	if all := fault.List(err); len(all) == 1 && all[0].File == "" {
		return all[0]
	}
	return blame.Placed{Err: err}
}

// Member returns the entity of a prefab's instance that the file calls key, or zero.
func (t *Tick) Member(root Entity, key string) Entity { return t.game.scenes.Member(root, key) }

// sceneSwitcher changes scenes at the right moments of a tick, and runs the game's hooks.
type sceneSwitcher struct {
	*scenes.Scenes
	tunings  *scenes.Tunings
	reloader *scenes.Reloader

	tick  *Tick
	hooks []func(t *Tick, path string)
	next  string // asked for by the running system
	fresh bool   // one has loaded in the running edit or late phase
}

func newSceneSwitcher(g *Game) *sceneSwitcher {
	t := &g.tick
	publish := func(path string, data []byte) error { return g.host.Publish(path, data) }
	s := &sceneSwitcher{Scenes: scenes.New(g.world, g.assets, publish, t.Warn), tick: t}
	s.tunings = scenes.NewTunings(s.Scenes)
	s.reloader = scenes.NewReloader(s.Scenes, s.tunings, func(path string, data []byte) { t.Publish(path, data) })

	return s
}

// switchIfAsked carries out a LoadScene, and any that the new scene's hooks ask for.
func (s *sceneSwitcher) switchIfAsked() {
	for hops := 0; s.next != ""; hops++ {
		path := s.next
		s.next = ""
		if hops == scenefile.MaxDepth {
			panic(fault.New("scene-loop", "loading %s keeps loading another scene", path).
				Fix("do not always call LoadScene in OnScene"))
		}
		if err := s.enter(path); err != nil {
			panic(blame.Placed{Err: err})
		}
	}
}

func (s *sceneSwitcher) enter(path string) error {
	t := s.tick
	scene, err := s.File(path)
	if err != nil {
		return err
	}
	s.Enter(scene, !t.game.online || t.phase == PhaseEdit)
	s.fresh = true
	// A scene is the same whoever asked for it, a menu included. Online, only shared code can.
	defer func(side world.Partition) { t.side = side }(t.side)
	t.side = Shared
	for _, loaded := range s.hooks {
		loaded(t, scene.Path)
	}
	return nil
}

// follow has an online game's local entities catch up with its scene.
func (s *sceneSwitcher) follow() {
	if !s.tick.game.online {
		return
	}
	if err := s.Follow(); err != nil {
		panic(blame.Placed{Err: err})
	}
}
