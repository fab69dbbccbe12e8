package world

import (
	"maps"
	"slices"
)

// RawView reads a view by schema and by table, for the engine's own presenters and tools.
type RawView struct{ *View }

// Raw returns the access by schema and by table to a view.
func Raw(v *View) RawView { return RawView{v} }

// Schema returns the world's types.
func (v RawView) Schema() *Schema { return v.schema }

// Tables returns the tables that have entities, in the order in which queries visit them.
func (v RawView) Tables() []*Table { return v.tables }

// Assets lists the paths of all the assets that the game has named, sorted.
func (v RawView) Assets() []string { return slices.Sorted(maps.Values(v.assets.strings())) }

// Locate returns an entity's table and row, or nil if it is not alive.
func (v RawView) Locate(e Entity) (*Table, int) {
	slots := v.slots[e.Partition()]
	tables := v.parts[e.Partition()]
	if int(e.Index()) >= len(slots) {
		return nil, 0
	}
	s := slots[e.Index()]
	if s.generation != e.Generation() || s.table == 0 || int(s.table) >= len(tables) ||
		int(s.row) >= len(tables[s.table].Entities) {
		return nil, 0
	}
	return tables[s.table], int(s.row)
}

// Value returns an entity's component by schema. It is not Valid if the view does not hold one.
func (v RawView) Value(e Entity, typ *Type) Value {
	t, row := v.Locate(e)
	return v.cell(t, row, typ)
}

// Resource returns a resource by schema. It is not Valid if the view does not hold it.
func (v RawView) Resource(typ *Type) Value {
	if typ == nil {
		return Value{}
	}
	return v.cell(v.resources(typ.partition()), 0, typ)
}
