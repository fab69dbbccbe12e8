package scenes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// spawnedKey is the key under which an entity without a name is saved.
func spawnedKey(e world.Entity) string {
	return fmt.Sprintf("spawned-%d-%d", e.Index(), e.Generation())
}

// idOfSpawnedKey returns the id of the entity that such a key was made for.
func idOfSpawnedKey(key string) (id string, ok bool) {
	numbers, ok := strings.CutPrefix(key, "spawned-")
	return "#" + strings.Replace(numbers, "-", ".", 1), ok
}

// writeSpawned writes the shared entities that the hand-written part of the scene did not make, and returns them.
func (f *fileWriter) writeSpawned() (written map[world.Entity]bool) {
	const what = "the spawned entities"
	section := f.SpawnedSection()
	loaded := f.scenes.loaded(f.scenes.Current())
	if section != "" && !f.sections[section] && loaded != nil && section != loaded.Edit().SpawnedSection() {
		f.skip(what, "the file has changed below the marker since the game read it")
		return nil
	}
	in := f.scenes.instanceOf(f.scene, 0)
	keys := f.refer(in)
	spawned := f.findSpawned(keys)
	members := map[world.Entity]*instance{}
	for _, prefab := range f.scenes.instances() {
		members[prefab.root] = prefab
	}
	written = map[world.Entity]bool{}
	var list []scenefile.Spawned
	for _, e := range slices.Sorted(maps.Keys(spawned)) {
		s := spawned[e]
		s.Parent = keys[f.scenes.world.Parent(e)]
		s.Components = in.changesOf(e, s, members[e])
		list = append(list, s)
		written[e] = true
	}
	skipped, err := f.SetSpawned(list)
	if err != nil {
		f.skip(what, err)
		return nil
	}
	f.skipped = append(f.skipped, skipped...)
	return written
}

// findSpawned returns the entities that belong below the marker, and adds their keys to those of the file.
func (f *fileWriter) findSpawned(keys map[world.Entity]string) map[world.Entity]scenefile.Spawned {
	w := f.scenes.world
	taken, belowMarker := map[string]bool{}, f.SpawnedKeys()
	for _, e := range f.scene.Entities {
		taken[e.Key] = !belowMarker[e.Key]
	}
	spawned := map[world.Entity]scenefile.Spawned{}
	for _, table := range f.scenes.values.Tables() {
		for _, e := range table.Entities {
			origin := f.scenes.origin.Read(e)
			if e.Local() || origin != nil && origin.Root != e && !belowMarker[keys[e]] {
				continue
			}
			s := scenefile.Spawned{Key: cmp.Or(keys[e], w.Name(e))}
			if s.Key == "" || taken[s.Key] {
				s.Key = spawnedKey(e)
			}
			if origin != nil && origin.Root == e {
				s.Prefab = w.AssetPath(uint64(origin.Scene))
			} else if source := f.scene.Entity(keys[e]); source != nil {
				s.Prefab = source.Prefab
			}
			taken[s.Key] = true
			keys[e] = s.Key
			spawned[e] = s
		}
	}
	return spawned
}

// changesOf pairs an entity's components with their defaults, or with what its prefab gives them. Own is the
// instance that the entity is the root of, unless the scene placed it.
func (in *instance) changesOf(e world.Entity, as scenefile.Spawned, own *instance) (changes []scenefile.Change) {
	s := in.scenes
	var inherited []*scenefile.Setting
	source := &instance{scenes: s, handles: map[string]world.Entity{}}
	if prefab := s.loaded(asset.ID(s.world.Asset(as.Prefab))); prefab != nil && prefab.Root() != nil {
		inherited = prefab.Root().Components
		for _, member := range prefab.Entities {
			source.handles[member.Key] = in.handles[as.Key+"/"+member.Key]
		}
		source.handles[prefab.Root().Key] = e
	}
	source = cmp.Or(own, source)
	implied := []string{world.TypeName[world.Name](), world.TypeName[world.Parent](), world.TypeName[Origin]()}
	for _, t := range s.values.Types(e) {
		if !slices.Contains(implied, t.Name) {
			base := source.value(t, scenefile.Find(inherited, t))
			changes = append(changes, scenefile.Change{Value: s.values.Value(e, t), Base: base})
		}
	}
	return changes
}
