package inspector

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
)

// The entities in one answer to a query: when it does not say, and at most.
const (
	defaultPage = 100
	maxPage     = 1000
)

// Reader answers questions about a world.
type Reader struct{ finder }

// NewReader returns a reader of a world.
func NewReader(w *world.World) Reader { return Reader{newFinder(w)} }

// World describes the tables and the resources. It leaves the systems for the caller.
func (r Reader) World() inspect.WorldDump {
	dump := inspect.WorldDump{
		Kind: "world", Tick: r.world.Tick(), Hash: fmt.Sprintf("%016x", r.world.Hash()), Entities: r.world.Len(),
		Archetypes: []inspect.Archetype{}, Systems: []inspect.System{}, Resources: map[string]json.RawMessage{},
	}
	for _, table := range r.values.Tables() {
		archetype := inspect.Archetype{Components: typeNames(table.Types), Count: len(table.Entities)}
		dump.Archetypes = append(dump.Archetypes, archetype)
	}
	for _, typ := range r.values.Schema().Types {
		if typ.Role == world.RoleResource && !typ.Hidden {
			dump.Resources[typ.Name] = r.values.Resource(typ).AppendJSON(nil)
		}
	}
	return dump
}

// Named lists the entities that have names.
func (r Reader) Named() []inspect.EntityRef {
	all := []inspect.EntityRef{}
	for _, name := range r.entityNames() {
		all = append(all, inspect.EntityRef{ID: name})
	}
	return all
}

// Entity returns every field of an entity.
func (r Reader) Entity(target inspect.Target) (inspect.EntityDump, error) {
	e, err := r.entity(target.ID)
	if err != nil {
		return inspect.EntityDump{}, err
	}
	dump := inspect.EntityDump{Kind: "entity", ID: r.world.ID(e), Components: r.components(e)}
	if name := r.world.Name(e); name != "" {
		dump.Name = &name
	}
	return dump, nil
}

func (r Reader) components(e world.Entity) map[string]json.RawMessage {
	components := map[string]json.RawMessage{}
	for _, typ := range r.values.Types(e) {
		components[typ.Name] = r.values.Value(e, typ).AppendJSON(nil)
	}
	return components
}

// Get returns the value at a path.
func (r Reader) Get(p inspect.Path) (json.RawMessage, error) {
	at, err := r.locate(p.Path)
	if err != nil {
		return nil, err
	}
	if at.typ == nil {
		return json.Marshal(r.components(at.entity))
	}
	value, err := r.value(at)
	return value.AppendJSON(nil), err
}

// Tunables lists an entity's tunable fields.
func (r Reader) Tunables(target inspect.Target) ([]inspect.Tunable, error) {
	e, err := r.entity(target.ID)
	tunables := []inspect.Tunable{}
	for _, typ := range r.values.Types(e) {
		typ.Leaves(func(path string, f *world.Field) {
			if value, err := r.values.Value(e, typ).At(path); err == nil && f.Tunable {
				tunables = append(tunables, inspect.Tunable{
					Path: typ.Name + "." + path, Label: f.Label, Min: f.Min, Max: f.Max, Step: f.Step,
					Value: value.AppendJSON(nil),
				})
			}
		})
	}
	return tunables, err
}

// Query returns a page of entities, those with names first.
func (r Reader) Query(q inspect.Query) (inspect.Page, error) {
	for _, name := range slices.Concat(q.With, q.Without) {
		if _, err := r.component(name); err != nil {
			return inspect.Page{}, err
		}
	}
	page := inspect.Page{Tick: r.world.Tick(), Entities: []inspect.Row{}}
	end := q.Offset + min(cmp.Or(q.Limit, defaultPage), maxPage)
	search := strings.ToLower(q.Search)
	found := func(text string) bool { return strings.Contains(strings.ToLower(text), search) }
	for _, table := range namedFirst(r.values.Tables()) {
		archetype := typeNames(table.Types)
		has := func(name string) bool { return slices.Contains(archetype, name) }
		lacks := func(name string) bool { return !has(name) }
		if slices.ContainsFunc(q.Without, has) || slices.ContainsFunc(q.With, lacks) {
			continue
		}
		whole := search == "" || slices.ContainsFunc(archetype, found)
		for _, e := range table.Entities {
			if !whole && !found(r.world.ID(e)) {
				continue
			}
			page.Total++
			if page.Total <= q.Offset || page.Total > end {
				continue
			}
			row := inspect.Row{ID: r.world.ID(e), Archetype: archetype}
			if q.Values {
				row.Components = r.components(e)
			}
			page.Entities = append(page.Entities, row)
		}
	}
	if page.Total > end {
		page.Next = &end
	}
	return page, nil
}

func namedFirst(tables []*world.Table) []*world.Table {
	var first, rest []*world.Table
	for _, table := range tables {
		if named(table) {
			first = append(first, table)
		} else {
			rest = append(rest, table)
		}
	}
	return append(first, rest...)
}
