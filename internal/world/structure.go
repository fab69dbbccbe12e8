package world

import (
	"iter"
	"unsafe"
)

// Spawn makes a shared entity with the given components, which are structs passed by value. A zero
// field takes its default, if its tag gives one. Lists are copied. It does not allocate on the Go heap.
//
// Spawn, Despawn, Add and Remove move rows, which ends the life of pointers to components. So inside a
// loop over a query they wait until the outermost loop ends. The handle is valid at once.
func (w *World) Spawn(components ...any) Entity { return w.SpawnIn(Shared, components...) }

// SpawnLocal is Spawn in the local partition.
func (w *World) SpawnLocal(components ...any) Entity { return w.SpawnIn(Local, components...) }

// SpawnIn is Spawn in the given partition.
func (w *World) SpawnIn(p Partition, components ...any) Entity {
	w.touchStructure(p)
	if w.loops > 0 || len(components) > spawnWidth {
		return w.spawnInSteps(p, components)
	}
	var stores [spawnWidth]*store
	a := w.bare
	for i := range components {
		s := w.byGoType.find(uintptr((*eface)(unsafe.Pointer(&components[i])).typ))
		if s == nil || !s.component || a.types.has(s.id) {
			return w.spawnInSteps(p, components) // which reports a mistake, and lets the later of two values win
		}
		stores[i], a = s, w.toggle(a, s.id)
	}
	t := w.tableOf(p, a, 1)
	e, s := w.newEntity(p)
	w.place(e, s, t)
	for i := range components {
		stores[i].fill(p, w.cell(stores[i].columns[p][t.index], s.row), (*eface)(unsafe.Pointer(&components[i])).data)
	}
	return e
}

// spawnWidth is the most components that SpawnIn handles in one pass.
const spawnWidth = 8

// spawnInSteps gives out a handle, places it, and then writes its components, each when it may.
func (w *World) spawnInSteps(p Partition, components []any) Entity {
	a := w.extendArchetype(w.bare, components)
	e, s := w.newEntity(p)
	if w.loops > 0 {
		w.waiting.push(command{op: opPlace, entity: e, archetype: a})
	} else {
		w.place(e, s, w.tableOf(p, a, 1))
	}
	w.Add(e, components...)
	return e
}

// extendArchetype returns a with the types of some components added.
func (w *World) extendArchetype(a *archetype, components []any) *archetype {
	for i := range components {
		if s, _ := w.unpack(&components[i]); !a.types.has(s.id) {
			a = w.toggle(a, s.id)
		}
	}
	return a
}

// fill makes a cell a copy of the value, with defaults for its zero fields and lists of its own.
func (s *store) fill(p Partition, cell, value unsafe.Pointer) {
	copyValue(cell, value, s.size)
	if s.needy {
		s.complete(p, sliceAt[byte](cell, int(s.size)))
	}
}

func (s *store) complete(p Partition, cell []byte) {
	for _, f := range s.fills {
		if field := cell[f.offset : f.offset+f.field.Size]; allZero(field) {
			copy(field, s.defaults[f.offset:])
		}
	}
	s.world.adoptLists(p, s.typ.layout, cell, s.world.mem)
}

func allZero(b []byte) bool {
	for _, x := range b {
		if x != 0 {
			return false
		}
	}
	return true
}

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
	s.table, s.row = uint16(t.index), t.count
	*(*Entity)(w.pointer(t.entities + uint64(t.count)*8)) = e
	t.count++
	t.version++
}

// vacate fills a row with the table's last.
func (w *World) vacate(t *table, row uint32) {
	t.count--
	t.version++
	if row == t.count {
		return
	}
	columns, last := t.columns(), t.count
	for i := range columns {
		c := &columns[i]
		copyValue(w.cell(c, row), w.cell(c, last), uintptr(c.size))
	}
	moved := *cell[Entity](w.pointer(t.entities), int(last))
	*cell[Entity](w.pointer(t.entities), int(row)) = moved
	w.slotAt(moved).row = row
}

// Alive reports whether the entity exists and has not been despawned.
func (w *World) Alive(e Entity) bool {
	s := w.slotOf(e)
	return s != nil && s.doomed == 0
}

// Despawn removes an entity and its children. It does nothing to a dead one. Inside a loop over a
// query the entity stops being Alive at once, but keeps its components until the loop ends.
func (w *World) Despawn(e Entity) {
	s := w.slotOf(e)
	if s == nil || s.doomed != 0 {
		return
	}
	w.touchStructure(e.Partition())
	if w.loops > 0 {
		s.doomed = 1
		w.waiting.push(command{op: opDespawn, entity: e})
		return
	}
	w.despawn(e, s)
	if w.scope == nil {
		w.settle()
	}
}

func (w *World) despawn(e Entity, s *slot) {
	p := e.Partition()
	w.vacate(w.tables[p][s.table], s.row)
	*s = slot{}
	free := &w.hdr.parts[p].free
	if free.len == free.cap {
		w.reserve(p, free, max(2*free.cap, 64))
	}
	*(*Entity)(w.pointer(free.offset + free.len)) = successor(e)
	free.len += 8
	w.orphans = true
}

// successor is the handle that reuses e's slot.
func successor(e Entity) Entity {
	return makeEntity(e.Partition(), e.Index(), max(e.Generation()+1, 1))
}

// settle despawns the children of despawned entities, as far as the running scope may.
func (w *World) settle() {
	if w.orphans && w.loops == 0 {
		for p := range Partition(2) {
			if len(w.stores[parentType].columns[p]) > 0 && w.rule().allows(write, p) {
				w.driver().DespawnOrphans(p)
			}
		}
		w.orphans = false
	}
}

// Add gives an entity components, replacing those that it has. Values are treated as by [World.Spawn].
// It does nothing to a dead entity.
func (w *World) Add(e Entity, components ...any) {
	for i := range components {
		s, value := w.unpack(&components[i])
		s.add(e, value)
	}
}

func (s *store) add(e Entity, value unsafe.Pointer) {
	if cell := s.prepare(e); cell != nil {
		s.fill(e.Partition(), cell, value)
	}
}

// prepare returns where to write the value of a component that is being added, or nil if the entity is dead.
func (s *store) prepare(e Entity) unsafe.Pointer {
	w, p := s.world, e.Partition()
	slot := w.slotOf(e)
	if slot == nil {
		return nil
	}
	w.touchStructure(p)
	s.touch(write, p)
	if w.loops > 0 {
		return w.waiting.push(command{op: opAdd, entity: e, store: s})
	}
	return s.attach(e, slot)
}

// attach returns the entity's cell for the type, moving the entity to a table that has one if need be.
func (s *store) attach(e Entity, slot *slot) unsafe.Pointer {
	p := e.Partition()
	if s.column(p, slot) == nil {
		s.world.move(e, slot, s.id)
	}
	c := s.columns[p][slot.table]
	s.world.written(c)
	return s.world.cell(c, slot.row)
}

func (s *store) remove(e Entity) {
	w, p := s.world, e.Partition()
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
	}
}

// move takes an entity to the table that differs from its own by one type.
func (w *World) move(e Entity, s *slot, id int) {
	p, row := e.Partition(), s.row
	from := w.tables[p][s.table]
	to := w.tableOf(p, w.toggle(w.archetypes[p][s.table], id), 1)
	for dst, src := range commonColumns(to, from, id) {
		copyValue(w.cell(dst, to.count), w.cell(src, row), uintptr(dst.size))
	}
	w.vacate(from, row)
	w.place(e, s, to)
}

// commonColumns pairs the columns of two tables that differ by one type.
func commonColumns(a, b *table, id int) iter.Seq2[*column, *column] {
	return func(yield func(*column, *column) bool) {
		x, y := a.firstColumn(), b.firstColumn()
		for range min(a.width, b.width) {
			if x.typ == uint32(id) {
				x = x.next()
			} else if y.typ == uint32(id) {
				y = y.next()
			}
			if !yield(x, y) {
				return
			}
			x, y = x.next(), y.next()
		}
	}
}

