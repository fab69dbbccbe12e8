package dynamics

import (
	"math/bits"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
)

// Table is a kind of constraint, whose rows the solver keeps together.
type Table uint8

// The tables, in the order in which each colour solves them.
const (
	Joints   Table = iota
	Pins           // the joints that have kernels: plain hinges in 2D, and balls in 3D
	Contacts       // last, so that they have the last word
	tables
)

// Row is one constraint of a table.
type Row struct {
	Source int32 // the index of its contact or link; None in a row that only fills a block
	A, B   int32 // its motions
}

// Graph is a step's constraints, coloured so that no two of a colour share a motion. The rows of a colour can then be
// solved in any order, on any number of threads, or eight at a time, with the same result.
type Graph struct {
	// Motions has the object of each of the solver's bodies, or None. The first Free are the awake ones. Each of the
	// rest stands for something immovable in one row alone, so that no two rows write one word.
	Motions []int32
	Free    int
	Rows    [tables][]Row
	// RowOf has the row of each contact that is being solved.
	RowOf []int32

	ends       [][2]int32 // the slots of each contact
	transposed [tables]int
	spans      []span
	used       []uint32 // by motion: the colours of its rows, as bits
	sorted     [colors + 1][tables][]Row
}

// colors is how many there are. The rows that find none free are solved one by one, after the rest.
const colors = 24

// span is the rows of one table that have one colour.
type span struct {
	table    Table
	from, to int
	serial   bool
}

// Transposed narrows a range of a table's rows to those that the vector kernels are to solve.
func (g *Graph) Transposed(table Table, from, to int) (int, int) {
	return min(from, g.transposed[table]), min(to, g.transposed[table])
}

// Ends returns the slots of the two objects of a contact.
func (g *Graph) Ends(contact int32) (a, b int32) { return g.ends[contact][0], g.ends[contact][1] }

// color builds the graph of the constraints on awake bodies.
func (e *Engine[M]) color() {
	g := &e.Graph
	g.Motions, g.Free = append(g.Motions[:0], e.awake...), len(e.awake)
	g.used = Resize(g.used, g.Free)
	clear(g.used)
	for i := range e.Links {
		table := Joints
		if e.Links[i].Pin {
			table = Pins
		}
		e.addRow(table, i, e.Links[i].Ends)
	}
	for i, ends := range g.ends {
		e.addRow(Contacts, i, ends)
	}
	g.layOut()
	g.RowOf = Resize(g.RowOf, len(g.ends))
	for i, row := range g.Rows[Contacts] {
		if row.Source != None {
			g.RowOf[row.Source] = int32(i)
		}
	}
}

// addRow gives a constraint the first colour that neither of its bodies has. One against the scenery gets the last
// instead, so that a pile does not push its bottom layer through the floor.
func (e *Engine[M]) addRow(table Table, source int, ends [2]int32) {
	g, a, b := &e.Graph, e.awakeAt(ends[0]), e.awakeAt(ends[1])
	if a == nil && b == nil {
		return
	}
	var taken uint32
	row := Row{int32(source), g.motion(a, ends[0], &taken), g.motion(b, ends[1], &taken)}
	free := ^taken & (1<<colors - 1)
	color := min(bits.TrailingZeros32(free), colors)
	if (a == nil || b == nil) && free != 0 {
		color = bits.Len32(free) - 1
	}
	if a != nil && b != nil {
		a.neighbours++
		b.neighbours++
	}
	if a != nil {
		g.used[row.A] |= 1 << color
	}
	if b != nil {
		g.used[row.B] |= 1 << color
	}
	g.sorted[color][table] = append(g.sorted[color][table], row)
}

// motion returns the motion of one end of a row, and adds the colours that it has to taken.
func (g *Graph) motion(awake *Object, slot int32, taken *uint32) int32 {
	if awake == nil {
		g.Motions = append(g.Motions, slot)
		return int32(len(g.Motions) - 1)
	}
	awake.held = true
	*taken |= g.used[awake.Motion]
	return awake.Motion
}

// layOut strings the colours together, each from the start of a block.
func (g *Graph) layOut() {
	g.spans = g.spans[:0]
	for table := range tables {
		g.Rows[table], g.transposed[table] = g.Rows[table][:0], 0
	}
	for color := range g.sorted {
		for table := range tables {
			rows := g.sorted[color][table]
			if len(rows) == 0 {
				continue
			}
			from := len(g.Rows[table])
			g.spans = append(g.spans, span{table, from, from + len(rows), color == colors})
			g.Rows[table] = append(g.Rows[table], rows...)
			g.sorted[color][table] = rows[:0]
			if wide.Enabled && table != Joints && color < colors {
				g.fillBlock(table)
			}
		}
	}
}

func (g *Graph) fillBlock(table Table) {
	spare := int32(len(g.Motions))
	g.Motions = append(g.Motions, None)
	for len(g.Rows[table])%wide.Width != 0 {
		g.Rows[table] = append(g.Rows[table], Row{None, spare, spare})
	}
	g.transposed[table] = len(g.Rows[table])
}
