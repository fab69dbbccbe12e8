package world

import (
	"bytes"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Game code holds plain pointers into the world, so nothing stops it from writing through one after its row has
// moved. The world catches that instead. It notes the columns into which the running scope was lent pointers
// for writing. When a row of one comes to hold another entity or none, or its memory is left behind, the world
// keeps a copy of those bytes. They may next change only after they have been lent again.
//
// None of this is state, and a scope that moves no lent row copies nothing.

// A loan is a column into which the running scope has pointers for writing.
type loan struct {
	store      *store
	part       Partition
	table      *table
	tableIndex uint32
	column     *column

	whole bool // any row may be written, and not just the one below
	row   uint32

	watches []watch
	watchOf []int32 // by row: 1 + its index in watches, or 0
}

// A watch is a row that only a stale pointer could change.
type watch struct {
	row    uint32
	active bool // false once the row is lent again, and while the world itself writes it
	saved  int  // offset of its bytes in loans.saved
}

// An oldBlock is memory that a table or a list has outgrown.
type oldBlock struct {
	extent
	saved int
	store *store // nil for a list's items
}

type suspension struct {
	loan  *loan
	watch int32
}

// loans is what the running scope has borrowed.
type loans struct {
	world *World

	open      []*loan // its spare capacity holds closed ones, for reuse
	byTable   [2][][]*loan
	suspended []suspension
	batching  bool // no game code runs before the next change, so watches can stay suspended
	oldBlocks []oldBlock
	saved     []byte
}

func (all *loans) of(p Partition, t *table) []*loan {
	if int(t.index) < len(all.byTable[p]) {
		return all.byTable[p][t.index]
	}
	return nil
}

// loanOf returns the loan of a column, which it opens for one row if there is none.
func (all *loans) loanOf(p Partition, t *table, c *column, row uint32) *loan {
	for _, l := range all.of(p, t) {
		if l.column == c {
			return l
		}
	}
	n := len(all.open)
	if n < cap(all.open) && all.open[:n+1][n] != nil {
		all.open = all.open[:n+1]
	} else {
		all.open = append(all.open, new(loan))
	}
	l := all.open[n]
	l.store = all.world.stores[c.typ]
	l.part = p
	l.table = t
	l.column = c
	l.tableIndex = t.index
	l.whole = false
	l.row = row
	for len(all.byTable[p]) <= int(t.index) {
		all.byTable[p] = append(all.byTable[p], nil)
	}
	all.byTable[p][t.index] = append(all.byTable[p][t.index], l)
	return l
}

// lendRow notes that running code gets a pointer through which to write one cell. It returns nil outside a scope.
func (all *loans) lendRow(p Partition, t *table, c *column, row uint32) *loan {
	w := all.world
	w.written(c)
	w.stores[c.typ].index.lent()
	if w.scope == nil {
		return nil
	}
	l := all.loanOf(p, t, c, row)
	l.whole = l.whole || l.row != row
	if i := l.watchAt(row); i >= 0 {
		all.release(l, &l.watches[i])
	}
	return l
}

// lendColumn is lendRow for every row.
func (all *loans) lendColumn(p Partition, t *table, c *column) {
	if l := all.lendRow(p, t, c, 0); l != nil {
		l.whole = true
		all.endWatches(l)
	}
}

func (l *loan) watchAt(row uint32) int32 {
	if int(row) < len(l.watchOf) {
		return l.watchOf[row] - 1
	}
	return -1
}

// release checks that a watched row is as the world left it, and stops watching it.
func (all *loans) release(l *loan, x *watch) {
	if x.active {
		x.active = false
		all.mustBeUnchanged(all.world.cells(l.column, x.row, 1), x.saved, l.store)
	}
}

func (all *loans) endWatches(l *loan) {
	for i := range l.watches {
		all.release(l, &l.watches[i])
	}
	l.forgetWatches()
}

func (l *loan) forgetWatches() {
	for _, x := range l.watches {
		l.watchOf[x.row] = 0
	}
	l.watches = l.watches[:0]
}

func (all *loans) mustBeUnchanged(now []byte, saved int, s *store) {
	if bytes.Equal(now, all.saved[saved:][:len(now)]) {
		return
	}
	if s == nil {
		panic(fault.New("world-stale-pointer", "a list's items were written through a slice from before it grew").
			Fix("call Items again after Append, Resize or Set"))
	}
	panic(fault.New("world-stale-pointer",
		"a %s was written through a pointer from before a spawn, despawn, add or remove", s.typ.Name).
		Fix("get the component again after the change, or write it first"))
}

// beforeFilling must come before the world itself writes some rows, and afterChange after.
func (all *loans) beforeFilling(p Partition, t *table, first, n uint32) {
	if len(all.open) > 0 {
		all.suspendWatches(p, t, first, n, false)
	}
}

// suspendWatches lets the world write some rows. If they are vacated, pointers to them become stale, so they
// are watched from then on.
func (all *loans) suspendWatches(p Partition, t *table, first, n uint32, vacated bool) {
	all.world.owners.moved = all.world.owners.moved || vacated && t.hasLists
	for _, l := range all.of(p, t) {
		if l.column.size == 0 || !vacated && len(l.watches) == 0 {
			continue
		}
		for row := first; row < first+n; row++ {
			i := l.watchAt(row)
			if i < 0 && vacated {
				i = all.addWatch(l, row)
			}
			if i >= 0 && (vacated || l.watches[i].active) {
				all.release(l, &l.watches[i])
				all.suspended = append(all.suspended, suspension{l, i})
			}
		}
	}
}

func (all *loans) addWatch(l *loan, row uint32) int32 {
	all.world.closeShortcuts() // a Get must now look for a watch
	if missing := int(row) + 1 - len(l.watchOf); missing > 0 {
		l.watchOf = append(l.watchOf, make([]int32, missing)...)
	}
	l.watches = append(l.watches, watch{row: row, saved: all.save(all.world.cells(l.column, row, 1))})
	l.watchOf[row] = int32(len(l.watches))
	return l.watchOf[row] - 1
}

func (all *loans) save(data []byte) (offset int) {
	offset = len(all.saved)
	all.saved = append(all.saved, data...)
	return offset
}

// afterChange watches again the rows that the world has just written.
func (all *loans) afterChange() {
	if len(all.suspended) > 0 && !all.batching {
		all.resumeWatches()
	}
}

func (all *loans) resumeWatches() {
	for _, s := range all.suspended {
		x := &s.loan.watches[s.watch]
		x.active = true
		copy(all.saved[x.saved:], all.world.cells(s.loan.column, x.row, 1))
	}
	all.suspended = all.suspended[:0]
}

// abandonTable watches the lent columns of a table that is about to outgrow them.
func (all *loans) abandonTable(p Partition, t *table) {
	all.resumeWatches()
	for _, l := range all.of(p, t) {
		all.endWatches(l)
		all.abandon(extent{l.column.data, uint64(t.cap) * uint64(l.column.size)}, l.store)
	}
}

func (all *loans) abandon(x extent, s *store) {
	if all.world.scope != nil && x.len > 0 {
		all.oldBlocks = append(all.oldBlocks, oldBlock{x, all.save(section(all.world.mem, x)), s})
	}
}

// check panics if the running scope wrote through a stale pointer, or gave one list two owners.
func (all *loans) check() {
	for _, l := range all.open {
		all.endWatches(l)
	}
	for _, r := range all.oldBlocks {
		all.mustBeUnchanged(section(all.world.mem, r.extent), r.saved, r.store)
	}
	all.world.owners.check()
}

// close forgets every loan. It does not look at the region, which may have been restored since.
func (all *loans) close() {
	all.batching = false
	if len(all.open)+len(all.oldBlocks) == 0 {
		return
	}
	for _, loan := range all.open {
		loan.forgetWatches()
		all.byTable[loan.part][loan.tableIndex] = all.byTable[loan.part][loan.tableIndex][:0]
	}
	all.open, all.suspended = all.open[:0], all.suspended[:0]
	all.oldBlocks, all.saved = all.oldBlocks[:0], all.saved[:0]
}
