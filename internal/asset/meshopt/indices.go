package meshopt

const (
	trianglesHeader = 0xe1
	indicesHeader   = 0xd1
)

// putIndex writes index i of a list whose indices have two bytes or four.
func putIndex(out []byte, stride, i int, index uint32) {
	if stride == 2 {
		le.PutUint16(out[2*i:], uint16(index))
	} else {
		le.PutUint32(out[4*i:], index)
	}
}

// decodeIndices reads differences, each from the last value of one of two sequences.
func decodeIndices(out, data []byte, stride int) error {
	const padding = 4
	if data[0] != indicesHeader {
		return errHeader
	}
	if len(data) < 1+padding {
		return errLength
	}
	in := &source{data: data[1 : len(data)-padding]}
	var last [2]uint32
	for i := 0; i < len(out)/stride && !in.overrun; i++ {
		code := in.varint()
		last[code&1] += unzigzag(code >> 1)
		putIndex(out, stride, i, last[code&1])
	}
	return in.finish()
}

// recent is the last 16 things that were pushed.
type recent[T any] struct {
	items [16]T
	count uint
}

func (r *recent[T]) push(item T) {
	r.items[r.count%16] = item
	r.count++
}

// back returns the newest item for 0, and older ones for more.
func (r *recent[T]) back(n byte) T { return r.items[(r.count-1-uint(n))%16] }

// triangleDecoder reads triangles in terms of the edges and vertices of those just before them.
type triangleDecoder struct {
	source
	table    []byte // common ways to name the last two vertices of a triangle that shares no edge
	edges    recent[[2]uint32]
	vertices recent[uint32]
	next     uint32 // the vertex after the highest so far
	last     uint32 // the last that was spelt out
}

func decodeTriangles(out, data []byte, stride int) error {
	const tableSize = 16
	if data[0] != trianglesHeader {
		return errHeader
	}
	count := len(out) / stride / 3
	end := len(data) - tableSize
	if end < 1+count {
		return errLength
	}
	d := &triangleDecoder{source: source{data: data[1+count : end]}, table: data[end:]}
	for i, code := range data[1 : 1+count] {
		for k, index := range d.triangle(code) {
			putIndex(out, stride, 3*i+k, index)
		}
	}
	return d.finish()
}

func (d *triangleDecoder) triangle(code byte) [3]uint32 {
	var a, b, c uint32
	if code < 0xf0 {
		edge := d.edges.back(code >> 4)
		a, b = edge[0], edge[1]
		c = d.thirdVertex(code & 0xf)
	} else {
		a, b, c = d.loneTriangle(code & 0xf)
		d.edges.push([2]uint32{b, a})
	}
	d.edges.push([2]uint32{c, b})
	d.edges.push([2]uint32{a, c})
	return [3]uint32{a, b, c}
}

// thirdVertex completes a triangle on a recent edge.
func (d *triangleDecoder) thirdVertex(code byte) (vertex uint32) {
	switch code {
	case 0:
		vertex = d.newVertex()
	case 0xd:
		d.last--
		vertex = d.last
	case 0xe:
		d.last++
		vertex = d.last
	case 0xf:
		vertex = d.explicitVertex()
	default:
		return d.vertices.back(code)
	}
	d.vertices.push(vertex)
	return vertex
}

// loneTriangle reads a triangle that shares no recent edge.
func (d *triangleDecoder) loneTriangle(code byte) (a, b, c uint32) {
	others := d.table[code]
	if code >= 0xe {
		others = d.byte()
		if others == 0 {
			d.next = 0
		}
	}
	if code == 0xf {
		a = d.explicitVertex()
	} else {
		a = d.newVertex()
	}
	b, freshB := d.loneVertex(others >> 4)
	c, freshC := d.loneVertex(others & 0xf)
	d.vertices.push(a)
	if freshB {
		d.vertices.push(b)
	}
	if freshC {
		d.vertices.push(c)
	}
	return a, b, c
}

// loneVertex also reports whether the vertex is not among the recent ones.
func (d *triangleDecoder) loneVertex(code byte) (vertex uint32, fresh bool) {
	switch code {
	case 0:
		return d.newVertex(), true
	case 0xf:
		return d.explicitVertex(), true
	}
	return d.vertices.back(code - 1), false
}

func (d *triangleDecoder) newVertex() uint32 {
	d.next++
	return d.next - 1
}

func (d *triangleDecoder) explicitVertex() uint32 {
	d.last += unzigzag(d.varint())
	return d.last
}
