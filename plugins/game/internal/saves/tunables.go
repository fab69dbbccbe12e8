package saves

import (
	"iter"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
)

// A tunable is a field that a new version of the game may rebalance. Vectors and lists count as one.
type tunable struct {
	path    string // within its type
	name    string // its type's, and then its path
	indices []int  // lead from the type to it
	former  string // its name in an older schema, or "" if that lacked it
}

func (t tunable) of(v world.Value) world.Value {
	for _, i := range t.indices {
		v = v.Index(i)
	}
	return v
}

// tunablesOf lists the tunables of a type, with their names in an older version of it, which may be nil.
func tunablesOf(t, old *world.Type) (all []tunable) {
	var walk func(f, former *world.Field, at tunable)
	walk = func(f, former *world.Field, at tunable) {
		if f.Unsaved || !f.Any(func(part *world.Field) bool { return part.Tunable }) {
			return
		}
		switch f.Kind {
		case world.KindStruct:
			for i, c := range f.Fields {
				if former == nil || c.Former(former) == nil {
					walk(c, nil, at.child(i, c.Name, ""))
				} else {
					walk(c, c.Former(former), at.child(i, c.Name, c.Former(former).Name))
				}
			}
		case world.KindArray:
			for i := range f.Len {
				index := strconv.Itoa(i)
				if former == nil || former.Elem == nil || former.Kind == world.KindArray && i >= former.Len {
					walk(f.Elem, nil, at.child(i, index, ""))
				} else {
					walk(f.Elem, former.Elem, at.child(i, index, index))
				}
			}
		default:
			if !f.Holds(world.KindEntity) {
				all = append(all, at)
			}
		}
	}
	if old == nil {
		walk(&t.Field, nil, tunable{name: t.Name})
	} else {
		walk(&t.Field, &old.Field, tunable{name: t.Name, former: old.Name})
	}
	return all
}

func (t tunable) child(index int, name, formerName string) tunable {
	c := tunable{path: world.JoinPath(t.path, name), name: t.name + "." + name}
	c.indices = append(slices.Clip(t.indices), index)
	if formerName != "" {
		c.former = t.former + "." + formerName
	}
	return c
}

// An owner is a component of an entity, or a resource, that has tunables.
type owner struct {
	entity   world.Entity // zero for a resource
	typ      *world.Type
	live     world.Value
	tunables []tunable
}

// owners yields the world's resources and then, if asked, its components. Old is an earlier schema, or nil.
func owners(w world.Driver, old *world.Schema, components bool) iter.Seq[owner] {
	values := world.Reflect(w)
	schema := values.Schema()
	formers := map[*world.Type]*world.Type{}
	if old != nil {
		for _, t := range slices.Backward(old.Types) {
			formers[schema.Successor(t, old)] = t
		}
	}
	tunables := map[*world.Type][]tunable{}
	for _, t := range schema.Types {
		tunables[t] = tunablesOf(t, formers[t])
	}
	return func(yield func(owner) bool) {
		for _, t := range schema.Types {
			if t.Role == world.RoleResource && tunables[t] != nil &&
				!yield(owner{0, t, values.Resource(t), tunables[t]}) {
				return
			}
		}
		for _, table := range values.Tables() {
			for _, t := range table.Types {
				if !components || tunables[t] == nil {
					continue
				}
				for _, e := range table.Entities {
					if !yield(owner{e, t, values.Value(e, t), tunables[t]}) {
						return
					}
				}
			}
		}
	}
}

// findUnchanged lists the tunables that still have the values that this version of the game gave them.
func (s *Saves) findUnchanged() savefile.Tunables {
	found := savefile.Tunables{
		FromFiles: map[string]savefile.EntitySet{}, FromStart: map[string]savefile.EntitySet{},
		Inputs: s.Start.inputs, Identities: s.Start.identities,
	}
	authored := s.scenes.Authored()
	for o := range owners(s.world, nil, true) {
		fromFiles := authored.Value(o.entity, o.typ)
		for _, t := range o.tunables {
			live := t.of(o.live)
			if fromStart := s.startValue(authored, o, t); fromStart != nil {
				if string(live.AppendStored(nil)) == string(fromStart) {
					found.FromStart[t.name] = found.FromStart[t.name].With(o.entity)
				}
			} else if fromFiles.Valid() && live.Equal(t.of(fromFiles)) {
				found.FromFiles[t.name] = found.FromFiles[t.name].With(o.entity)
			}
		}
	}
	return found
}

// updateUnchanged gives the tunables of a world that has just loaded this version's values, if play had not changed
// them. Where it cannot tell what this version would give, the saved value stays.
func (s *Saves) updateUnchanged(saved savefile.Tunables, old *world.Schema) {
	authored := s.scenes.Authored()
	sameInputs := saved.Inputs == s.Start.inputs
	for o := range owners(s.world, old, true) {
		fromFiles := authored.Value(o.entity, o.typ)
		for _, t := range o.tunables {
			wasFromFiles := t.former == "" || saved.FromFiles[t.former].Has(o.entity)
			wasFromStart := saved.FromStart[t.former].Has(o.entity) && sameInputs && s.Start.valuesOf(o) != nil
			if !wasFromFiles && !wasFromStart {
				continue
			}
			live, fromStart := t.of(o.live), s.startValue(authored, o, t)
			switch {
			case fromStart != nil && sameInputs:
				_, _ = live.SetStored(t.name, fromStart) // this process wrote it
			case fromStart == nil && fromFiles.Valid() && !live.Equal(t.of(fromFiles)):
				live.Assign(t.of(fromFiles))
			}
		}
	}
}

// startValue returns what the start functions made of a tunable, unless they left it alone or a scene has set it since.
func (s *Saves) startValue(authored *scenes.Authored, o owner, t tunable) []byte {
	value := s.Start.valuesOf(o)[t.path]
	if value != nil && o.entity == 0 && authored.SetSinceStart(o.typ, t.path) {
		return nil
	}
	return value
}
