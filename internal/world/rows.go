package world

import "iter"

// newEntity gives out the next handle, and returns it with its slot, which has no row yet.
func (w *World) newEntity(p Partition) (Entity, *slot) {
	part := &w.hdr.parts[p]
	var e Entity
	if part.free.len > 0 {
		part.free.len -= 8
		e = *(*Entity)(w.pointer(part.free.offset + part.free.len))
	} else {
		e = makeEntity(p, uint32(part.slots.len/slotSize), 1)
		w.addSlots(p, 1)
	}
	s := w.slotAt(e)
	*s = slot{generation: e.Generation()}
	return e, s
}

// slotAt returns the slot of an entity that is known to have one.
func (w *World) slotAt(e Entity) *slot {
	return (*slot)(w.pointer(w.hdr.parts[e.Partition()].slots.offset + uint64(e.Index())*slotSize))
}

// place gives an entity the next row of a table that has room.
func (w *World) place(e Entity, s *slot, t *table) {
	s.table = uint16(t.index)
	s.row = t.count
	*(*Entity)(w.pointer(t.entities + uint64(t.count)*8)) = e
	t.count++
	t.version++
}

// vacate fills a row with the table's last.
func (w *World) vacate(p Partition, t *table, row uint32) {
	t.count--
	t.version++
	last := t.count
	if len(w.loans.open) > 0 {
		w.loans.suspendWatches(p, t, row, 1, true)
		w.loans.suspendWatches(p, t, last, 1, true)
	}
	if row == last {
		return
	}
	columns := t.columns()
	for i := range columns {
		c := &columns[i]
		copyValue(w.cell(c, row), w.cell(c, last), uintptr(c.size))
	}
	if t.hasLists {
		for i := range columns {
			w.owners.carryLists(p, t, &columns[i], row, 1, columns[i].offsetOf(last))
		}
	}
	moved := *cell[Entity](w.pointer(t.entities), int(last))
	*cell[Entity](w.pointer(t.entities), int(row)) = moved
	w.slotAt(moved).row = row
}

// move takes an entity to the table that differs from its own by one type.
func (w *World) move(e Entity, s *slot, id int) {
	p := e.Partition()
	row := s.row
	from := w.tables[p][s.table]
	to := w.tableOf(p, w.toggle(w.archetypes[p][s.table], id), 1)
	w.loans.beforeFilling(p, to, to.count, 1)
	for dst, src := range commonColumns(to, from, id) {
		copyValue(w.cell(dst, to.count), w.cell(src, row), uintptr(dst.size))
	}
	if from.hasLists {
		w.owners.carryRows(p, to, from, id, row, 1)
	}
	w.vacate(p, from, row)
	w.place(e, s, to)
}

// commonColumns pairs the columns of two tables that differ by one type.
func commonColumns(a, b *table, id int) iter.Seq2[*column, *column] {
	return func(yield func(*column, *column) bool) {
		x := a.firstColumn()
		y := b.firstColumn()
		for range min(a.width, b.width) {
			if x.typ == uint32(id) {
				x = x.next()
			} else if y.typ == uint32(id) {
				y = y.next()
			}
			if !yield(x, y) {
				return
			}
			x = x.next()
			y = y.next()
		}
	}
}

// grow moves a table's rows to columns with room for capacity rows.
func (w *World) grow(p Partition, t *table, capacity uint32) {
	var buffer [16]column
	old := append(buffer[:0], t.columns()...)
	w.closeShortcuts()
	w.loans.abandonTable(p, t)
	w.resize(p, t, capacity)
	for i := range old {
		w.owners.carryLists(p, t, &t.columns()[i], 0, t.count, old[i].data)
	}
}
