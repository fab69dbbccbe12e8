package scenes

import (
	"bytes"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// maxTuned is the longest value, as JSON, that is remembered.
const maxTuned = 1 << 20

// A tuning is a value that a tool gave to part of an entity or a resource, whatever play has made of it since.
type tuning struct {
	target
	Entity world.Entity // zero for a resource
	ID     world.Text   // what the tool called the entity
	Value  world.Text   // JSON; empty if it was too long
	Tick   uint64
}

// A target is the place in a file that a tuning is for.
type target struct {
	Scene asset.ID     // zero if no scene made the entity, or none was current
	Root  world.Entity // of a prefab's instance; the entity itself if no scene made it
	Key   world.Text   // empty for a resource
	Type  world.Text   // empty if the entity was despawned
	Path  world.Text
}

// tuned lists the tunings, the latest last. As it is in the world, a reload of the code keeps it, and a seek or a
// restore takes back the tunings that it undoes.
type tuned struct {
	_    struct{} `og:"name=og.Tunings,unsaved"`
	List world.List[tuning]
}

// Tunings remembers what tools have set, for [Writer] to put in the files.
type Tunings struct {
	scenes *Scenes
	tuned  world.Resource[tuned]

	// What each file held when a part of it was tuned shows whether it has been edited since. Files are no part
	// of the run, so this is kept outside the world.
	bases  map[target]base
	latest map[asset.ID][]byte
}

type base struct {
	tuning tuning
	text   []byte
}

// NewTunings registers the resource that holds them.
func NewTunings(s *Scenes) *Tunings {
	resource := world.RegisterResource[tuned](s.world, world.Local)
	world.TypeOf(resource).Hidden = true
	return &Tunings{scenes: s, tuned: resource, bases: map[target]base{}, latest: map[asset.ID][]byte{}}
}

// Note records that a tool has just set the parts of a value at some dotted paths. Entity zero stands for resources.
func (ts *Tunings) Note(e world.Entity, t *world.Type, paths ...string) {
	w, values := ts.scenes.world, ts.scenes.values
	whole := values.Value(e, t)
	if e == 0 {
		whole = values.Resource(t)
	}
	next := ts.tuningOf(e)
	next.Type = w.Text(t.Name)
	text := ts.textOf(next.Scene)
	for _, path := range paths {
		part, err := whole.At(path)
		if err != nil {
			continue
		}
		next.Path, next.Value = w.Text(path), 0
		if value := part.String(); len(value) <= maxTuned {
			next.Value = w.Text(value)
		}
		ts.drop(func(old tuning) bool { return old.sameOwner(next.target) && within(old.Path.In(w), path) })
		ts.tuned.Get().List.Append(w, next)
		if ts.bases[next.target].tuning != next { // else the journal is applying it again
			ts.bases[next.target] = base{next, text}
		}
	}
}

// NoteDespawn records that a tool is about to despawn an entity.
func (ts *Tunings) NoteDespawn(e world.Entity) {
	next := ts.tuningOf(e)
	ts.drop(func(old tuning) bool { return old.Entity == e || old.target == next.target })
	if next.Scene != 0 && next.Root == 0 {
		ts.tuned.Get().List.Append(ts.scenes.world, next)
	}
}

func (ts *Tunings) tuningOf(e world.Entity) tuning {
	w := ts.scenes.world
	if e == 0 {
		return tuning{target: target{Scene: ts.scenes.Current()}, Tick: w.Tick()}
	}
	next := tuning{target: target{Root: e}, Entity: e, ID: w.Text(w.ID(e)), Tick: w.Tick()}
	if origin := ts.scenes.origin.Read(e); origin != nil {
		next.target = target{Scene: origin.Scene, Root: origin.Root, Key: origin.Key}
	}
	return next
}

// textOf returns a scene's file as it is now. Tunings that saw the same text share it.
func (ts *Tunings) textOf(id asset.ID) []byte {
	if id == 0 {
		return nil
	}
	text, _ := asset.Read(ts.scenes.assets.FS(), ts.scenes.world.AssetPath(uint64(id)))
	if !bytes.Equal(text, ts.latest[id]) {
		ts.latest[id] = text
	}
	return ts.latest[id]
}

func (t target) sameOwner(other target) bool {
	t.Path = other.Path
	return t == other
}

// within reports whether a dotted path is another, or lies below it.
func within(path, outer string) bool { return outer == "" || strings.HasPrefix(path+".", outer+".") }

// forget drops the tunings at and below a path of one of a scene's entities or, when key is "", of a resource.
func (ts *Tunings) forget(scene *scenefile.Scene, key string, t *world.Type, path string) {
	id := asset.IDOf(scene.Path)
	ts.drop(func(old tuning) bool {
		return old.Scene == id && old.Key.Is(key) && old.Type.Is(t.Name) && within(old.Path.In(ts.scenes.world), path)
	})
}

func (ts *Tunings) drop(unwanted func(tuning) bool) {
	if slices.ContainsFunc(ts.all(), unwanted) {
		ts.tuned.Get().List.Resize(ts.scenes.world, len(slices.DeleteFunc(ts.all(), unwanted)))
	}
}

func (ts *Tunings) all() []tuning { return ts.tuned.Read().List.Items(ts.scenes.world) }

// List returns the tunings, the latest last.
func (ts *Tunings) List() []inspect.Tuning {
	w := ts.scenes.world
	list := []inspect.Tuning{}
	for _, t := range ts.all() {
		list = append(list, inspect.Tuning{
			ID: t.ID.In(w), File: w.AssetPath(uint64(t.Scene)), Key: t.Key.In(w), Copy: t.Scene != 0 && t.Root != 0,
			Path: world.JoinPath(t.Type.In(w), t.Path.In(w)), Value: []byte(t.Value.In(w)), Tick: t.Tick,
		})
	}
	return list
}

// label returns a tuning's path as a script would write it.
func (t tuning) label(s world.Source) string {
	return world.JoinPath(t.ID.In(s), world.JoinPath(t.Type.In(s), t.Path.In(s)))
}
