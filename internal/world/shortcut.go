package world

import "unsafe"

// A shortcut finds a component of a shared entity in a few instructions, which lets the processor overlap
// the cache misses of many lookups. It knows only the tables in which the running scope has already been
// allowed, and recorded as having, one kind of access; anything else takes the long way.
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

// learnRead is read, after which the shortcut leads to the entity's table too.
func (s *store) learnRead(e Entity) unsafe.Pointer {
	w := s.world
	cell := s.read(e)
	if cell != nil && !e.Local() && w.scope != nil && !w.lanes.running {
		s.openShortcut(read, int(w.slotAt(e).table))
	}
	return cell
}

// learnWrite is learnRead for writing. It opens no shortcut while the loan must hear of each row.
func (s *store) learnWrite(e Entity) unsafe.Pointer {
	c, at := s.locate(e)
	if c == nil {
		return nil
	}
	l := s.lend(e, e.Partition(), at.table, at.row)
	if l != nil && !e.Local() && len(l.watches) == 0 && (l.whole || len(s.typ.layout.lists) == 0) {
		s.openShortcut(write, int(at.table))
	}
	return s.world.cell(c, at.row)
}

func (s *store) openShortcut(a access, table int) {
	w := s.world
	c := &s.shortcuts[a]
	if c.slots == nil {
		w.shortcuts = append(w.shortcuts, c)
	}
	for len(c.data) <= table {
		c.data = append(c.data, nil)
	}
	c.slots = view[slot](w.bytes(w.hdr.parts[Shared].slots))
	c.data[table] = w.pointer(s.columns[Shared][table].data)
}

// closeShortcuts must follow any change of scope, and any move of a column or of the slots.
func (w *World) closeShortcuts() {
	for _, c := range w.shortcuts {
		c.slots = nil
		c.data = c.data[:0]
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
