package crowd

import (
	"math/bits"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// buckets sorts walkers into the squares of a lattice that wraps round, so that it covers the whole plane.
type buckets struct {
	scale   float32 // squares to a unit
	side    int     // a power of two
	starts  []int32 // by square, row by row: where its walkers begin
	walkers []int32
	found   []int32
}

func (b *buckets) square(p geom.Vec2) int {
	return geom.FloorInt(p.X*b.scale)&(b.side-1) + geom.FloorInt(p.Y*b.scale)&(b.side-1)*b.side
}

// fill is a counting sort.
func (b *buckets) fill(walkers []Walker, squareSize float32) {
	b.scale, b.side = 1/squareSize, 2<<(bits.Len(uint(len(walkers)))/2)
	b.starts = append(b.starts[:0], make([]int32, b.side*b.side+1)...)
	b.walkers = append(b.walkers[:0], make([]int32, len(walkers))...)
	for i := range walkers {
		b.starts[b.square(walkers[i].Position)]++
	}
	for i := 1; i < len(b.starts); i++ {
		b.starts[i] += b.starts[i-1]
	}
	for i := range walkers {
		start := &b.starts[b.square(walkers[i].Position)]
		*start--
		b.walkers[*start] = int32(i)
	}
}

// around lists, until its next call, at least the walkers that were within reach of a point.
func (b *buckets) around(p geom.Vec2, reach float32) []int32 {
	left, top := geom.FloorInt((p.X-reach)*b.scale), geom.FloorInt((p.Y-reach)*b.scale)
	columns := min(geom.FloorInt((p.X+reach)*b.scale)-left+1, b.side)
	rows := min(geom.FloorInt((p.Y+reach)*b.scale)-top+1, b.side)
	left &= b.side - 1
	wrapped := max(left+columns-b.side, 0)
	b.found = b.found[:0]
	for y := top; y < top+rows; y++ {
		row := b.starts[y&(b.side-1)*b.side:]
		b.found = append(b.found, b.walkers[row[left]:row[left+columns-wrapped]]...)
		b.found = append(b.found, b.walkers[row[0]:row[wrapped]]...)
	}
	return b.found
}
