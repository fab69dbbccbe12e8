package world

import "unsafe"

// A shortcut finds a component of a shared entity in a few instructions, which lets the processor overlap
// the cache misses of many lookups. It knows only the tables in which the running scope has already been
// allowed, and recorded as having, one kind of access; anything else takes store.get.
type shortcut struct {
	slots []slot           // nil while closed
	data  []unsafe.Pointer // by table
}

// find returns the start of the entity's column and its row, or nil.
func (c *shortcut) find(e Entity) (unsafe.Pointer, int) {
	if index := int(uint32(e)); index < len(c.slots) { // a local entity's is far too large
		if s := &c.slots[index]; s.generation == uint32(e>>32) && int(s.table) < len(c.data) {
			return c.data[s.table], int(s.row)
		}
	}
	return nil, 0
}

// learn is get, after which the shortcut leads to the entity's table too.
func (s *store) learn(e Entity, a access) unsafe.Pointer {
	w, found := s.world, s.get(e, a)
	if found == nil || e.Local() || w.scope == nil || w.lanes.running {
		return found
	}
	c, table := &s.shortcuts[a], int(w.slotAt(e).table)
	if c.slots == nil {
		w.shortcuts = append(w.shortcuts, c)
	}
	for len(c.data) <= table {
		c.data = append(c.data, nil)
	}
	c.slots, c.data[table] = view[slot](w.bytes(w.hdr.parts[Shared].slots)), w.pointer(s.columns[Shared][table].data)
	return found
}

// closeShortcuts must follow any change of scope, and any move of a column or of the slots.
func (w *World) closeShortcuts() {
	for _, c := range w.shortcuts {
		c.slots, c.data = nil, c.data[:0]
	}
	w.shortcuts = w.shortcuts[:0]
}

// addSlots lengthens a partition's slots, which the caller then fills.
func (w *World) addSlots(p Partition, n uint64) {
	slots := &w.hdr.parts[p].slots
	if slots.len+n*slotSize > slots.cap {
		w.closeShortcuts()
	}
	w.extend(p, slots, n*slotSize)
}
