package game

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxPage is the most entities in one answer to a query.
const maxPage = 1000

func (g *Game) dumpWorld(t *Tick, _ struct{}) (inspect.WorldDump, error) {
	dump := inspect.WorldDump{
		Kind: "world", Tick: t.Tick(), Hash: fmt.Sprintf("%016x", t.Hash()), Entities: t.Len(),
		Archetypes: []inspect.Archetype{}, Systems: []inspect.System{}, Resources: map[string]json.RawMessage{},
	}
	for _, table := range world.Reflect(t).Tables() {
		dump.Archetypes = append(dump.Archetypes, inspect.Archetype{Components: typeNames(table.Types), Count: len(table.Entities)})
	}
	for _, s := range g.systems {
		reads, writes := g.world.Uses(&s.scope)
		dump.Systems = append(dump.Systems, inspect.System{Name: s.name, Matched: s.scope.Matched, Reads: reads, Writes: writes, Ms: milliseconds(s.last)})
	}
	for _, typ := range world.Reflect(t).Schema().Types {
		if typ.Role == world.RoleResource {
			dump.Resources[typ.Name] = world.Reflect(t).Resource(typ).AppendJSON(nil)
		}
	}
	return dump, nil
}

func (g *Game) dumpEntity(t *Tick, target inspect.Target) (inspect.EntityDump, error) {
	e, err := findEntity(t, target.ID)
	if err != nil {
		return inspect.EntityDump{}, err
	}
	dump := inspect.EntityDump{Kind: "entity", ID: t.ID(e), Components: componentsOf(t, e)}
	if name := t.Name(e); name != "" {
		dump.Name = &name
	}
	return dump, nil
}

func componentsOf(t *Tick, e Entity) map[string]json.RawMessage {
	components := map[string]json.RawMessage{}
	for _, typ := range world.Reflect(t).Types(e) {
		components[typ.Name] = world.Reflect(t).Value(e, typ).AppendJSON(nil)
	}
	return components
}

func (g *Game) get(t *Tick, p inspect.Path) (json.RawMessage, error) {
	at, err := locate(t, p.Path)
	if err != nil {
		return nil, err
	}
	if at.typ == nil {
		return json.Marshal(componentsOf(t, at.entity))
	}
	value, err := at.value(t)
	return value.AppendJSON(nil), err
}

// findPlaced finds an entity that has a Transform.
func (g *Game) findPlaced(t *Tick, id string) (Entity, error) {
	e, err := findEntity(t, id)
	if err == nil && !g.transforms.Has(e) {
		err = fault.New("unknown-component", "%s has no og.Transform, and so no position", id)
	}
	return e, err
}

func (g *Game) position(t *Tick, target inspect.Target) ([3]float32, error) {
	e, err := g.findPlaced(t, target.ID)
	at := t.Placement(e).Translation()
	return [3]float32{at.X, at.Y, at.Z}, err
}

func (g *Game) tunables(t *Tick, target inspect.Target) ([]inspect.Tunable, error) {
	e, err := findEntity(t, target.ID)
	tunables := []inspect.Tunable{}
	for _, typ := range world.Reflect(t).Types(e) {
		typ.Leaves(func(path string, f *world.Field) {
			if value, err := world.Reflect(t).Value(e, typ).At(path); err == nil && f.Tunable {
				tunables = append(tunables, inspect.Tunable{
					Path: typ.Name + "." + path, Label: f.Label, Min: f.Min, Max: f.Max, Step: f.Step, Value: value.AppendJSON(nil),
				})
			}
		})
	}
	return tunables, err
}

func (g *Game) query(t *Tick, q inspect.Query) (inspect.Page, error) {
	for _, name := range slices.Concat(q.With, q.Without) {
		if _, err := findComponent(t, name); err != nil {
			return inspect.Page{}, err
		}
	}
	page := inspect.Page{Tick: t.Tick(), Entities: []inspect.Row{}}
	end := q.Offset + min(cmp.Or(q.Limit, 100), maxPage)
	search := strings.ToLower(q.Search)
	found := func(text string) bool { return strings.Contains(strings.ToLower(text), search) }
	for _, table := range namedFirst(world.Reflect(t).Tables()) {
		archetype := typeNames(table.Types)
		has := func(name string) bool { return slices.Contains(archetype, name) }
		if slices.ContainsFunc(q.Without, has) || slices.ContainsFunc(q.With, func(name string) bool { return !has(name) }) {
			continue
		}
		whole := search == "" || slices.ContainsFunc(archetype, found)
		for _, e := range table.Entities {
			if !whole && !found(t.ID(e)) {
				continue
			}
			if page.Total++; page.Total <= q.Offset || page.Total > end {
				continue
			}
			row := inspect.Row{ID: t.ID(e), Archetype: archetype}
			if q.Values {
				row.Components = componentsOf(t, e)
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
	return slices.Concat(slices.DeleteFunc(slices.Clone(tables), unnamed), slices.DeleteFunc(tables, func(table *world.Table) bool { return !unnamed(table) }))
}
