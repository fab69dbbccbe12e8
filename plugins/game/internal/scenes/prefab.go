package scenes

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Instantiate spawns a copy of a scene file, with further fields set, and returns its root.
func (s *Scenes) Instantiate(path string, local bool, overrides []map[string]any) (world.Entity, error) {
	prefab, err := s.File(path)
	if err != nil {
		return 0, err
	}
	in := &instance{
		scenes: s, scene: prefab, local: local, handles: make(map[string]world.Entity, len(prefab.Entities)),
	}
	entities := prefab.Entities
	for _, fields := range overrides {
		entities = slices.Clone(entities)
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			if err := in.override(entities, field, fields[field]); err != nil {
				return 0, err
			}
		}
	}
	top := prefab.Root()
	in.root = s.world.SpawnIn(partitionOf(local || top != nil && top.Local))
	if top != nil {
		in.handles[top.Key] = in.root
	} else {
		s.world.Add(in.root, scene.Transform{})
	}
	in.spawn(entities)
	return in.root, nil
}

// override replaces one of the entities with a copy that has a further field set.
func (in *instance) override(entities []*scenefile.Entity, path string, value any) error {
	values := in.scenes.values
	target := in.scene.Root()
	typ, field := values.Schema().Split(path)
	if typ == nil {
		member, rest, _ := strings.Cut(path, ".")
		target = in.scene.Entity(member)
		typ, field = values.Schema().Split(rest)
	}
	problem := fault.New("scene-override", "%s has no %s to override", in.scene.Path, path)
	if target == nil || target.Setting(typ) == nil {
		return problem.Fix("name a component that the prefab's root or member has")
	}
	line := scenefile.Field{Name: field, Value: value}
	if err := line.Apply(values.Draft(typ), in.handle); err != nil {
		return errors.Join(problem, err)
	}
	i := slices.Index(in.scene.Entities, target)
	changed := *entities[i]
	old := changed.Setting(typ)
	changed.Components = slices.Clone(changed.Components)
	setting := &scenefile.Setting{Type: typ, Fields: append(slices.Clip(old.Fields), line)}
	changed.Components[slices.Index(changed.Components, old)] = setting
	entities[i] = &changed
	return nil
}

// Member returns the entity of a prefab's instance that the file calls key, or zero.
func (s *Scenes) Member(root world.Entity, key string) world.Entity {
	return s.members.Find(memberKey(root, world.TextOf(key)))
}

// memberKey is as unlikely to collide as the hashes of two texts are.
func memberKey(root world.Entity, key world.Text) uint64 { return uint64(root) ^ uint64(key) }
