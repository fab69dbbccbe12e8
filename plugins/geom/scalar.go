// Package geom is the engine's maths: vectors, quaternions, matrices,
// rectangles and colours of float32, as plain values that fit in a component.
//
// Y is up, space is right-handed, and angles are radians, counter-clockwise.
// In a game built by ogkernel every function here gives the same bits on every
// CPU, which [math.Exp], [math.Pow] and their kin do not.
package geom

import (
	"cmp"
	"math"
)

// Half a turn and a whole turn, in radians.
const (
	Pi  = math.Pi
	Tau = 2 * math.Pi
)

// Float is either floating-point type.
type Float interface{ ~float32 | ~float64 }

// Lerp is a at t = 0 and b at t = 1. It does not clamp t.
func Lerp[F Float](a, b, t F) F { return a + (b-a)*t }

// Unlerp is the t at which [Lerp] gives v, or 0 if a equals b.
func Unlerp[F Float](a, b, v F) F {
	if a == b {
		return 0
	}
	return (v - a) / (b - a)
}

// Clamp keeps v within [lo, hi].
func Clamp[T cmp.Ordered](v, lo, hi T) T {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}

// Abs is the magnitude of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sign is -1, 0 or 1.
func Sign(x float32) float32 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// MoveToward moves from toward to by at most step, and never past it.
func MoveToward(from, to, step float32) float32 {
	if Abs(to-from) <= step {
		return to
	}
	return from + Sign(to-from)*step
}

// Damp is the share of a gap to close in dt seconds so that the gap halves
// every halfLife seconds at any tick rate. Give it to a Lerp.
func Damp(halfLife, dt float32) float32 {
	if halfLife <= 0 {
		return 1
	}
	return 1 - Exp2(-dt/halfLife)
}

// Smoothstep rises from 0 at lo to 1 at hi, flat at both ends.
func Smoothstep(lo, hi, x float32) float32 {
	t := Clamp(Unlerp(lo, hi, x), 0, 1)
	return t * t * (3 - 2*t)
}

// Wrap is x modulo period, in [0, period) also for negative x.
func Wrap(x, period float32) float32 {
	r := float32(math.Mod(float64(x), float64(period)))
	if r < 0 {
		r += period
	}
	if r >= period { // a tiny negative x rounds up to the period
		return 0
	}
	return r
}

// WrapAngle is the same direction as angle, in [-Pi, Pi).
func WrapAngle(angle float32) float32 { return Wrap(angle+Pi, Tau) - Pi }

// Radians converts from degrees.
func Radians(degrees float32) float32 { return degrees * (Pi / 180) }

// Degrees converts from radians.
func Degrees(radians float32) float32 { return radians * (180 / Pi) }

// Sqrt is the square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Sin is the sine.
func Sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// Cos is the cosine.
func Cos(x float32) float32 { return float32(math.Cos(float64(x))) }

// Sincos is the sine and the cosine.
func Sincos(x float32) (sin, cos float32) {
	s, c := math.Sincos(float64(x))
	return float32(s), float32(c)
}

// Tan is the tangent.
func Tan(x float32) float32 { return float32(math.Tan(float64(x))) }

// Asin is the arcsine of x clamped to [-1, 1], so rounding never makes a NaN.
func Asin(x float32) float32 { return float32(math.Asin(float64(Clamp(x, -1, 1)))) }

// Acos is the arccosine of x clamped to [-1, 1], so rounding never makes a NaN.
func Acos(x float32) float32 { return float32(math.Acos(float64(Clamp(x, -1, 1)))) }

// Atan2 is the angle of the point (x, y), in [-Pi, Pi].
func Atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

// Floor rounds down.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Ceil rounds up.
func Ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

// Round rounds to the nearest whole number, halves away from zero.
func Round(x float32) float32 { return float32(math.Round(float64(x))) }

// Int drops the fraction of x. Unlike Go's conversion it is defined for every
// input: NaN gives 0, and the result stops at the ends of the int32 range.
func Int[F Float](x F) int {
	switch f := float64(x); {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt32:
		return math.MaxInt32
	case f <= math.MinInt32:
		return math.MinInt32
	default:
		return int(f)
	}
}

// FloorInt rounds down, with the limits of [Int].
func FloorInt[F Float](x F) int { return Int(math.Floor(float64(x))) }

// CeilInt rounds up, with the limits of [Int].
func CeilInt[F Float](x F) int { return Int(math.Ceil(float64(x))) }

// RoundInt rounds to nearest, halves away from zero, with the limits of [Int].
func RoundInt[F Float](x F) int { return Int(math.Round(float64(x))) }
