package game

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// A tuning is a field that a tool set: one of an entity's or, when that is zero, a resource's.
type tuning struct {
	entity Entity
	typ    *world.Type
	field  string
}

// tuned notes that a tool set the field at a path, or the whole value when the path is "".
func (g *Game) tuned(e Entity, typ *world.Type, path string) {
	typ.Leaves(func(leaf string, _ *world.Field) {
		within := path == "" || strings.HasPrefix(leaf+".", path+".") || strings.HasPrefix(path+".", leaf+".")
		if t := (tuning{e, typ, leaf}); within && !slices.Contains(g.scenes.tunings, t) {
			g.scenes.tunings = append(g.scenes.tunings, t)
		}
	})
}

// saveScenes returns the text of each scene in use with the world's tuning written in. What play moved,
// such as the player, is not tuning, and stays as the file has it.
func (g *Game) saveScenes(t *Tick, request inspect.SaveScene) (inspect.SavedScene, error) {
	saved := inspect.SavedScene{Tick: t.Tick(), Skipped: []string{}}
	editors, order := map[string]*sceneEditor{}, []*sceneEditor(nil)
	left := slices.DeleteFunc(slices.Clone(g.scenes.tunings), func(t tuning) bool { return t.entity != 0 && !g.world.Alive(t.entity) })
	for _, u := range g.scenesInUse() {
		e := editors[u.scene.Path]
		if e == nil {
			s, err := scenefile.Load(g.world.World, g.host.Assets, u.scene.Path) // as it is now, so as to lose no edit
			if err != nil {
				return saved, err
			}
			e = &sceneEditor{Editor: s.Edit(), scene: s}
			editors[s.Path], order = e, append(order, e)
		}
		e.use(g.instanceOf(e.scene, u.root))
		if len(order) == 1 && u.root == 0 && request.Spawned {
			saved.Spawned, left = e.writeSpawned(left)
		}
		left = e.writeTunings(left, len(order) == 1 && u.root == 0)
	}
	if len(order) == 0 {
		return saved, fault.New("scene-none", "the world was not made from a scene").Fix("set game.scene in the manifest")
	}
	for _, t := range left {
		reason := "no scene made its entity"
		if t.entity == 0 {
			reason = "no scene is current"
		}
		saved.Skipped = append(saved.Skipped, g.describeTuning(t)+": "+reason)
	}
	for _, e := range order {
		source := filepath.Join(g.host.Settings.Assets, e.scene.Path)
		if relative, err := filepath.Rel(g.host.Settings.Dir, source); err == nil {
			source = relative
		}
		saved.Scenes = append(saved.Scenes, inspect.SavedFile{Source: filepath.ToSlash(source), Lines: e.Lines(), Text: string(e.Text)})
		saved.Skipped = append(saved.Skipped, e.skipped...)
	}
	saved.SavedFile = saved.Scenes[0]
	return saved, nil
}

func (g *Game) describeTuning(t tuning) string {
	if t.entity == 0 {
		return t.typ.Name + "." + t.field
	}
	return g.world.ID(t.entity) + "." + t.typ.Name + "." + t.field
}

// sceneEditor writes one instance after another into a scene's text.
type sceneEditor struct {
	*scenefile.Editor
	scene   *scenefile.Scene
	in      *instance
	keys    map[Entity]string
	skipped []string
}

func (e *sceneEditor) use(in *instance) {
	e.in, e.keys = in, map[Entity]string{}
	for _, entity := range e.scene.Entities {
		if handle := in.handles[entity.Key]; handle != 0 {
			e.keys[handle] = entity.Key
		}
	}
	e.Refer = func(id string) string { return e.keys[in.game.world.Find(id)] }
}

// writeTunings writes those that belong to the instance, and returns the rest.
func (e *sceneEditor) writeTunings(tunings []tuning, current bool) (left []tuning) {
	var mine []tuning
	if current { // a reload of the code forgets what was set, but a tunable line that differs shows it
		for _, entity := range e.scene.Entities {
			if handle := e.in.handles[entity.Key]; handle != 0 && e.InFile(entity.Key) {
				mine = append(mine, tunableLines(handle, entity.Components)...)
			}
		}
		mine = append(mine, tunableLines(0, e.scene.Resources)...)
	}
	for _, t := range tunings {
		if t.entity == 0 && current || e.keys[t.entity] != "" {
			mine = append(mine, t)
		} else {
			left = append(left, t)
		}
	}
	for _, t := range mine {
		if err := e.write(t); err != nil {
			e.skipped = append(e.skipped, e.in.game.describeTuning(t)+": "+err.Error())
		}
	}
	return left
}

func tunableLines(e Entity, settings []*scenefile.Setting) (lines []tuning) {
	for _, s := range settings {
		s.Type.Leaves(func(path string, leaf *world.Field) {
			top, _, _ := strings.Cut(path, ".")
			if leaf.Tunable && slices.ContainsFunc(s.Fields, func(f scenefile.Field) bool { return f.Name == top }) {
				lines = append(lines, tuning{e, s.Type, path})
			}
		})
	}
	return lines
}

// write puts a field in the text, unless the file already gives it that value.
func (e *sceneEditor) write(t tuning) error {
	w, key := e.in.game.world, e.keys[t.entity]
	live, settings := w.Resource(t.typ), e.scene.Resources
	if t.entity != 0 {
		i := slices.IndexFunc(e.scene.Entities, func(entity *scenefile.Entity) bool { return entity.Key == key })
		if i < 0 {
			return nil // it is in the spawned section, which was written whole
		}
		live, settings = w.Value(t.entity, t.typ), e.scene.Entities[i].Components
	}
	if !live.Valid() {
		return nil
	}
	now, _ := live.At(t.field)
	was, _ := e.in.draft(cmp.Or(scenefile.Find(settings, t.typ), &scenefile.Setting{Type: t.typ})).At(t.field)
	switch {
	case now.Equal(was):
		return nil
	case t.entity != 0 && !e.InFile(key):
		return fmt.Errorf("it belongs to a prefab of %s, which cannot override a member", e.scene.Path)
	}
	return e.Set(key, t.typ, t.field, now)
}

// writeSpawned writes the shared entities that the hand-written part of the scene did not make. It returns
// how many, and the tunings that are not theirs.
func (e *sceneEditor) writeSpawned(tunings []tuning) (int, []tuning) {
	g, w := e.in.game, e.in.game.world
	taken, prefabs, spawned := map[string]bool{}, map[string]string{}, map[Entity]scenefile.Spawned{}
	for _, entity := range e.scene.Entities {
		taken[entity.Key], prefabs[entity.Key] = !e.InSpawned(entity.Key), entity.Prefab
	}
	for _, table := range w.Tables() {
		for _, entity := range table.Entities {
			origin := Read[Origin](&g.tick, entity)
			if entity.Local() || origin != nil && origin.Root != entity && !e.InSpawned(e.keys[entity]) {
				continue
			}
			s := scenefile.Spawned{Key: cmp.Or(e.keys[entity], w.Name(entity)), Prefab: prefabs[e.keys[entity]]}
			if s.Key == "" || taken[s.Key] {
				s.Key = spawnedKey(entity)
			}
			if origin != nil && origin.Root == entity {
				s.Prefab = w.AssetPath(uint64(origin.Scene))
			}
			taken[s.Key], e.keys[entity], spawned[entity] = true, s.Key, s
		}
	}
	var list []scenefile.Spawned
	for _, entity := range slices.Sorted(maps.Keys(spawned)) {
		s := spawned[entity]
		s.Parent, s.Components = e.keys[w.Parent(entity)], e.changesOf(entity, s)
		list = append(list, s)
	}
	skipped, err := e.SetSpawned(list)
	if e.skipped = append(e.skipped, skipped...); err != nil {
		e.skipped = append(e.skipped, "the spawned entities: "+err.Error())
		return 0, tunings
	}
	return len(list), slices.DeleteFunc(tunings, func(t tuning) bool { return spawned[t.entity].Key != "" })
}

// changesOf pairs an entity's components with their defaults, or with what its prefab gives them.
func (e *sceneEditor) changesOf(entity Entity, as scenefile.Spawned) (changes []scenefile.Change) {
	g, w := e.in.game, e.in.game.world
	var inherited []*scenefile.Setting
	in := &instance{game: g}
	if s, _ := g.scenes.loader.Get(g.assets, Asset[asset.ID](g, as.Prefab)); s != nil && s.Root() != nil {
		inherited, in = s.Root().Components, g.instanceOf(s, entity)
		for _, member := range s.Entities { // if the scene made the instance, it knows the members by longer keys
			in.handles[member.Key] = cmp.Or(in.handles[member.Key], e.in.handles[as.Key+"/"+member.Key])
		}
	}
	for _, typ := range w.Types(entity) {
		if !slices.Contains([]string{world.TypeName[world.Name](), world.TypeName[Parent](), world.TypeName[Origin]()}, typ.Name) {
			base := in.draft(cmp.Or(scenefile.Find(inherited, typ), &scenefile.Setting{Type: typ}))
			changes = append(changes, scenefile.Change{Value: w.Value(entity, typ), Base: base})
		}
	}
	return changes
}

// spawnedKey is the key under which an entity without a name is saved.
func spawnedKey(e Entity) string { return fmt.Sprintf("spawned-%d-%d", e.Index(), e.Generation()) }

// savedAs returns the live entity that a key of the spawned section was written from, or zero.
func (g *Game) savedAs(key string) Entity {
	if numbers, ok := strings.CutPrefix(key, "spawned-"); ok {
		key = "#" + strings.Replace(numbers, "-", ".", 1)
	}
	return g.world.Find(key)
}
