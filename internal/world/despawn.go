package world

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
	switch {
	case w.loops > 0:
		s.doomed = 1
		w.waiting.push(command{op: opDespawn, entity: e})
	case w.scope != nil:
		w.despawn(e, s)
	default:
		w.despawnTrees(append(w.scratch[:0], e), [2]bool{true, true})
		w.orphans = false
	}
}

func (w *World) despawn(e Entity, s *slot) {
	p := e.Partition()
	w.vacate(p, w.tables[p][s.table], s.row)
	w.loans.afterChange()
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
	if !w.orphans || w.loops > 0 {
		return
	}
	for p := range Partition(2) {
		if len(w.stores[parentType].columns[p]) > 0 && w.rule().allows(write, p) {
			w.driver().DespawnOrphans(p)
		}
	}
	w.orphans = false
}

// DespawnOrphans despawns the entities of a partition whose parents are gone. The world does so by
// itself, except for the local children of a parent that shared-only code or a restore removed.
func (w Driver) DespawnOrphans(p Partition) {
	orphans := w.scratch[:0]
	for _, s := range w.stores[parentType].index.rows.survey() {
		if s.part != p {
			continue
		}
		for row, parent := range sliceAt[Parent](s.data[0], s.count) {
			if parent.Entity != 0 && w.slotOf(parent.Entity) == nil {
				orphans = append(orphans, s.entityList()[row])
			}
		}
	}
	w.despawnTrees(orphans, [2]bool{p == Shared, p == Local})
}

// despawnTrees despawns entities and, breadth first, their descendants in some partitions.
func (w *World) despawnTrees(queue []Entity, within [2]bool) {
	for i := 0; i < len(queue); i++ {
		e := queue[i]
		s := w.slotOf(e)
		if s == nil || !within[e.Partition()] {
			continue
		}
		w.touchStructure(e.Partition())
		w.despawn(e, s)
		queue = w.Children(queue, e)
	}
	w.scratch = queue
}
