package world

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A list's items have one owner. Go's assignment copies a handle without them, and two handles to the same items
// would part at the next restore, so that a run and its replay would differ. Each handle therefore records its
// home: where it lay when it got its items. The world keeps that true as it moves rows, so a handle that is away
// from home was assigned. Changing its length first gives it items of its own. When a scope ends, the world
// looks for such handles in the columns that it lent: one that was moved is accepted, and a copy is refused.

// owners is scratch space for that search.
type owners struct {
	world *World

	moved     bool // rows with lists moved in this scope, so a handle's home may now hold another
	displaced []displacedList
	holders   map[uint32]holders // by list.words, of the displaced handles that may be copies
}

// A displacedList is a list's handle that is not where it was put.
type displacedList struct {
	handle *list
	elem   *layout
	part   Partition
}

// holders counts the handles to one run of items.
type holders struct {
	count int
	inUse holder // who has the first one that is not empty
}

// homeOf returns what a handle at this address has as its home. It is 0 outside the region.
func (r *region) homeOf(l *list) uint32 {
	if offset := uint64(uintptr(unsafe.Pointer(l)) - uintptr(r.base)); offset < uint64(len(r.mem)) {
		return uint32(offset / 8)
	}
	return 0
}

func (r *region) isStray(l *list) bool { return l.cap > 0 && l.home != r.homeOf(l) }

// claimLists makes the values in data the homes of the handles directly inside them.
func (r *region) claimLists(l *layout, data []byte) {
	l.eachList(data, func(_ int, handle *list, _ *layout) { handle.home = r.homeOf(handle) })
}

// carryLists follows n cells that the world has just copied to a column from an offset.
func (o *owners) carryLists(p Partition, t *table, c *column, row, n uint32, from uint64) {
	w := o.world
	w.schema.Types[c.typ].layout.eachList(w.cells(c, row, n), func(offset int, handle *list, elem *layout) {
		o.moved = true
		wasHome := handle.home == uint32((from+uint64(offset))/8)
		if wasHome {
			handle.home = w.homeOf(handle)
		}
		if handle.cap > 0 && len(w.loans.open) > 0 && (!wasHome || len(elem.lists) > 0) {
			w.loans.loanOf(p, t, c, row).whole = true // so that a displaced handle is found where it went
		}
	})
}

// carryRows is carryLists for rows that were copied to the end of a table that differs by one type.
func (o *owners) carryRows(p Partition, to, from *table, id int, row, n uint32) {
	for dst, src := range commonColumns(to, from, id) {
		o.carryLists(p, to, dst, to.count, n, src.offsetOf(row))
	}
}

// check deals with the displaced handles in the columns that were lent.
func (o *owners) check() {
	w := o.world
	o.displaced = o.displaced[:0]
	for _, l := range w.loans.open {
		layout := l.store.typ.layout
		switch {
		case len(layout.lists) == 0 || l.store.typ.Role == RoleEvent:
		case l.whole:
			o.findStrays(l.part, layout, w.cells(l.column, 0, l.table.count))
		case l.row < l.table.count:
			o.findStrays(l.part, layout, w.cells(l.column, l.row, 1))
		}
	}
	if len(o.displaced) == 0 {
		return
	}
	o.countHolders()
	for _, s := range o.displaced {
		shared := o.holders[s.handle.words].count > 1 // with empty handles, which could still append
		rolledBack := s.part == Local && w.partitionAt(uintptr(w.pointer(s.handle.offset()))) == Shared
		if shared || rolledBack {
			w.adoptList(s.part, s.handle, s.elem, w.mem)
		}
		s.handle.home = w.homeOf(s.handle)
	}
}

func (o *owners) findStrays(p Partition, l *layout, data []byte) {
	l.eachList(data, func(_ int, handle *list, elem *layout) {
		if o.world.isStray(handle) {
			o.displaced = append(o.displaced, displacedList{handle, elem, p})
		}
		if len(elem.lists) > 0 {
			o.findStrays(p, elem, handle.bytes(o.world.mem, elem.size))
		}
	})
}

// countHolders searches the whole world for the items of those displaced handles that may be copies. A list that was
// made by NewList, or swapped with another, is not one of them, so that most scopes are spared the search.
func (o *owners) countHolders() {
	if o.holders == nil {
		o.holders = map[uint32]holders{}
	}
	clear(o.holders)
	slices.SortStableFunc(o.displaced, func(a, b displacedList) int {
		return cmp.Compare(a.handle.words, b.handle.words)
	})
	for i, s := range o.displaced {
		words := s.handle.words
		home := uint64(s.handle.home) * 8
		twin := i > 0 && o.displaced[i-1].handle.words == words
		if twin || home != 0 && (o.moved || at[list](o.world.mem, int(home)).words == words) {
			o.holders[words] = holders{}
		}
	}
	if len(o.holders) == 0 {
		return
	}
	for p := range Partition(2) {
		for _, t := range o.world.tables[p] {
			for i := range t.columns() {
				o.countHoldersIn(t, &t.columns()[i])
			}
		}
	}
}

func (o *owners) countHoldersIn(t *table, c *column) {
	w := o.world
	typ := w.schema.Types[c.typ]
	if len(typ.layout.lists) == 0 {
		return
	}
	for row, e := range w.entitiesOf(t) {
		o.countHoldersBelow(holder{typ, e}, typ.layout, w.cells(c, uint32(row), 1))
	}
}

func (o *owners) countHoldersBelow(who holder, l *layout, data []byte) {
	w := o.world
	l.eachList(data, func(_ int, handle *list, elem *layout) {
		if found, sought := o.holders[handle.words]; sought && handle.cap > 0 {
			if handle.len > 0 && found.inUse.typ != nil {
				panic(fault.New("world-shared-list", "%s and %s share one List", found.inUse.in(w), who.in(w)).
					Fix("assigning a List does not copy its items: use to.Set(t, from.Items(t)...), or Add"))
			}
			if handle.len > 0 {
				found.inUse = who
			}
			found.count++
			o.holders[handle.words] = found
		}
		o.countHoldersBelow(who, elem, handle.bytes(w.mem, elem.size))
	})
}

// A holder is a component, a resource or a queue of events.
type holder struct {
	typ    *Type
	entity Entity
}

func (h holder) in(w *World) string {
	if h.entity == 0 {
		return "the " + string(h.typ.Role) + " " + h.typ.Name
	}
	return "the " + h.typ.Name + " of " + w.ID(h.entity)
}
