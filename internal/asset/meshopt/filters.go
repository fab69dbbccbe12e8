package meshopt

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// unfilter turns each element from the form in which it compresses well into what its accessor expects.
func unfilter(out []byte, v View) error {
	var filter func(element)
	size := v.Stride
	switch {
	case v.Filter == "" || v.Filter == "NONE":
		return nil
	case v.Filter == "OCTAHEDRAL" && (size == 4 || size == 8):
		filter = octahedral
	case v.Filter == "COLOR" && (size == 4 || size == 8):
		filter = color
	case v.Filter == "QUATERNION" && size == 8:
		filter = quaternion
	case v.Filter == "EXPONENTIAL" && size%4 == 0:
		filter = exponential
		size = 4
	default:
		return fmt.Errorf("filter %q cannot have elements of %d bytes", v.Filter, v.Stride)
	}
	for e := range slices.Chunk(out, size) {
		filter(e)
	}
	return nil
}

// element is four integers of one byte each, or of two.
type element []byte

// largest is the most that one of the integers holds when unsigned.
func (e element) largest() int { return 1<<(2*len(e)) - 1 }

func (e element) signed(i int) float64 {
	if len(e) == 4 {
		return float64(int8(e[i]))
	}
	return float64(int16(le.Uint16(e[2*i:])))
}

func (e element) unsigned(i int) int { return int(e.signed(i)) & e.largest() }

// set stores a value from -1 to 1 as a share of full.
func (e element) set(i int, value float64, full int) {
	if !(math.Abs(value) <= 1) { // only in a broken file
		value = 0
	}
	n := int32(math.Round(value * float64(full)))
	if len(e) == 4 {
		e[i] = byte(n)
	} else {
		le.PutUint16(e[2*i:], uint16(n))
	}
}

// octahedral unfolds a unit vector from two coordinates and the integer that stands for 1.
func octahedral(e element) {
	x := e.signed(0) / e.signed(2)
	y := e.signed(1) / e.signed(2)
	z := 1 - math.Abs(x) - math.Abs(y)
	fold := min(z, 0)
	x -= math.Copysign(fold, x)
	y -= math.Copysign(fold, y)
	length := math.Sqrt(x*x + y*y + z*z)
	for i, value := range [...]float64{x, y, z} {
		e.set(i, value/length, e.largest()/2)
	}
}

// quaternion restores the largest component of a rotation, whose place is in the low bits of the last integer.
func quaternion(e element) {
	largest := e.unsigned(3) & 3
	one := float64(e.unsigned(3)|3) * math.Sqrt2
	x, y, z := e.signed(0)/one, e.signed(1)/one, e.signed(2)/one
	w := math.Sqrt(max(1-x*x-y*y-z*z, 0))
	for i, value := range [...]float64{w, x, y, z} {
		e.set((largest+i)%4, value, math.MaxInt16)
	}
}

// exponential makes a float of an 8-bit exponent and a 24-bit mantissa.
func exponential(e element) {
	word := int32(le.Uint32(e))
	value := math.Ldexp(float64(word<<8>>8), int(word>>24))
	le.PutUint32(e, math.Float32bits(float32(value)))
}

// color turns YCoCg into RGB. The top bit that is set in the alpha gives the precision.
func color(e element) {
	full := 1<<bits.Len(uint(e.unsigned(3))) - 1
	alpha := e.unsigned(3) & (full >> 1)
	y := float64(e.unsigned(0))
	co := e.signed(1)
	cg := e.signed(2)
	for i, value := range [...]float64{y + co - cg, y + cg, y - co - cg, float64(alpha<<1 | alpha&1)} {
		e.set(i, value/float64(full), e.largest())
	}
}
