package world

import "unsafe"

// Spawn makes a shared entity with the given components, which are structs passed by value or through
// [Exact]. A field that was left out takes its default. Lists are copied. It does not allocate on the Go heap.
//
// Spawn, Despawn, Add and Remove move rows, which ends the life of pointers to components. So inside a
// loop over a query they wait until the outermost loop ends. The handle is valid at once.
func (w *World) Spawn(components ...any) Entity { return w.SpawnIn(Shared, components...) }

// SpawnLocal is Spawn in the local partition.
func (w *World) SpawnLocal(components ...any) Entity { return w.SpawnIn(Local, components...) }

// spawnWidth is the most components that SpawnIn handles in one pass.
const spawnWidth = 8

// SpawnIn is Spawn in the given partition.
func (w *World) SpawnIn(p Partition, components ...any) Entity {
	w.touchStructure(p)
	if w.loops > 0 || len(components) > spawnWidth {
		return w.spawnInSteps(p, components)
	}
	var stores [spawnWidth]*store
	a := w.bare
	for i := range components {
		s := w.byGoType.find(uintptr(efaceOf(&components[i]).typ))
		if s == nil || !s.component || a.types.has(s.id) {
			return w.spawnInSteps(p, components) // which knows Exact, reports a mistake, and lets a later value win
		}
		stores[i] = s
		a = w.toggle(a, s.id)
	}
	t := w.tableOf(p, a, 1)
	e, slot := w.newEntity(p)
	w.loans.beforeFilling(p, t, t.count, 1)
	w.place(e, slot, t)
	for i := range components {
		s := stores[i]
		value := efaceOf(&components[i]).data
		cell := w.cell(s.columns[p][t.index], slot.row)
		copyValue(cell, value, s.size)
		if s.needy {
			s.complete(e, cell, given{})
		}
	}
	w.loans.afterChange()
	return e
}

// spawnInSteps gives out a handle, places it, and then writes its components, each when it may.
func (w *World) spawnInSteps(p Partition, components []any) Entity {
	a := w.extendArchetype(w.bare, components)
	e, slot := w.newEntity(p)
	if w.loops > 0 {
		w.waiting.push(command{op: opPlace, entity: e, archetype: a})
	} else {
		w.placeIn(e, slot, a)
	}
	w.Add(e, components...)
	return e
}

// placeIn gives a new entity a row in an archetype's table.
func (w *World) placeIn(e Entity, s *slot, a *archetype) {
	p := e.Partition()
	t := w.tableOf(p, a, 1)
	w.loans.beforeFilling(p, t, t.count, 1)
	w.place(e, s, t)
	w.loans.afterChange()
}

// extendArchetype returns a with the types of some components added.
func (w *World) extendArchetype(a *archetype, components []any) *archetype {
	for i := range components {
		if s, _, _ := w.unpack(&components[i]); !a.types.has(s.id) {
			a = w.toggle(a, s.id)
		}
	}
	return a
}

// fill makes an entity's cell a copy of the value, with its defaults and lists of its own.
func (s *store) fill(e Entity, cell, value unsafe.Pointer, g given) {
	copyValue(cell, value, s.size)
	if s.needy || len(g.fields) > 0 {
		s.complete(e, cell, g)
	}
}

func (s *store) complete(e Entity, cell unsafe.Pointer, g given) {
	data := sliceAt[byte](cell, int(s.size))
	s.applyDefaults(data, g)
	if layout := s.typ.layout; len(layout.lists) > 0 {
		s.world.adoptLists(e.Partition(), layout, data, s.world.mem)
	}
	if s.index != nil {
		s.index.note(e)
	}
}
