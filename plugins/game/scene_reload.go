package game

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// A use is a scene file with the root of one instance of it, which is zero for the current scene.
type use struct {
	scene *scenefile.Scene
	root  Entity
}

// scenesInUse lists the current scene, then every other instance that still has entities.
func (g *Game) scenesInUse() []use {
	type key struct {
		id   asset.ID
		root Entity
	}
	current := key{id: g.scenes.current.Read().Path}
	others := map[key]bool{}
	for _, origin := range g.scenes.origins.All() {
		others[key{origin.Scene, origin.Root}] = true
	}
	delete(others, current)
	var uses []use
	for _, k := range slices.Insert(slices.SortedFunc(maps.Keys(others), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.id, b.id))
	}), 0, current) {
		if s, _ := g.scenes.loader.Get(g.assets, k.id); s != nil {
			uses = append(uses, use{s, k.root})
		}
	}
	return uses
}

// rememberScenes reads the scenes of a world that another process loaded, so that later edits to their
// files can be told from what was there.
func (g *Game) rememberScenes() { g.scenesInUse() }

// reloadScenes carries into the world only what changed in the files, so that tuning a jump does not send
// the player back to the start. A file with errors changes nothing.
func (g *Game) reloadScenes(before []use) {
	current := g.scenes.current.Read().Path
	for _, old := range before {
		id := asset.IDOf(old.scene.Path)
		if s, _ := g.sceneAt(id); s != old.scene {
			g.instanceOf(s, old.root).update(old.scene, old.root == 0 && id == current)
		}
	}
}

// update applies the difference between an older version of the file and the instance's own. The scene
// is whole unless only kept entities remain of it.
func (in *instance) update(old *scenefile.Scene, whole bool) {
	w := in.game.world
	previous := map[string]*scenefile.Entity{}
	for _, e := range old.Entities {
		previous[e.Key] = e
	}
	if whole || in.root != 0 {
		in.spawn(slices.DeleteFunc(slices.Clone(in.scene.Entities), func(e *scenefile.Entity) bool {
			return previous[e.Key] != nil || whole && in.claim(e.Key)
		}))
	}
	for _, e := range in.scene.Entities {
		if was := previous[e.Key]; was != nil && w.Alive(in.handles[e.Key]) {
			in.updateEntity(in.handles[e.Key], was, e)
		}
		delete(previous, e.Key)
	}
	for _, e := range old.Entities {
		if previous[e.Key] != nil {
			w.Despawn(in.handles[e.Key])
		}
	}
	for _, t := range w.Schema().Types {
		if was, now := scenefile.Find(old.Resources, t), scenefile.Find(in.scene.Resources, t); whole && (was != nil || now != nil) {
			blank := &scenefile.Setting{Type: t}
			in.updateFields(w.Resource(t), cmp.Or(was, blank), cmp.Or(now, blank))
		}
	}
}

// claim takes a key that is new in the file for the live entity that was saved under it, so that saving
// with spawned entities does not double them. It reports whether the key, or its prefab, is alive already.
func (in *instance) claim(key string) bool {
	g := in.game
	top, _, _ := strings.Cut(key, "/")
	e := g.savedAs(top)
	if e != 0 && top == key {
		in.handles[key] = e
		if !Has[Origin](&g.tick, e) {
			g.world.Add(e, Origin{Scene: asset.IDOf(in.scene.Path), Key: g.world.Text(key)})
		}
		return true
	}
	if e == 0 {
		return false
	}
	origin := Read[Origin](&g.tick, e)
	return origin != nil && origin.Root == e
}

func (in *instance) updateEntity(handle Entity, was, now *scenefile.Entity) {
	w := in.game.world
	if (was.Parent == nil) != (now.Parent == nil) || was.Parent != nil && was.Parent.Key != now.Parent.Key {
		if parent := in.parentOf(now); parent == 0 {
			w.SetParent(handle, 0)
		} else {
			w.Add(handle, Parent{Entity: parent})
		}
	}
	for _, c := range was.Components {
		if now.Setting(c.Type) == nil {
			w.RemoveType(handle, c.Type)
		}
	}
	for _, c := range now.Components {
		if old := was.Setting(c.Type); old == nil {
			w.Put(handle, in.draft(c))
		} else if live := w.Value(handle, c.Type); live.Valid() {
			in.updateFields(live, old, c)
		}
	}
}

func (in *instance) updateFields(live world.Value, was, now *scenefile.Setting) {
	if slices.EqualFunc(was.Fields, now.Fields, func(a, b scenefile.Field) bool { return a.Name == b.Name && reflect.DeepEqual(a.Value, b.Value) }) {
		return
	}
	before, after := in.draft(was), in.draft(now)
	live.Field.Leaves(func(path string, _ *world.Field) {
		from, _ := before.At(path)
		if to, _ := after.At(path); !to.Equal(from) {
			field, _ := live.At(path)
			field.Assign(to)
		}
	})
}
