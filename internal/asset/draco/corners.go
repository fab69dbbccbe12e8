package draco

import (
	"iter"
	"slices"
)

// corner is one corner of one triangle: corners 3f to 3f+2 are those of face f.
type corner int32

const noCorner corner = -1

func (c corner) face() int    { return int(c / 3) }
func (c corner) next() corner { return c - c%3 + (c+1)%3 }
func (c corner) prev() corner { return c - c%3 + (c+2)%3 }

// adjacency has, for each corner, the corner that faces it across its opposite edge, or noCorner at a boundary.
// It is always symmetric, so every swing round a vertex ends: at a boundary, or where it began.
type adjacency []corner

// swingLeft is the next corner round the same vertex, anticlockwise.
func (a adjacency) swingLeft(c corner) corner {
	if across := a[c.next()]; across != noCorner {
		return across.next()
	}
	return noCorner
}

// swingRight is the next corner round the same vertex, clockwise.
func (a adjacency) swingRight(c corner) corner {
	if across := a[c.prev()]; across != noCorner {
		return across.prev()
	}
	return noCorner
}

// leftmost returns the corner at which the fan round c's vertex begins. A closed fan begins at c.
func (a adjacency) leftmost(c corner) (first corner, open bool) {
	for first = c; ; {
		left := a.swingLeft(first)
		if left == noCorner {
			return first, true
		}
		if left == c {
			return c, false
		}
		first = left
	}
}

// clockwise yields a corner and those to its right.
func (a adjacency) clockwise(first corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		for c := first; c != noCorner && yield(c); {
			c = a.swingRight(c)
			if c == first {
				return
			}
		}
	}
}

// around yields every corner of a vertex: from start to the left, and then, past a boundary, to its right.
func (a adjacency) around(start corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		for c := start; c != noCorner; {
			if !yield(c) {
				return
			}
			c = a.swingLeft(c)
			if c == start {
				return
			}
		}
		for c := a.swingRight(start); c != noCorner && yield(c); {
			c = a.swingRight(c)
		}
	}
}

// cornerTable is an adjacency with its vertices numbered. A vertex is one fan of corners, so an attribute whose
// seams cut the adjacency has more vertices than the positions do.
type cornerTable struct {
	adjacency
	vertex []int32  // of each corner
	first  []corner // of each vertex: its leftmost
	open   []bool   // of each vertex: it is on a boundary or a seam
}

// newCornerTable numbers the vertices of the given corners first, and then any others.
func newCornerTable(a adjacency, order []corner) *cornerTable {
	t := &cornerTable{adjacency: a, vertex: slices.Repeat([]int32{-1}, len(a))}
	for _, c := range order {
		t.addVertex(c)
	}
	for c := range a {
		t.addVertex(corner(c))
	}
	return t
}

func (t *cornerTable) addVertex(at corner) {
	if t.vertex[at] >= 0 {
		return
	}
	first, open := t.leftmost(at)
	for c := range t.clockwise(first) {
		t.vertex[c] = int32(len(t.first))
	}
	t.first = append(t.first, first)
	t.open = append(t.open, open)
}

// topology is how a mesh's triangles join: by their positions, and for each attribute that has seams of its own.
type topology struct {
	positions  *cornerTable
	attributes []*cornerTable
}

// points numbers the vertices that a renderer needs: one for each run of corners that agree in every attribute.
func (t *topology) points() (ofCorner []uint32, count int) {
	ofCorner = make([]uint32, len(t.positions.adjacency))
	for vertex := range t.positions.first {
		before := noCorner
		for c := range t.positions.clockwise(t.firstRun(vertex)) {
			if before == noCorner || t.differ(before, c) {
				count++
			}
			ofCorner[c] = uint32(count - 1)
			before = c
		}
	}
	return ofCorner, count
}

// firstRun is a corner of a vertex at which no run is cut in two.
func (t *topology) firstRun(vertex int) corner {
	first := t.positions.first[vertex]
	if t.positions.open[vertex] {
		return first
	}
	for _, attribute := range t.attributes {
		for c := range t.positions.clockwise(first) {
			if attribute.vertex[c] != attribute.vertex[first] {
				return c
			}
		}
	}
	return first
}

func (t *topology) differ(a, b corner) bool {
	for _, attribute := range t.attributes {
		if attribute.vertex[a] != attribute.vertex[b] {
			return true
		}
	}
	return false
}
