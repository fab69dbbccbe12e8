package world

import (
	"bytes"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// laneGuards holds copies of the cells outside its chunk that work in lanes could write: resources, and other
// entities' components. Getting one is allowed, as it may only be read; a change is found when the loop ends.
type laneGuards struct {
	world *World

	cells []guardedCell
	known map[unsafe.Pointer]bool
	saved []byte
	lent  []*store // of which work got a value for writing
}

type guardedCell struct {
	holder
	data  []byte
	saved int
}

// begin comes before a parallel loop, during which nothing may change the record of loans.
func (g *laneGuards) begin() {
	w := g.world
	for _, s := range g.lent {
		s.lentInLane.Store(false)
	}
	g.cells = g.cells[:0]
	g.saved = g.saved[:0]
	g.lent = g.lent[:0]
	clear(g.known)
	w.restructuring = [2]uint64{}
	for _, l := range w.loans.open {
		clear(l.store.shortcuts[write].data) // so that each Get comes to lendInLane
		w.loans.endWatches(l)
		if l.store.typ.Role == RoleResource { // work may have captured a pointer to it
			g.guard(holder{typ: l.store.typ}, w.cells(l.column, 0, 1))
		}
	}
}

func (g *laneGuards) guard(who holder, data []byte) {
	address := unsafe.Pointer(unsafe.SliceData(data))
	if g.known[address] || len(data) == 0 {
		return
	}
	if g.known == nil {
		g.known = map[unsafe.Pointer]bool{}
	}
	g.known[address] = true
	g.cells = append(g.cells, guardedCell{who, data, len(g.saved)})
	g.saved = append(g.saved, data...)
}

// lendInLane is lendRow for work in lanes. The entity is zero for a resource.
func (s *store) lendInLane(e Entity, t *table, c *column, row uint32) {
	l := &s.world.lanes
	free := e == 0 && s.lentInLane.Load() || l.isRunning(t, row)
	if free && s.lentInLane.Load() {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !free {
		l.guards.guard(holder{s.typ, e}, s.world.cells(c, row, 1))
	}
	if !s.lentInLane.Swap(true) {
		l.guards.lent = append(l.guards.lent, s)
	}
}

// isRunning reports whether a row is in a chunk that some lane is working on.
func (l *lanes) isRunning(t *table, row uint32) bool {
	for i := range l.spans {
		if s := &l.spans[i]; s.table == t {
			return l.jobs[s.firstJob+int(row)/laneRows].running.Load()
		}
	}
	return false
}

// check follows a parallel loop.
func (g *laneGuards) check() {
	w := g.world
	for _, c := range g.cells {
		if !bytes.Equal(c.data, g.saved[c.saved:][:len(c.data)]) {
			panic(fault.New("world-in-lane", "work in lanes may only write its own chunk, and %s changed", c.in(w)).
				Fix("keep each result in its own row, and gather them in an ordinary loop"))
		}
	}
	for _, s := range g.lent {
		for p := range Partition(2) {
			for i, c := range s.columns[p] {
				if c != nil && w.rule().allows(write, p) {
					w.loans.lendColumn(p, w.tables[p][i], c)
				}
			}
		}
	}
}
