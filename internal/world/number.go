package world

import (
	"math"
	"strconv"
)

// A number is a value on its way from one numeric type to another. Whole ones keep all their 64 bits.
type number struct {
	float     float64
	whole     bool
	negative  bool
	magnitude uint64
}

func signedNumber(n int64) number {
	if n < 0 {
		return number{float: float64(n), whole: true, negative: true, magnitude: -uint64(n)}
	}
	return unsignedNumber(uint64(n))
}

func unsignedNumber(n uint64) number { return number{float: float64(n), whole: true, magnitude: n} }

// rounded returns the nearest whole number of 64 bits and a sign. NaN gives zero.
func rounded(x float64) number {
	n := number{float: x, whole: true, negative: x < 0}
	if size := math.Round(math.Abs(x)); size < 1<<64 {
		n.magnitude = uint64(size)
	} else if !math.IsNaN(x) {
		n.magnitude = math.MaxUint64
	}
	return n
}

// numberOf reads a number, a bool or an enum.
func numberOf(f *Field, data []byte) number {
	switch f.Kind {
	case KindFloat:
		return number{float: Value{Field: f, data: data}.Float()}
	case KindInt:
		return signedNumber(loadInt(data))
	}
	return unsignedNumber(loadUint(data))
}

// parseNumber reads a decimal number, or the name of an infinity or of NaN.
func parseNumber(text string) (number, bool) {
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return unsignedNumber(n), true
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && n != 0 { // -0 is a float
		return signedNumber(n), true
	}
	x, err := strconv.ParseFloat(text, 64)
	return number{float: x}, err == nil
}

// store writes the nearest value that a number, a bool or an enum can hold.
func (n number) store(f *Field, data []byte) {
	largest := uint64(math.MaxUint64) >> (64 - 8*f.Size)
	switch {
	case f.Kind == KindFloat && f.Size == 4 && finite(n.float):
		storeFloat(f, data, max(min(n.float, math.MaxFloat32), -math.MaxFloat32))
	case f.Kind == KindFloat || f.Kind == KindBool:
		storeFloat(f, data, n.float)
	case !n.whole:
		rounded(n.float).store(f, data)
	case f.Kind == KindInt && n.negative:
		storeUint(data, -min(n.magnitude, largest/2+1))
	case f.Kind == KindInt:
		storeUint(data, min(n.magnitude, largest/2))
	case n.negative:
		storeUint(data, 0)
	default:
		storeUint(data, min(n.magnitude, largest))
	}
}
