package scenes

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// Authored tells what the default tags and the scene files give the world's values, whatever play has made of them.
// References to entities are not resolved. It lasts until the world is next changed by anything else.
type Authored struct {
	scenes   *Scenes
	files    map[asset.ID]*scenefile.Scene
	defaults map[*world.Type]world.Value
}

// Authored returns what the files give now.
func (s *Scenes) Authored() *Authored {
	return &Authored{scenes: s, files: map[asset.ID]*scenefile.Scene{}, defaults: map[*world.Type]world.Value{}}
}

func (a *Authored) file(id asset.ID) *scenefile.Scene {
	scene, known := a.files[id]
	if !known {
		scene = a.scenes.loaded(id)
		a.files[id] = scene
	}
	return scene
}

// Value returns an entity's component or, for entity zero, a resource. It is not Valid if it came from a file, or a
// part of one, that is no more. It must not be changed.
func (a *Authored) Value(e world.Entity, t *world.Type) world.Value {
	if e == 0 {
		return a.resource(t)
	}
	origin := a.scenes.origin.Read(e)
	if origin == nil {
		return a.Default(t)
	}
	scene := a.file(origin.Scene)
	if scene == nil {
		return world.Value{}
	}
	source := scene.Entity(origin.Key.In(a.scenes.world))
	if source == nil {
		return world.Value{}
	}
	if setting := source.Setting(t); setting != nil {
		return a.scenes.unplaced().value(t, setting)
	}
	return a.Default(t)
}

// Default returns what the tags give a type. It must not be changed.
func (a *Authored) Default(t *world.Type) world.Value {
	if !a.defaults[t].Valid() {
		a.defaults[t] = a.scenes.values.Draft(t)
	}
	return a.defaults[t]
}

// layers lists what has set resources, in order. The current scene may do so only in this version of the game.
func (a *Authored) layers() []asset.ID {
	now := a.scenes.current.Read()
	layers := slices.Clone(now.Layers.Items(a.scenes.world))
	if now.Path != 0 && !slices.Contains(layers, now.Path) {
		layers = append(layers, now.Path)
	}
	return layers
}

func (a *Authored) resource(t *world.Type) world.Value {
	draft := a.scenes.values.Draft(t)
	for _, id := range a.layers() {
		if id == startLayer {
			continue
		}
		scene := a.file(id)
		if scene == nil {
			return world.Value{}
		}
		if setting := scenefile.Find(scene.Resources, t); setting != nil {
			a.scenes.unplaced().apply(draft, setting.Fields)
		}
	}
	return draft
}

// SetSinceStart reports whether a scene that loaded after the game's start functions sets a field of a resource.
func (a *Authored) SetSinceStart(t *world.Type, path string) bool {
	layers := a.layers()
	return slices.ContainsFunc(layers[slices.Index(layers, startLayer)+1:], func(id asset.ID) bool {
		scene := a.file(id)
		return scene != nil && scenefile.Find(scene.Resources, t).Sets(path)
	})
}

// Source returns the path of the file that made an entity, if any, and whether it is one of the current scene's own.
func (s *Scenes) Source(e world.Entity) (path string, own bool) {
	origin := s.origin.Read(e)
	if origin == nil {
		return "", false
	}
	return s.world.AssetPath(uint64(origin.Scene)), origin.Root == 0 && origin.Scene == s.Current()
}

// Settings yields the current scene's own entities to which its file gives a component, each with that value.
func (s *Scenes) Settings(t *world.Type) iter.Seq2[world.Entity, world.Value] {
	return func(yield func(world.Entity, world.Value) bool) {
		scene := s.loaded(s.Current())
		if scene == nil {
			return
		}
		in := s.instanceOf(scene, 0)
		for _, e := range scene.Entities {
			setting, handle := e.Setting(t), in.handles[e.Key]
			if setting != nil && handle != 0 && !yield(handle, in.value(t, setting)) {
				return
			}
		}
	}
}
