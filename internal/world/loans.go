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

// A remnant is memory that a table or a list has outgrown.
type remnant struct {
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
	open      []*loan // its spare capacity holds closed ones, for reuse
	byTable   [2][][]*loan
	suspended []suspension
	remnants  []remnant
	saved     []byte
}

func (l *loans) of(p Partition, t *table) []*loan {
	if int(t.index) < len(l.byTable[p]) {
		return l.byTable[p][t.index]
	}
	return nil
}

// loanOf returns the loan of a column, which it opens for one row if there is none.
func (w *World) loanOf(p Partition, t *table, c *column, row uint32) *loan {
	all := &w.loans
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
	l.store, l.part, l.table, l.column = w.stores[c.typ], p, t, c
	l.tableIndex = t.index
	l.whole, l.row = false, row
	for len(all.byTable[p]) <= int(t.index) {
		all.byTable[p] = append(all.byTable[p], nil)
	}
	all.byTable[p][t.index] = append(all.byTable[p][t.index], l)
	return l
}

// lendRow notes that running code gets a pointer through which to write one cell. It returns nil outside a scope.
func (w *World) lendRow(p Partition, t *table, c *column, row uint32) *loan {
	w.written(c)
	w.stores[c.typ].index.lent()
	if w.scope == nil {
		return nil
	}
	l := w.loanOf(p, t, c, row)
	l.whole = l.whole || l.row != row
	if i := l.watchAt(row); i >= 0 {
		w.release(l, &l.watches[i])
	}
	return l
}

// lendColumn is lendRow for every row.
func (w *World) lendColumn(p Partition, t *table, c *column) {
	if l := w.lendRow(p, t, c, 0); l != nil {
		l.whole = true
		w.endWatches(l)
	}
}

func (l *loan) watchAt(row uint32) int32 {
	if int(row) < len(l.watchOf) {
		return l.watchOf[row] - 1
	}
	return -1
}

// release checks that a watched row is as the world left it, and stops watching it.
func (w *World) release(l *loan, x *watch) {
	if x.active {
		x.active = false
		w.mustBeUnchanged(w.cells(l.column, x.row, 1), x.saved, l.store)
	}
}

func (w *World) endWatches(l *loan) {
	for i := range l.watches {
		w.release(l, &l.watches[i])
	}
	l.forgetWatches()
}

func (l *loan) forgetWatches() {
	for _, x := range l.watches {
		l.watchOf[x.row] = 0
	}
	l.watches = l.watches[:0]
}

func (w *World) mustBeUnchanged(now []byte, saved int, s *store) {
	if bytes.Equal(now, w.loans.saved[saved:][:len(now)]) {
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
func (w *World) beforeFilling(p Partition, t *table, first, n uint32) {
	if len(w.loans.open) > 0 {
		w.suspendWatches(p, t, first, n, false)
	}
}

// suspendWatches lets the world write some rows. If they are vacated, pointers to them become stale, so they
// are watched from then on.
func (w *World) suspendWatches(p Partition, t *table, first, n uint32, vacated bool) {
	w.owners.moved = w.owners.moved || vacated && t.hasLists
	for _, l := range w.loans.of(p, t) {
		if l.column.size == 0 || !vacated && len(l.watches) == 0 {
			continue
		}
		for row := first; row < first+n; row++ {
			i := l.watchAt(row)
			if i < 0 && vacated {
				i = w.addWatch(l, row)
			}
			if i >= 0 && (vacated || l.watches[i].active) {
				w.release(l, &l.watches[i])
				w.loans.suspended = append(w.loans.suspended, suspension{l, i})
			}
		}
	}
}

func (w *World) addWatch(l *loan, row uint32) int32 {
	w.closeShortcuts() // a Get must now look for a watch
	if missing := int(row) + 1 - len(l.watchOf); missing > 0 {
		l.watchOf = append(l.watchOf, make([]int32, missing)...)
	}
	l.watches = append(l.watches, watch{row: row, saved: w.loans.save(w.cells(l.column, row, 1))})
	l.watchOf[row] = int32(len(l.watches))
	return l.watchOf[row] - 1
}

func (l *loans) save(data []byte) (offset int) {
	offset = len(l.saved)
	l.saved = append(l.saved, data...)
	return offset
}

// afterChange watches again the rows that the world has just written.
func (w *World) afterChange() {
	if len(w.loans.suspended) > 0 {
		w.resumeWatches()
	}
}

func (w *World) resumeWatches() {
	for _, s := range w.loans.suspended {
		x := &s.loan.watches[s.watch]
		x.active = true
		copy(w.loans.saved[x.saved:], w.cells(s.loan.column, x.row, 1))
	}
	w.loans.suspended = w.loans.suspended[:0]
}

// abandonTable watches the lent columns of a table that is about to outgrow them.
func (w *World) abandonTable(p Partition, t *table) {
	for _, l := range w.loans.of(p, t) {
		w.endWatches(l)
		w.abandon(extent{l.column.data, uint64(t.cap) * uint64(l.column.size)}, l.store)
	}
}

func (w *World) abandon(x extent, s *store) {
	if w.scope != nil && x.len > 0 {
		w.loans.remnants = append(w.loans.remnants, remnant{x, w.loans.save(section(w.mem, x)), s})
	}
}

// checkLoans panics if the running scope wrote through a stale pointer, or gave one list two owners.
func (w *World) checkLoans() {
	for _, l := range w.loans.open {
		w.endWatches(l)
	}
	for _, r := range w.loans.remnants {
		w.mustBeUnchanged(section(w.mem, r.extent), r.saved, r.store)
	}
	w.checkOwners()
}

// close forgets every loan. It does not look at the region, which may have been restored since.
func (l *loans) close() {
	if len(l.open)+len(l.remnants) == 0 {
		return
	}
	for _, loan := range l.open {
		loan.forgetWatches()
		l.byTable[loan.part][loan.tableIndex] = l.byTable[loan.part][loan.tableIndex][:0]
	}
	l.open, l.suspended = l.open[:0], l.suspended[:0]
	l.remnants, l.saved = l.remnants[:0], l.saved[:0]
}
