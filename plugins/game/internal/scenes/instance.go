package scenes

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// An instance is one use of a scene file in the world.
type instance struct {
	scenes  *Scenes
	scene   *scenefile.Scene
	root    world.Entity // zero for the current scene
	local   bool         // all of it is, whatever the file says
	handles map[string]world.Entity
}

// gone is a handle that is never alive.
const gone = world.Entity(1<<31 - 1)

// instanceOf finds the entities that a scene has made.
func (s *Scenes) instanceOf(scene *scenefile.Scene, root world.Entity) *instance {
	in := &instance{scenes: s, scene: scene, root: root, local: root.Local(), handles: map[string]world.Entity{}}
	id := asset.IDOf(scene.Path)
	for e, origin := range s.origins.All() {
		if origin.Scene == id && origin.Root == root {
			in.handles[origin.Key.In(s.world)] = e
		}
	}
	return in
}

// unplaced returns an instance with no entities, for values whose references to entities do not matter.
func (s *Scenes) unplaced() *instance { return &instance{scenes: s} }

// withScene returns the same entities as those of another version of the file.
func (in *instance) withScene(scene *scenefile.Scene) *instance {
	other := *in
	other.scene = scene
	return &other
}

// handle returns the entity that stands for one of the file's, or gone.
func (in *instance) handle(e *scenefile.Entity) world.Entity { return cmp.Or(in.handles[e.Key], gone) }

func (in *instance) apply(to world.Value, fields []scenefile.Field) {
	for _, f := range fields {
		if err := f.Apply(to, in.handle); err != nil {
			panic(fault.List(err)[0]) // the file was checked, so the world is full
		}
	}
}

// spawn makes some of the file's entities: first all their handles, so that they can refer to each other.
func (in *instance) spawn(entities []*scenefile.Entity) {
	w, id := in.scenes.world, asset.IDOf(in.scene.Path)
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
			w.Add(handle, world.Parent{Entity: parent})
		}
		for _, c := range e.Components {
			in.scenes.values.Put(handle, in.value(c.Type, c))
		}
	}
}

func (in *instance) parentOf(e *scenefile.Entity) world.Entity {
	if e.Parent != nil {
		return in.handle(e.Parent)
	}
	if in.handles[e.Key] != in.root {
		return in.root
	}
	return 0
}

// value returns what a setting makes, or the type's defaults if it is nil. The result must not be changed.
func (in *instance) value(t *world.Type, setting *scenefile.Setting) world.Value {
	if setting != nil && setting.Constant.Valid() {
		return setting.Constant
	}
	return in.draft(t, setting)
}

// draft is value for a result that may be changed.
func (in *instance) draft(t *world.Type, setting *scenefile.Setting) world.Value {
	draft := in.scenes.values.Draft(t)
	if setting != nil {
		in.apply(draft, setting.Fields)
	}
	return draft
}
