// Package canvas collects flat things in any order, and sorts them into the batches of a frame.
package canvas

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/render/frame"
)

// Order sorts quads from the back to the front: by layer, then by nearness, then by style.
// Quads of one order keep the sequence in which they were added.
type Order uint64

// OrderAt is the order of a tilemap, which is behind all else that is level with it.
func OrderAt(layer int16, nearness float32) Order {
	bits := math.Float32bits(nearness + 0) // adding zero turns -0 into 0
	bits ^= uint32(int32(bits)>>31) | 1<<31
	return Order(uint16(layer)^1<<15)<<48 | Order(bits)<<16
}

// Styled refines o: shapes are behind sprites, and those behind text. Sprites of one picture come together.
func (o Order) Styled(s frame.Style) Order {
	mix := Order(s.Blend)
	if s.Picture != nil {
		mix += Order(s.Picture.ID) << 4
	}
	return o | Order(s.Kind+1)<<13 | mix&(1<<13-1)
}

func (o Order) layer() int16 { return int16(o>>48 ^ 1<<15) }
