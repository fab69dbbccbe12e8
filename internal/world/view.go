package world

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"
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
	pool   [2][]*Table // every table that it has had, of which parts are the first

	texts, assets logIndex
	byName        nameIndex
	finds         atomic.Int64
}

// OpenView checks the outline of an image and returns a reader of it.
func OpenView(image []byte) (*View, error) {
	v := new(View)
	if err := ReopenView(v, image); err != nil {
		return nil, err
	}
	return v, nil
}

// ReopenView is [OpenView] in the memory of a view that nobody reads any more. It allocates only for tables that
// the view has not had before. After an error the view must not be read.
func ReopenView(v *View, image []byte) error {
	h, err := readHeader(image)
	if err != nil {
		return err
	}
	v.schema, err = parseSchema(section(image, h.schema))
	if err != nil {
		return corrupt(err)
	}
	v.image = image[:h.size]
	v.header = h
	v.texts.reset(section(image, h.texts))
	v.assets.reset(section(image, h.assets))
	v.byName = nameIndex{}
	v.finds.Store(0)

	v.tables = v.tables[:0]
	budget := h.size // for the directory, whose records could otherwise all name the same bytes
	for p, part := range h.parts {
		v.slots[p] = view[slot](section(image, part.slots))
		records := view[imageTable](section(image, part.tables))
		first := len(v.tables)
		for index, record := range records {
			if index == len(v.pool[p]) {
				v.pool[p] = append(v.pool[p], new(Table))
			}
			t := v.pool[p][index]
			if index == maxTables || record.columns.len > budget || !v.openTable(t, record) {
				return corrupt(errors.New("a table lies outside it"))
			}
			budget -= record.columns.len
			if index > 0 && len(t.Entities) > 0 {
				v.tables = append(v.tables, t)
			}
		}
		v.parts[p] = v.pool[p][:len(records)]
		slices.SortFunc(v.tables[first:], func(a, b *Table) int { return cmp.Compare(a.key, b.key) })
	}
	return nil
}

// Clone returns a view of a copy of the bytes, whose values its owner may change.
func (v *View) Clone() *View {
	clone, err := OpenView(slices.Clone(v.image))
	if err != nil {
		panic(err) // they have been opened before
	}
	return clone
}

// openTable points t at a table of the image, and reports whether all of that lies inside it.
func (v *View) openTable(t *Table, record imageTable) bool {
	size := v.header.size
	if !record.entities.within(size) || !record.columns.within(size) {
		return false
	}
	columns := view[imageColumn](section(v.image, record.columns))
	*t = Table{
		Entities: view[Entity](section(v.image, record.entities)),
		Types:    slices.Grow(t.Types[:0], len(columns)),
		data:     slices.Grow(t.data[:0], len(columns)),
	}
	for _, c := range columns {
		if c.typ >= uint64(len(v.schema.Types)) {
			return false
		}
		typ := v.schema.Types[c.typ]
		var data []byte
		if c.data != 0 {
			x := extent{c.data, uint64(len(t.Entities) * typ.Size)}
			if !x.within(size) {
				return false
			}
			data = section(v.image, x)
		}
		t.Types = append(t.Types, typ)
		t.data = append(t.data, data)
		t.key += typ.key
	}
	return true
}

// View returns a view of a fresh snapshot, which suits tools and tests. A presenter uses a [ViewWriter].
func (w *World) View() *View {
	v, err := OpenView(w.Snapshot(nil))
	if err != nil {
		panic(err)
	}
	return v
}
