package world

import "unsafe"

// Add gives an entity components, replacing those that it has. Values are treated as by [World.Spawn].
// It does nothing to a dead entity.
func (w *World) Add(e Entity, components ...any) {
	for i := range components {
		s, value, g := w.unpack(&components[i])
		s.add(e, value, g)
	}
}

func (s *store) add(e Entity, value unsafe.Pointer, g given) {
	w := s.world
	p := e.Partition()
	slot := w.slotOf(e)
	if slot == nil {
		return
	}
	w.touchStructure(p)
	s.touch(write, p)
	if w.loops > 0 {
		s.fill(e, w.waiting.push(command{op: opAdd, entity: e, store: s}), value, g)
		return
	}
	cell := s.attach(e, slot)
	copyValue(cell, value, s.size) // as fill does, less a call
	if s.needy || len(g.fields) > 0 {
		s.complete(e, cell, g)
	}
	w.loans.afterChange()
}

// attach returns the entity's cell for the type, moving the entity to a table that has one if need be.
// The caller writes the cell, and then calls afterChange.
func (s *store) attach(e Entity, slot *slot) unsafe.Pointer {
	w := s.world
	p := e.Partition()
	if s.column(p, slot) == nil {
		w.move(e, slot, s.id)
	} else {
		w.loans.beforeFilling(p, w.tables[p][slot.table], slot.row, 1)
	}
	c := s.columns[p][slot.table]
	w.written(c)
	return w.cell(c, slot.row)
}

func (s *store) remove(e Entity) {
	w := s.world
	p := e.Partition()
	slot := w.slotOf(e)
	if slot == nil {
		return
	}
	w.touchStructure(p)
	s.touch(write, p)
	if w.loops > 0 {
		w.waiting.push(command{op: opRemove, entity: e, store: s})
	} else if s.column(p, slot) != nil {
		w.move(e, slot, s.id)
		w.loans.afterChange()
	}
}
