package saves

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
)

// maxStartEntities is the largest world, at its start, in which the tunables of entities are noted.
const maxStartEntities = 4096

// Start is the tunables to which Go code gave values when the game started. Like those in scenes, they belong to
// the version of the game, as far as that code took nothing from outside it.
type Start struct {
	inputs     uint64
	identities map[world.Entity]string
	values     map[startOwner]map[string][]byte // by path, as stored; only those that differ from the files'
}

type startOwner struct {
	identity string // empty for a resource
	typ      *world.Type
}

// valuesOf returns nil if this version did not start with the owner.
func (s *Start) valuesOf(o owner) map[string][]byte {
	identity, known := s.identities[o.entity]
	if !known && o.entity != 0 {
		return nil
	}
	return s.values[startOwner{identity, o.typ}]
}

// WatchStart is called in a new world before its first scene loads, and the function that it returns after the start
// functions. What may differ from run to run is the resources in outside, if the start uses them, and bootData.
func (s *Saves) WatchStart(outside []*world.Type, bootData []byte) (done func()) {
	before := map[string][]byte{}
	for _, t := range outside {
		before[t.Name] = world.Reflect(s.world).Resource(t).AppendStored(nil)
	}
	scope := new(world.Scope)
	s.world.Enter(scope)
	return func() {
		inputs := xxh3.New()
		_, _ = inputs.Write(bootData)
		reads, writes := s.world.Uses(scope)
		for _, name := range slices.Sorted(slices.Values(append(reads, writes...))) {
			_, _ = inputs.Write(before[name])
		}
		s.scenes.Started()
		s.noteStart(inputs.Sum64())
	}
}

func (s *Saves) noteStart(inputs uint64) {
	s.Start = Start{inputs: inputs, values: map[startOwner]map[string][]byte{}}
	authored := s.scenes.Authored()
	all := slices.Collect(owners(s.world, nil, s.world.Len() <= maxStartEntities))
	s.Start.identities = identify(s.world, authored, all)
	for _, o := range all {
		values := map[string][]byte{}
		fromFiles := authored.Value(o.entity, o.typ)
		for _, t := range o.tunables {
			if live := t.of(o.live); fromFiles.Valid() && !live.Equal(t.of(fromFiles)) {
				values[t.path] = live.AppendStored(nil)
			}
		}
		s.Start.values[startOwner{s.Start.identities[o.entity], o.typ}] = values
	}
}

// identify says how to know each entity in another version of the game, where its handle may differ: by its name,
// or else by all that it starts with that is not tunable, and by its place among those that start alike.
func identify(w world.Driver, authored *scenes.Authored, all []owner) map[world.Entity]string {
	groups := map[string][]world.Entity{}
	seen := map[world.Entity]bool{0: true}
	for _, o := range all {
		if seen[o.entity] {
			continue
		}
		seen[o.entity] = true
		key := w.Name(o.entity)
		if key == "" {
			key = fingerprint(w, authored, o.entity)
		}
		groups[key] = append(groups[key], o.entity)
	}
	identities := map[world.Entity]string{}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		slices.Sort(groups[key])
		for i, e := range groups[key] {
			identities[e] = fmt.Sprintf("%s %d/%d", key, i+1, len(groups[key]))
		}
	}
	return identities
}

func fingerprint(w world.Driver, authored *scenes.Authored, e world.Entity) string {
	values := world.Reflect(w)
	var sum uint64 // of parts, whose order may change
	for _, t := range values.Types(e) {
		sum += xxh3.HashString(t.Name)
		live, defaults := values.Value(e, t), authored.Default(t)
		for i, f := range t.Fields {
			varies := f.Any(func(part *world.Field) bool { return part.Tunable || part.Kind == world.KindEntity })
			if !varies && !live.Index(i).Equal(defaults.Index(i)) {
				sum += xxh3.Hash(live.Index(i).AppendStored([]byte(t.Name + "." + f.Name)))
			}
		}
	}
	return fmt.Sprintf("#%016x", sum)
}
