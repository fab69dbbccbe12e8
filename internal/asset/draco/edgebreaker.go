package draco

import (
	"fmt"
	"slices"
)

// Edgebreaker stores one symbol for each triangle, which says how it joins those before it. They are decoded in
// the reverse of the order in which the encoder met them.
type symbol uint8

const (
	symbolC symbol = iota // closes the fan round a vertex
	symbolS               // joins two strips
	symbolL               // adds a vertex on the left
	symbolR               // adds a vertex on the right
	symbolE               // begins a strip
)

// The ways in which symbols are coded.
const (
	standardCoding = 0
	valenceCoding  = 2
)

// split says that an edge of one face is where the S symbol of a later face joins on, as round a hole or a handle.
type split struct {
	face  int
	right bool
}

// edgebreaker rebuilds a mesh's adjacency from its symbols.
type edgebreaker struct {
	adjacency
	active []corner        // each is opposite the edge at which a strip grows
	splits map[int][]split // by the face that has the edge
	joins  map[int]corner  // the other active corner of an S face

	vertexAt []int32 // of each corner; see vertexOf
	vertices []vertexState
	merged   []int32 // the vertices that an S has merged into others, in turn
	broken   bool
}

type vertexState struct {
	corner  corner // any of its own; once its fan is closed, the leftmost from before that
	into    int32  // the vertex that it has become, or itself
	valence int32
}

func (d *decoder) readEdgebreaker() {
	coding := d.uint8()
	d.count() // of vertices, which the symbols tell
	faces := d.count()
	seamed := d.uint8() // how many attributes have seams of their own
	symbols := d.count()
	d.count() // of S symbols
	if symbols > faces {
		d.fail(errConnectivity)
	}
	if !d.spend(faces, 3*(1+seamed)) {
		return
	}
	e := &edgebreaker{splits: d.readSplits(symbols), joins: map[int]corner{}}

	var nextSymbol func() symbol
	if coding == standardCoding {
		nextSymbol = d.standardSymbols()
	}
	startFaces := d.bitDecoder()
	seams := make([]*bitDecoder, seamed)
	for i := range seams {
		seams[i] = d.bitDecoder()
	}
	if coding == valenceCoding {
		nextSymbol = d.valenceSymbols(e, symbols)
	}
	if nextSymbol == nil {
		d.fail(fmt.Errorf("its triangles have the unknown coding %d", coding))
	}
	if d.err != nil {
		return
	}

	for i := 0; i < symbols && !e.broken; i++ {
		e.addFace(nextSymbol())
	}
	for len(e.active) > 0 && !e.broken {
		e.endStrip(startFaces.next())
	}
	if e.broken || len(e.adjacency) != 3*faces {
		d.fail(errConnectivity)
		return
	}

	d.topology = &topology{positions: newCornerTable(e.adjacency, e.vertexOrder(seamed == 0))}
	for _, bits := range seams {
		d.topology.attributes = append(d.topology.attributes, newCornerTable(cutSeams(e.adjacency, bits), nil))
	}
	d.mesh.Indices, d.mesh.Points = d.topology.points()
}

// readSplits numbers faces as the decoder meets them. The stream counts from the other end.
func (d *decoder) readSplits(symbols int) map[int][]split {
	var sources, targets []int
	source := 0
	for count := d.count(); count > 0 && d.err == nil; count-- {
		source += d.count()
		sources = append(sources, source)
		targets = append(targets, source-d.count())
	}
	sides := bitReader{data: d.bytes((len(sources) + 7) / 8)}
	splits := map[int][]split{}
	for i, source := range sources {
		face := symbols - 1 - source
		splits[face] = append(splits[face], split{face: symbols - 1 - targets[i], right: sides.read(1) == 1})
	}
	return splits
}

// standardSymbols reads one bit for a C, and three for the others.
func (d *decoder) standardSymbols() func() symbol {
	bits := bitReader{data: d.bytes(d.count())}
	return func() symbol {
		if bits.read(1) == 0 {
			return symbolC
		}
		return symbolS + symbol(bits.read(2))
	}
}

// valenceSymbols reads a list of symbols for each valence that the vertex at the active edge may have.
func (d *decoder) valenceSymbols(e *edgebreaker, total int) func() symbol {
	const least, most = 2, 7
	var lists [most + 1][]uint32
	for valence := least; valence <= most; valence++ {
		count := d.count()
		total -= count
		if total < 0 {
			d.fail(errConnectivity)
			return nil
		}
		lists[valence] = d.symbols(count, 1)
	}
	return func() symbol {
		if len(e.active) == 0 {
			return symbolE
		}
		vertex := e.vertexOf(e.top().next())
		list := &lists[min(max(e.vertices[vertex].valence, least), most)]
		last := len(*list) - 1
		if last < 0 || (*list)[last] > uint32(symbolE) {
			e.broken = true
			return symbolE
		}
		s := symbol((*list)[last])
		*list = (*list)[:last]
		return s
	}
}

func (e *edgebreaker) top() corner { return e.active[len(e.active)-1] }

func (e *edgebreaker) pop() corner {
	c := e.top()
	e.active = e.active[:len(e.active)-1]
	return c
}

// take removes the newest active corner, and reports whether there was one whose edge is still free.
func (e *edgebreaker) take() (corner, bool) {
	if len(e.active) == 0 || e.adjacency[e.top()] != noCorner {
		e.broken = true
		return noCorner, false
	}
	return e.pop(), true
}

// addFace adds the face of a symbol, whose first corner becomes active.
func (e *edgebreaker) addFace(s symbol) {
	c := corner(len(e.adjacency))
	switch s {
	case symbolC:
		e.closeFan(c)
	case symbolS:
		e.joinStrips(c)
	case symbolL, symbolR:
		e.extendStrip(c, s)
	case symbolE:
		e.newFace(e.newVertex(c), e.newVertex(c+1), e.newVertex(c+2))
		e.raiseValences(c, 2, 2, 2)
	}
	e.active = append(e.active, c)
	for _, split := range e.splits[c.face()] {
		e.joins[split.face] = c.prev()
		if split.right {
			e.joins[split.face] = c.next()
		}
	}
}

func (e *edgebreaker) closeFan(c corner) {
	a, ok := e.take()
	if !ok {
		return
	}
	b := e.closeVertex(a)
	e.newFace(e.vertexOf(a.next()), e.vertexOf(b.next()), e.vertexOf(a.prev()))
	e.link(a, c+1)
	e.link(b, c+2)
	e.raiseValences(c, 0, 1, 1)
}

func (e *edgebreaker) joinStrips(c corner) {
	b, ok := e.take()
	if !ok {
		return
	}
	if other, split := e.joins[c.face()]; split {
		e.active = append(e.active, other)
	}
	a, ok := e.take()
	if !ok {
		return
	}
	kept := e.vertexOf(a.prev())
	gone := e.vertexOf(b.next())
	if kept == gone {
		e.broken = true
		return
	}
	e.newFace(kept, e.vertexOf(a.next()), e.vertexOf(b.prev()))
	e.link(a, c+2)
	e.link(b, c+1)
	e.vertices[gone].into = kept
	e.vertices[kept].valence += e.vertices[gone].valence
	e.merged = append(e.merged, gone)
	e.raiseValences(c, 0, 1, 1)
}

func (e *edgebreaker) extendStrip(c corner, s symbol) {
	a, ok := e.take()
	if !ok {
		return
	}
	left := e.vertexOf(a.next())
	right := e.vertexOf(a.prev())
	if s == symbolR {
		e.newFace(right, left, e.newVertex(c+2))
		e.link(a, c+2)
		e.raiseValences(c, 1, 1, 2)
	} else {
		e.newFace(left, e.newVertex(c+1), right)
		e.link(a, c+1)
		e.raiseValences(c, 1, 2, 1)
	}
}

// endStrip finishes a connected part. If the encoder began inside it, a hole of one triangle is left to fill.
func (e *edgebreaker) endStrip(interior bool) {
	if !interior {
		e.pop()
		return
	}
	a, ok := e.take()
	if !ok {
		return
	}
	b := e.closeVertex(a)
	c := e.closeVertex(b)
	if e.closeVertex(c) != a {
		e.broken = true
	}
	face := corner(len(e.adjacency))
	e.newFace(e.vertexOf(b.next()), e.vertexOf(c.next()), e.vertexOf(a.next()))
	e.link(a, face)
	e.link(b, face+1)
	e.link(c, face+2)
}

// closeVertex takes a corner whose edge is free, and returns the corner of the other free edge at the vertex after
// it. The caller is about to fill the gap between the two.
func (e *edgebreaker) closeVertex(a corner) corner {
	first, _ := e.leftmost(a.next())
	e.vertices[e.vertexOf(first)].corner = first
	return first.next()
}

func (e *edgebreaker) newFace(a, b, c int32) {
	e.adjacency = append(e.adjacency, noCorner, noCorner, noCorner)
	e.vertexAt = append(e.vertexAt, a, b, c)
}

func (e *edgebreaker) newVertex(at corner) int32 {
	vertex := int32(len(e.vertices))
	e.vertices = append(e.vertices, vertexState{corner: at, into: vertex})
	return vertex
}

func (e *edgebreaker) link(a, b corner) {
	if e.adjacency[a] != noCorner {
		e.broken = true
		return
	}
	e.adjacency[a] = b
	e.adjacency[b] = a
}

// vertexOf follows merges, and shortens the way for the next time.
func (e *edgebreaker) vertexOf(c corner) int32 {
	v := e.vertexAt[c]
	for e.vertices[v].into != v {
		e.vertices[v].into = e.vertices[e.vertices[v].into].into
		v = e.vertices[v].into
	}
	return v
}

func (e *edgebreaker) raiseValences(c corner, tip, next, prev int32) {
	e.vertices[e.vertexOf(c)].valence += tip
	e.vertices[e.vertexOf(c+1)].valence += next
	e.vertices[e.vertexOf(c+2)].valence += prev
}

// vertexOrder lists a corner of each vertex, in the order that the format numbers them. With backfill, the
// last vertices move into the places of those that were merged away.
func (e *edgebreaker) vertexOrder(backfill bool) []corner {
	order := make([]corner, len(e.vertices))
	for v, state := range e.vertices {
		order[v] = state.corner
	}
	for _, v := range e.merged {
		order[v] = noCorner
	}
	if backfill {
		last := len(order) - 1
		for _, v := range e.merged {
			for order[last] == noCorner {
				last--
			}
			if int(v) < last {
				order[v], order[last] = order[last], noCorner
			}
		}
	}
	return slices.DeleteFunc(order, func(c corner) bool { return c == noCorner })
}

// cutSeams reads a bit for each inner edge, and returns the adjacency without those that are an attribute's seams.
func cutSeams(whole adjacency, seams *bitDecoder) adjacency {
	cut := slices.Clone(whole)
	for c, across := range whole {
		if across > corner(c) && seams.next() {
			cut[c] = noCorner
			cut[across] = noCorner
		}
	}
	return cut
}
