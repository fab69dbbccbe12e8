package game

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// An instance is one use of a scene file in the world.
type instance struct {
	game    *Game
	scene   *scenefile.Scene
	root    Entity // zero for the current scene
	local   bool   // all of it is, whatever the file says
	handles map[string]Entity
}

// instanceOf finds the entities that a scene has made.
func (g *Game) instanceOf(s *scenefile.Scene, root Entity) *instance {
	in, id := &instance{game: g, scene: s, root: root, local: root.Local(), handles: map[string]Entity{}}, asset.IDOf(s.Path)
	for e, origin := range g.scenes.origins.All() {
		if origin.Scene == id && origin.Root == root {
			in.handles[origin.Key.In(g.world)] = e
		}
	}
	return in
}

// handle returns the entity that stands for one of the file's. One that is gone, or out of reach, gets a
// handle that is never alive.
func (in *instance) handle(e *scenefile.Entity) Entity { return cmp.Or(in.handles[e.Key], gone) }

const gone = Entity(1<<31 - 1)

func (in *instance) apply(to world.Value, fields []scenefile.Field) {
	for _, f := range fields {
		if err := f.Apply(to, in.handle); err != nil {
			panic(mistake{err}) // the file was checked, so the world is full
		}
	}
}

// spawn makes some of the file's entities: first all their handles, so that they can refer to each other.
func (in *instance) spawn(entities []*scenefile.Entity) {
	w, id := in.game.world, asset.IDOf(in.scene.Path)
	for _, e := range entities {
		if in.handles[e.Key] == 0 {
			in.handles[e.Key] = w.SpawnIn(partitionOf(e.Local || in.local))
		}
	}
	for _, e := range entities {
		handle := in.handles[e.Key]
		w.Add(handle, Origin{id, w.Text(e.Key), in.root})
		if in.root == 0 {
			w.SetName(handle, e.Key)
		}
		if parent := in.parentOf(e); parent != 0 {
			w.Add(handle, Parent{Entity: parent})
		}
		for _, c := range e.Components {
			w.Put(handle, in.draft(c))
		}
	}
}

func (in *instance) parentOf(e *scenefile.Entity) Entity {
	if e.Parent != nil {
		return in.handle(e.Parent)
	}
	if in.handles[e.Key] != in.root {
		return in.root
	}
	return 0
}

// draft returns the value that a setting makes, which must not be changed.
func (in *instance) draft(c *scenefile.Setting) world.Value {
	if c.Constant.Valid() {
		return c.Constant
	}
	draft := in.game.world.Draft(c.Type)
	in.apply(draft, c.Fields)
	return draft
}

// Overrides sets single fields of a prefab's instance, by "Component.field" for its root and
// "member.Component.field" for the rest. Values are written as in a scene.
type Overrides map[string]any

// Instantiate spawns a copy of a scene file and returns its root: the file's one entity without a parent or,
// if it has several, a new parent of them all. Despawning the root despawns the rest. Each of with is
// either [Overrides], or a component that the root gets instead of the file's. In an online game, a copy
// made by local code is local. The file's resources are ignored, and its entities get no names: see [Tick.Member].
func (t *Tick) Instantiate(path string, with ...any) Entity {
	s, err := t.game.sceneAt(Asset[asset.ID](t, path))
	if err != nil {
		panic(mistake{err})
	}
	in := &instance{game: t.game, scene: s, local: t.game.online && t.side == Local, handles: make(map[string]Entity, len(s.Entities))}
	top := s.Root()
	in.root = t.SpawnIn(partitionOf(in.local || top != nil && top.Local))
	if top != nil {
		in.handles[top.Key] = in.root
	} else {
		t.Add(in.root, Transform{})
	}
	entities := s.Entities
	for _, x := range with {
		if overrides, ok := x.(Overrides); ok {
			entities = in.override(entities, overrides)
		}
	}
	in.spawn(entities)
	for _, x := range with {
		if _, ok := x.(Overrides); !ok {
			t.Add(in.root, x)
		}
	}
	return in.root
}

// override returns a copy of the file's entities with further fields set.
func (in *instance) override(entities []*scenefile.Entity, overrides Overrides) []*scenefile.Entity {
	w := in.game.world
	entities = slices.Clone(entities)
	for _, path := range slices.Sorted(maps.Keys(overrides)) {
		i := slices.IndexFunc(entities, func(e *scenefile.Entity) bool { return in.handles[e.Key] == in.root })
		typ, field := w.Schema().Split(path)
		if member, rest, _ := strings.Cut(path, "."); typ == nil {
			i = slices.IndexFunc(entities, func(e *scenefile.Entity) bool { return e.Key == member })
			typ, field = w.Schema().Split(rest)
		}
		problem := fault.New("scene-override", "%s has no %s to override", in.scene.Path, path)
		if i < 0 || typ == nil || entities[i].Setting(typ) == nil {
			panic(problem.Fix("name a component that the prefab's root or member has"))
		}
		f := scenefile.Field{Name: field, Value: overrides[path]}
		if err := f.Apply(w.Draft(typ), in.handle); err != nil {
			panic(mistake{errors.Join(problem, err)})
		}
		e, old := *entities[i], entities[i].Setting(typ)
		e.Components = slices.Clone(e.Components)
		e.Components[slices.Index(e.Components, old)] = &scenefile.Setting{Type: typ, Fields: append(slices.Clip(old.Fields), f)}
		entities[i] = &e
	}
	return entities
}

// Member returns the entity of a prefab's instance that the file calls key, or zero.
func (t *Tick) Member(root Entity, key string) Entity {
	for e, origin := range t.game.scenes.origins.All() {
		if origin.Root == root && origin.Key.Is(key) {
			return e
		}
	}
	return 0
}
