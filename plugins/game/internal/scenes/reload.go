package scenes

import (
	"reflect"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// Reloader carries into the world only what changed in scene files, so that tuning a jump does not send the
// player back to the start. A file with errors changes nothing.
type Reloader struct {
	scenes  *Scenes
	tunings *Tunings
	publish func(path string, data []byte)
}

// NewReloader returns a reloader that leaves notes for the game's next process in a published asset.
func NewReloader(s *Scenes, tunings *Tunings, publish func(path string, data []byte)) *Reloader {
	return &Reloader{s, tunings, publish}
}

// Begin is called before the asset store hears of changed files, and the function that it returns after.
func (r *Reloader) Begin() (apply func()) {
	before := r.scenes.instances()
	return func() {
		r.update(before)
		r.publishBacklog(before)
	}
}

// update brings instances from the versions of their files that they have to those that the store has.
func (r *Reloader) update(before []*instance) {
	current := r.scenes.Current()
	for _, old := range before {
		scene, _ := r.scenes.File(old.scene.Path)
		if scene == nil || scene == old.scene {
			continue
		}
		u := update{instance: old.withScene(scene), old: old.scene, tunings: r.tunings}
		u.whole = old.root == 0 && asset.IDOf(scene.Path) == current
		u.run()
	}
}

// An update applies the difference between an older version of a file and the instance's own.
type update struct {
	*instance
	old     *scenefile.Scene
	whole   bool // it is the current scene, not a prefab or what was kept of an earlier one
	tunings *Tunings
}

func (u *update) run() {
	w := u.scenes.world
	if u.whole || u.root != 0 {
		var added []*scenefile.Entity
		for _, e := range u.scene.Entities {
			if u.old.Entity(e.Key) == nil && (!u.whole || !u.claim(e.Key)) {
				added = append(added, e)
			}
		}
		u.spawn(added)
	}
	for _, e := range u.scene.Entities {
		if was := u.old.Entity(e.Key); was != nil && w.Alive(u.handles[e.Key]) {
			u.entity(u.handles[e.Key], was, e)
		}
	}
	for _, e := range u.old.Entities {
		if u.scene.Entity(e.Key) == nil {
			w.Despawn(u.handles[e.Key])
		}
	}
	for _, t := range u.scenes.values.Schema().Types {
		was, now := scenefile.Find(u.old.Resources, t), scenefile.Find(u.scene.Resources, t)
		if u.whole && (was != nil || now != nil) {
			u.fields("", u.scenes.values.Resource(t), t, was, now)
		}
	}
}

// claim takes a key that is new in the file for the live entity that was saved under it, so that saving
// with spawned entities does not double them. It reports whether the key, or its prefab, is alive already.
func (u *update) claim(key string) bool {
	top, _, _ := strings.Cut(key, "/")
	e := u.savedAs(top)
	if e == 0 {
		return false
	}
	origin := u.scenes.origin.Read(e)
	if top != key {
		return origin != nil && origin.Root == e
	}
	u.handles[key] = e
	if origin == nil {
		u.scenes.world.Add(e, Origin{Scene: asset.IDOf(u.scene.Path), Key: u.scenes.world.Text(key)})
	}
	return true
}

// savedAs returns the live entity that a key of the spawned section was written from, or zero.
func (u *update) savedAs(key string) world.Entity {
	if id, ok := idOfSpawnedKey(key); ok {
		key = id
	}
	return u.scenes.world.Find(key)
}

func (u *update) entity(handle world.Entity, was, now *scenefile.Entity) {
	w, values := u.scenes.world, u.scenes.values
	if parentKey(was) != parentKey(now) {
		if parent := u.parentOf(now); parent == 0 {
			w.SetParent(handle, 0)
		} else {
			w.Add(handle, world.Parent{Entity: parent})
		}
	}
	for _, c := range was.Components {
		if now.Setting(c.Type) == nil {
			values.RemoveType(handle, c.Type)
			u.tunings.forget(u.scene, now.Key, c.Type, "")
		}
	}
	for _, c := range now.Components {
		if old := was.Setting(c.Type); old == nil {
			values.Put(handle, u.value(c.Type, c))
		} else if live := values.Value(handle, c.Type); live.Valid() {
			u.fields(now.Key, live, c.Type, old, c)
		}
	}
}

func parentKey(e *scenefile.Entity) string {
	if e.Parent == nil {
		return ""
	}
	return e.Parent.Key
}

// fields writes the fields in which two settings differ. The file has the last word on those, over any tool.
func (u *update) fields(key string, live world.Value, t *world.Type, was, now *scenefile.Setting) {
	if was != nil && now != nil && slices.EqualFunc(was.Fields, now.Fields, sameLine) {
		return
	}
	before, after := u.value(t, was), u.value(t, now)
	t.Leaves(func(path string, _ *world.Field) {
		from, _ := before.At(path)
		to, _ := after.At(path)
		if !to.Equal(from) {
			field, _ := live.At(path)
			field.Assign(to)
			u.tunings.forget(u.scene, key, t, path)
		}
	})
}

func sameLine(a, b scenefile.Field) bool {
	return a.Name == b.Name && reflect.DeepEqual(a.Value, b.Value)
}
