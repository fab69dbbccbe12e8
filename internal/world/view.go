package world

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"
)

// View reads a copy of a world in place: a snapshot, or what a [ViewWriter] wrote. It is valid while
// those bytes are, and safe for concurrent use. Nothing may be written through it.
type View struct {
	image  []byte
	header *imageHeader
	schema *Schema
	parts  [2][]*Table // by index, the resource table first
	tables []*Table
	slots  [2][]slot

	texts, assets func() map[uint64]string
}

// Table is the entities of a view that have one set of components.
type Table struct {
	Entities []Entity
	Types    []*Type // all that the entities have, whether or not the view holds their values

	data [][]byte // by type; nil when left out
	key  uint64
}

// OpenView checks the outline of an image and returns a reader of it.
func OpenView(image []byte) (*View, error) {
	h, err := readHeader(image)
	if err != nil {
		return nil, err
	}
	v := &View{image: image[:h.size], header: h}
	if v.schema, err = parseSchema(section(image, h.schema)); err != nil {
		return nil, corrupt(err)
	}
	v.texts, v.assets = v.lazyLog(h.texts), v.lazyLog(h.assets)
	budget := h.size // for the directory, whose records could otherwise all name the same bytes
	for p, part := range h.parts {
		v.slots[p] = view[slot](section(image, part.slots))
		for _, record := range view[imageTable](section(image, part.tables)) {
			t := v.openTable(record)
			if t == nil || record.columns.len > budget || len(v.parts[p]) == maxTables {
				return nil, corrupt(errors.New("a table lies outside it"))
			}
			budget -= record.columns.len
			v.parts[p] = append(v.parts[p], t)
		}
		first := len(v.tables)
		for index, t := range v.parts[p] {
			if index > 0 && len(t.Entities) > 0 {
				v.tables = append(v.tables, t)
			}
		}
		slices.SortFunc(v.tables[first:], func(a, b *Table) int { return cmp.Compare(a.key, b.key) })
	}
	return v, nil
}

func (v *View) openTable(record imageTable) *Table {
	size := v.header.size
	if !record.entities.within(size) || !record.columns.within(size) {
		return nil
	}
	columns := view[imageColumn](section(v.image, record.columns))
	t := &Table{
		Entities: view[Entity](section(v.image, record.entities)),
		Types:    make([]*Type, len(columns)),
		data:     make([][]byte, len(columns)),
	}
	for i, c := range columns {
		if c.typ >= uint64(len(v.schema.Types)) {
			return nil
		}
		t.Types[i] = v.schema.Types[c.typ]
		t.key += t.Types[i].key
		if c.data == 0 {
			continue
		}
		x := extent{c.data, uint64(len(t.Entities) * t.Types[i].Size)}
		if !x.within(size) {
			return nil
		}
		t.data[i] = section(v.image, x)
	}
	return t
}

func (v *View) lazyLog(x extent) func() map[uint64]string {
	return sync.OnceValue(func() map[uint64]string {
		index := map[uint64]string{}
		for id, text := range entries(section(v.image, x)) {
			index[id] = string(text)
		}
		return index
	})
}

// View returns a view of a fresh snapshot, which suits tools and tests. A presenter uses a [ViewWriter].
func (w *World) View() *View {
	v, err := OpenView(w.Snapshot(nil))
	if err != nil {
		panic(err)
	}
	return v
}

func (v *View) memory() []byte     { return v.image }
func (v *View) text(t Text) string { return v.texts()[uint64(t)] }

// AssetPath returns the path that an asset's id was made from, or "".
func (v *View) AssetPath(id uint64) string { return v.assets()[id] }

// Bytes returns the image that the view reads.
func (v *View) Bytes() []byte { return v.image }

// Tick returns the number of steps that the world had done.
func (v *View) Tick() uint64 { return v.header.tick }

// Schema returns the world's types.
func (v *View) Schema() *Schema { return v.schema }

// Tables returns the tables that have entities, in the order in which queries visit them.
func (v *View) Tables() []*Table { return v.tables }

// Len returns the number of entities.
func (v *View) Len() int {
	n := 0
	for _, t := range v.tables {
		n += len(t.Entities)
	}
	return n
}

// Assets lists the paths of all the assets that the game has named, sorted.
func (v *View) Assets() []string { return slices.Sorted(maps.Values(v.assets())) }

// Locate returns an entity's table and row, or nil if it is not alive.
func (v *View) Locate(e Entity) (*Table, int) {
	slots, tables := v.slots[e.Partition()], v.parts[e.Partition()]
	if int(e.Index()) >= len(slots) {
		return nil, 0
	}
	s := slots[e.Index()]
	if s.generation != e.Generation() || s.table == 0 || int(s.table) >= len(tables) || int(s.row) >= len(tables[s.table].Entities) {
		return nil, 0
	}
	return tables[s.table], int(s.row)
}

// Alive reports whether the entity exists.
func (v *View) Alive(e Entity) bool {
	t, _ := v.Locate(e)
	return t != nil
}

// column returns a type's values, or nil.
func (t *Table) column(typ *Type) []byte {
	if t != nil {
		if i := slices.Index(t.Types, typ); i >= 0 {
			return t.data[i]
		}
	}
	return nil
}

func (v *View) cell(t *Table, row int, typ *Type) Value {
	data := t.column(typ)
	if data == nil || row >= len(t.Entities) {
		return Value{}
	}
	return Value{Field: &typ.Field, data: data[row*typ.Size : (row+1)*typ.Size], source: v}
}

// Value returns an entity's component by schema. It is not Valid if the view does not hold one.
func (v *View) Value(e Entity, typ *Type) Value {
	t, row := v.Locate(e)
	return v.cell(t, row, typ)
}

// Resource returns a resource by schema. It is not Valid if the view does not hold it.
func (v *View) Resource(typ *Type) Value {
	if typ == nil {
		return Value{}
	}
	return v.cell(v.resources(typ.partition()), 0, typ)
}

func (v *View) resources(p Partition) *Table {
	if len(v.parts[p]) == 0 {
		return nil
	}
	return v.parts[p][0]
}

// Name returns the entity's name, or "".
func (v *View) Name(e Entity) string {
	if name := v.Value(e, v.schema.Types[nameType]); name.Valid() {
		return at[Text](name.data, 0).In(v)
	}
	return ""
}

// ID returns what tools call the entity: its name, else "#index.generation".
func (v *View) ID(e Entity) string { return idOf(v.Name(e), e) }

// Parent returns the entity's parent, or zero.
func (v *View) Parent(e Entity) Entity {
	if parent := v.Value(e, v.schema.Types[parentType]); parent.Valid() {
		return *at[Entity](parent.data, 0)
	}
	return 0
}

// Find returns the entity with the given name or "#index.generation", or zero.
func (v *View) Find(id string) Entity {
	if e, ok := parseEntity(id); ok && v.Alive(e) {
		return e
	}
	for _, t := range v.tables {
		if row := slices.Index(view[Text](t.column(v.schema.Types[nameType])), textOf(id)); row >= 0 {
			return t.Entities[row]
		}
	}
	return 0
}
