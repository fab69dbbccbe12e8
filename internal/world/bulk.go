package world

import (
	"slices"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The bulk forms work a table at a time. None may be called inside a loop over a query.

// SpawnMany makes n entities with the same components, as by [World.Spawn], and returns them. The
// slice belongs to the world, and is valid until the running system ends.
func (w *World) SpawnMany(p Partition, n int, components ...any) []Entity {
	w.mustNotLoop("SpawnMany")
	if n < 0 {
		panic(fault.New("world-count", "cannot spawn %d entities", n).Fix("give a count of 0 or more"))
	}
	if uint64(n) > min(uint64(len(w.mem))/slotSize, indexMask) {
		panic(w.full())
	}
	w.touchStructure(p)
	t := w.tableOf(p, w.extendArchetype(w.bare, components), uint32(n))
	part := &w.hdr.parts[p]
	first := t.count
	w.loans.beforeFilling(p, t, first, uint32(n))
	reused := min(uint64(n), part.free.len/8)
	next := uint32(part.slots.len / slotSize)
	w.addSlots(p, uint64(n)-reused)
	t.count += uint32(n)
	t.version++

	entities := w.entitiesOf(t)[first:]
	free := view[Entity](w.bytes(part.free))
	part.free.len -= reused * 8
	for i := range entities[:reused] {
		entities[i] = free[len(free)-1-i]
	}
	for i := range entities[reused:] {
		entities[int(reused)+i] = makeEntity(p, next+uint32(i), 1)
	}
	w.locate(p, t, first)
	for i := range components {
		s, value, g := w.unpack(&components[i])
		s.fillRows(p, t, first, value, g)
	}
	w.loans.afterChange()
	return w.keepSpawned(entities)
}

// keepSpawned returns a copy of a table's new entities, which stays as it is when their rows move.
func (w *World) keepSpawned(entities []Entity) []Entity {
	if w.scope == nil {
		return slices.Clone(entities)
	}
	start := len(w.spawned)
	w.spawned = append(w.spawned, entities...)
	return slices.Clip(w.spawned[start:])
}

// locate points the slots of a table's entities, from a row on, at their rows.
func (w *World) locate(p Partition, t *table, first uint32) {
	slots := view[slot](w.bytes(w.hdr.parts[p].slots))
	index := uint16(t.index)
	for i, e := range w.entitiesOf(t)[first:] {
		slots[e.Index()] = slot{generation: e.Generation(), row: first + uint32(i), table: index}
	}
}

// fillRows is fill for a table's rows from first on.
func (s *store) fillRows(p Partition, t *table, first uint32, value unsafe.Pointer, g given) {
	c := s.columns[p][t.index]
	s.world.written(c)
	cells := s.world.cells(c, first, t.count-first)
	if len(cells) == 0 {
		return
	}
	s.fill(s.world.entitiesOf(t)[first], s.world.cell(c, first), value, g)
	for done := int(s.size); done < len(cells); {
		done += copy(cells[done:], cells[:min(done, 256*int(s.size))])
	}
	s.world.adoptLists(p, s.typ.layout, cells[s.size:], s.world.mem)
	if s.index != nil {
		for _, e := range s.world.entitiesOf(t)[first:] {
			s.index.note(e)
		}
	}
}

// DespawnAll despawns every entity that the query matches.
func (q *query) DespawnAll() {
	w := q.world
	w.mustNotLoop("DespawnAll")
	for _, s := range q.survey() {
		w.touchStructure(s.part)
		part := &w.hdr.parts[s.part]
		free := view[Entity](w.extend(s.part, &part.free, uint64(s.count)*8))
		slots := view[slot](w.bytes(part.slots))
		for i, e := range s.entityList() { // backwards, so that they are reused in the same order
			free[len(free)-1-i] = successor(e)
			slots[e.Index()] = slot{}
		}
		w.loans.suspendWatches(s.part, s.table, 0, s.table.count, true)
		w.loans.afterChange()
		s.table.count = 0
		s.table.version++
		w.orphans = true
	}
	if w.scope == nil {
		w.settle()
	}
}

// AddAll gives a component to every entity that the query matches, as by [World.Add].
func (q *query) AddAll(component any) {
	w := q.world
	w.mustNotLoop("AddAll")
	store, value, g := w.unpack(&component)
	for _, s := range q.survey() {
		w.touchStructure(s.part)
		store.touch(write, s.part)
		t := s.table
		first := uint32(0)
		if !w.archetypes[s.part][t.index].types.has(store.typ.id) {
			t, first = w.moveAll(s.part, t, store.typ.id)
		} else {
			w.loans.beforeFilling(s.part, t, 0, t.count)
		}
		store.fillRows(s.part, t, first, value, g)
		w.loans.afterChange()
	}
}

// RemoveAll takes the component of the given value's type from every entity that the query matches.
func (q *query) RemoveAll(component any) {
	w := q.world
	w.mustNotLoop("RemoveAll")
	store, _, _ := w.unpack(&component)
	for _, s := range q.survey() {
		if w.archetypes[s.part][s.table.index].types.has(store.typ.id) {
			w.touchStructure(s.part)
			store.touch(write, s.part)
			w.moveAll(s.part, s.table, store.typ.id)
			w.loans.afterChange()
		}
	}
}

// moveAll is move for a whole table. It returns where the rows went.
func (w *World) moveAll(p Partition, from *table, id int) (to *table, first uint32) {
	to = w.tableOf(p, w.toggle(w.archetypes[p][from.index], id), from.count)
	w.loans.beforeFilling(p, to, to.count, from.count)
	w.loans.suspendWatches(p, from, 0, from.count, true)
	for dst, src := range commonColumns(to, from, id) {
		copy(w.cells(dst, to.count, from.count), w.cells(src, 0, from.count))
	}
	w.owners.carryRows(p, to, from, id, 0, from.count)
	first = to.count
	to.count += from.count
	copy(w.entitiesOf(to)[first:], w.entitiesOf(from))
	w.locate(p, to, first)
	from.count = 0
	from.version++
	to.version++
	return to, first
}
