// Package scenes makes entities from scene files, and keeps the world and those files in step: edits to a file
// go into the world, and what tools tune goes back into the file.
package scenes

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// Keep is the component that lets an entity, and its children, outlast a change of scene.
type Keep struct{}

// Origin is the component that says which part of which scene file made an entity.
type Origin struct {
	Scene asset.ID
	Key   world.Text
	Root  world.Entity // of the instance; zero for the current scene's own entities
}

// current says which scene is loaded. Visits counts loads, so that reloading a scene is a change too.
type current struct {
	_      struct{} `og:"name=og.Scene"`
	Path   asset.ID
	Visits uint32
	Layers world.List[asset.ID] `doc:"The scenes that set resources, the latest last. None is the game's start."`
}

// startLayer stands for the game's start functions among the layers.
const startLayer asset.ID = 0

// shown is the scene whose local entities are loaded. Online, the step cannot touch them, so they
// follow in the late phase; that also puts them right after a rollback or on joining a room.
type shown struct {
	_      struct{} `og:"name=og.ShownScene"`
	Path   asset.ID
	Visits uint32
}

// Scenes is the scenes of one world.
type Scenes struct {
	Drafts *Drafts

	world  world.Driver
	values world.Reflection
	assets *asset.Store
	warn   func(error)

	loader  *asset.Loader[*scenefile.Scene]
	current world.Resource[current]
	shown   world.Resource[shown]
	keeps   world.Component[Keep]
	origin  world.Component[Origin]
	origins *world.Query1[Origin]
	members world.Index[Origin]
}

// New registers the types that scenes need. Warn hears of files that an edit has broken.
func New(w world.Driver, assets *asset.Store, publish func(path string, data []byte) error, warn func(error)) *Scenes {
	drafts := &Drafts{publish: publish, saving: map[string]string{}, earlier: map[string][]byte{}}
	drafts.scenes = &Scenes{
		Drafts: drafts, world: w, values: world.Reflect(w), assets: assets, warn: warn,
		loader: asset.NewLoader(func(fsys fs.FS, path string) (*scenefile.Scene, error) {
			textOf := func(path string) ([]byte, error) { return drafts.read(fsys, path) }
			return scenefile.LoadWith(w.World, path, textOf)
		}).Pinned(), // a reload compares the file with what was loaded
		current: world.RegisterResource[current](w, world.Shared),
		shown:   world.RegisterResource[shown](w, world.Local),
		keeps:   world.Register[Keep](w),
		origin:  world.Register[Origin](w),
		origins: world.NewQuery1[Origin](w, world.ReadOnly()),
		members: world.NewIndex(w, func(o *Origin) uint64 { return memberKey(o.Root, o.Key) }),
	}
	return drafts.scenes
}

// Current returns the scene that is loaded, or zero.
func (s *Scenes) Current() asset.ID { return s.current.Read().Path }

// RequireShared panics unless the running code may change the scene.
func (s *Scenes) RequireShared() { s.current.Get() }

// File returns a scene, or its last good version if an edit has broken it.
func (s *Scenes) File(path string) (*scenefile.Scene, error) {
	scene, err := s.loader.Get(s.assets, asset.ID(s.world.Asset(path)))
	if scene == nil {
		return nil, err
	}
	s.warn(err)
	return scene, nil
}

// loaded returns the last good version of a scene that the world names, or nil.
func (s *Scenes) loaded(id asset.ID) *scenefile.Scene {
	if id == 0 {
		return nil
	}
	scene, _ := s.loader.Get(s.assets, id)
	return scene
}

// Enter makes a scene the current one. Without local, it leaves the local partition for [Scenes.Follow].
func (s *Scenes) Enter(scene *scenefile.Scene, local bool) {
	now := s.current.Get()
	now.Path = asset.IDOf(scene.Path)
	now.Visits++
	first := now.Visits == 1
	if local {
		*s.shown.Get() = shown{Path: now.Path, Visits: now.Visits}
	}
	if first || len(scene.Resources) > 0 {
		s.addLayer(now.Path)
	}
	parts := [2]bool{world.Shared: true, world.Local: local}
	if !first {
		s.empty(parts)
	}
	s.populate(scene, parts)
}

// Started notes that the game's start functions have run, on top of the scenes so far.
func (s *Scenes) Started() { s.addLayer(startLayer) }

func (s *Scenes) addLayer(id asset.ID) {
	layers := &s.current.Get().Layers
	if i := slices.Index(layers.Items(s.world), id); i >= 0 {
		layers.Delete(s.world, i)
	}
	layers.Append(s.world, id)
}

// Follow brings the local partition into line with what the step did to the shared one.
func (s *Scenes) Follow() error {
	s.world.DespawnOrphans(world.Local)
	now := s.current.Read()
	want := shown{Path: now.Path, Visits: now.Visits}
	if *s.shown.Read() == want {
		return nil
	}
	*s.shown.Get() = want
	if want.Path == 0 {
		return nil
	}
	scene, err := s.File(s.world.AssetPath(uint64(want.Path)))
	if err != nil {
		return err
	}
	parts := [2]bool{world.Local: true}
	s.empty(parts)
	s.populate(scene, parts)
	return nil
}

// Clear despawns every entity, even those that would outlast a change of scene.
func (s *Scenes) Clear() {
	var all []world.Entity
	for _, table := range s.values.Tables() {
		all = append(all, table.Entities...)
	}
	for _, e := range all {
		s.world.Despawn(e)
	}
}

// empty despawns all that is not kept from some partitions.
func (s *Scenes) empty(parts [2]bool) {
	var doomed []world.Entity
	for _, table := range s.values.Tables() {
		for _, e := range table.Entities {
			if parts[e.Partition()] && !s.kept(e) {
				doomed = append(doomed, e)
			}
		}
	}
	for _, e := range doomed {
		s.world.Despawn(e)
	}
}

func (s *Scenes) kept(e world.Entity) bool {
	for depth := 0; e != 0 && depth < scenefile.MaxAncestors; depth++ {
		if s.keeps.Has(e) {
			return true
		}
		e = s.world.Parent(e)
	}
	return false
}

// populate fills some partitions from a scene. What was kept, or is in the other partition, is not made twice.
func (s *Scenes) populate(scene *scenefile.Scene, parts [2]bool) {
	in := s.instanceOf(scene, 0)
	var fresh []*scenefile.Entity
	for _, e := range scene.Entities {
		if in.handles[e.Key] == 0 && parts[partitionOf(e.Local)] {
			fresh = append(fresh, e)
		}
	}
	in.spawn(fresh)
	for _, r := range scene.Resources {
		if parts[partitionOf(r.Type.Local)] {
			in.apply(s.values.Resource(r.Type), r.Fields)
		}
	}
}

func partitionOf(local bool) world.Partition {
	if local {
		return world.Local
	}
	return world.Shared
}

// instances returns the current scene, then every other instance that still has entities.
func (s *Scenes) instances() []*instance {
	type use struct {
		scene asset.ID
		root  world.Entity
	}
	own := use{scene: s.Current()}
	handles := map[use]map[string]world.Entity{own: {}}
	for e, origin := range s.origins.All() {
		u := use{origin.Scene, origin.Root}
		if handles[u] == nil {
			handles[u] = map[string]world.Entity{}
		}
		handles[u][origin.Key.In(s.world)] = e
	}
	uses := slices.SortedFunc(maps.Keys(handles), func(a, b use) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.scene, b.scene))
	})
	others := slices.DeleteFunc(uses, func(u use) bool { return u == own })
	var all []*instance
	for _, u := range slices.Insert(others, 0, own) {
		if scene := s.loaded(u.scene); scene != nil {
			all = append(all, &instance{
				scenes: s, scene: scene, root: u.root, local: u.root.Local(), handles: handles[u],
			})
		}
	}
	return all
}

// Remember reads the scenes of a world that came from elsewhere, so that later edits to their files can be told
// from what was there.
func (s *Scenes) Remember() { s.instances() }
