package world

import (
	"cmp"
	"errors"
	"slices"
	"sync"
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

	texts, assets func() map[uint64]string
	byName        func() map[Text]Entity
	finds         atomic.Int64
}

// OpenView checks the outline of an image and returns a reader of it.
func OpenView(image []byte) (*View, error) {
	h, err := readHeader(image)
	if err != nil {
		return nil, err
	}
	v := &View{image: image[:h.size], header: h}
	v.schema, err = parseSchema(section(image, h.schema))
	if err != nil {
		return nil, corrupt(err)
	}
	v.texts, v.assets = v.lazyLog(h.texts), v.lazyLog(h.assets)
	v.byName = sync.OnceValue(v.indexNames)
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

// Clone returns a view of a copy of the bytes, whose values its owner may change.
func (v *View) Clone() *View {
	clone, err := OpenView(slices.Clone(v.image))
	if err != nil {
		panic(err) // they have been opened before
	}
	return clone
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
