package world

import "math/bits"

// typeSet has a bit for each type, by id.
type typeSet [maxTypes / 64]uint64

func (s *typeSet) has(id int) bool { return s[uint(id)/64%uint(len(s))]>>(uint(id)%64)&1 != 0 }
func (s *typeSet) add(id int)      { s[id/64] |= 1 << (id % 64) }
func (s *typeSet) flip(id int)     { s[id/64] ^= 1 << (id % 64) }

// all yields the ids in rising order.
func (s *typeSet) all(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// An archetype is a set of components. Unlike its tables, it outlives a restore, and so do its edges.
type archetype struct {
	types  typeSet
	key    uint64
	edges  []*archetype // by type: the archetype with that type added or removed
	tables [2]*table
}

func (w *World) archetypeOf(types typeSet) *archetype {
	key := uint64(0)
	for id := range types.all {
		key += w.stores[id].typ.key
	}
	a := w.byKey[key]
	if a == nil {
		a = &archetype{types: types, key: key}
		w.byKey[key] = a
	}
	return a
}

// toggle returns the archetype that differs from a by one type.
func (w *World) toggle(a *archetype, id int) *archetype {
	if id < len(a.edges) && a.edges[id] != nil {
		return a.edges[id]
	}
	return w.link(a, id)
}

func (w *World) link(a *archetype, id int) *archetype {
	if a.edges == nil {
		a.edges = make([]*archetype, len(w.stores))
	}
	types := a.types
	types.flip(id)
	a.edges[id] = w.archetypeOf(types)
	return a.edges[id]
}

// tableOf returns an archetype's table in a partition, with room for n more rows.
func (w *World) tableOf(p Partition, a *archetype, n uint32) *table {
	if t := a.tables[p]; t != nil && t.count+n <= t.cap {
		return t
	}
	return w.makeRoom(p, a, n)
}

func (w *World) makeRoom(p Partition, a *archetype, n uint32) *table {
	t := a.tables[p]
	if t == nil {
		width := 0
		for range a.types.all {
			width++
		}
		t = w.newTable(p, width)
		i := 0
		for id := range a.types.all {
			t.describe(i, w.stores[id].typ)
			i++
		}
		w.enrol(p, t, a)
	}
	w.grow(p, t, max(t.count+n, 2*t.cap, 4))
	return t
}

// enrol adds the next table of a partition to this process's indexes.
func (w *World) enrol(p Partition, t *table, a *archetype) {
	w.shape++
	w.tables[p] = append(w.tables[p], t)
	w.archetypes[p] = append(w.archetypes[p], a)
	if t.index > 0 {
		a.tables[p] = t
	}
	for i := range t.columns() {
		c := &t.columns()[i]
		columns := &w.stores[c.typ].columns[p]
		for len(*columns) < int(t.index) {
			*columns = append(*columns, nil)
		}
		*columns = append(*columns, c)
	}
}

// readTables rebuilds the indexes from the region.
func (w *World) readTables() {
	for p := range Partition(2) {
		for _, a := range w.archetypes[p] {
			a.tables[p] = nil
		}
		for _, s := range w.stores {
			s.columns[p] = s.columns[p][:0]
			s.index.forget()
		}
		w.tables[p] = w.tables[p][:0]
		w.archetypes[p] = w.archetypes[p][:0]
		for i, offset := range w.tableOffsets(p) {
			t := w.tableAt(offset)
			var types typeSet
			if i > 0 {
				for _, c := range t.columns() {
					types.add(int(c.typ))
				}
			}
			w.enrol(p, t, w.archetypeOf(types))
		}
	}
}
