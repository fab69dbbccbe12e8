package draco

import "math"

// octahedron maps directions to a square of integers. The diamond in its middle is the half that faces +X, and the
// other half is folded out into its corners.
type octahedron struct {
	size   int32 // how many integers there are along a side: an odd number
	center int32
}

func newOctahedron(size int32) octahedron { return octahedron{size: size, center: (size - 1) / 2} }

// unitVector is the direction at a point of the square.
func (o octahedron) unitVector(s, t int32) [3]float32 {
	scale := 2 / float32(max(o.size-1, 1))
	y := float32(float32(s)*scale) - 1
	z := float32(float32(t)*scale) - 1
	x := 1 - abs(y) - abs(z)
	fold := float64(max(-x, 0))
	y -= float32(math.Copysign(fold, float64(y)))
	z -= float32(math.Copysign(fold, float64(z)))
	length := float32(math.Sqrt(float64(x*x + y*y + z*z)))
	return [3]float32{x / length, y / length, z / length}
}

// project is the point of the square for a direction, or for its opposite.
func (o octahedron) project(direction vector, opposite bool) (s, t int32) {
	x := o.center
	y := int32(0)
	z := int32(0)
	if sum := direction.absSum(); sum != 0 {
		x = int32(direction[0] * int64(o.center) / sum)
		y = int32(direction[1] * int64(o.center) / sum)
		z = o.center - abs(x) - abs(y)
		if direction[2] < 0 {
			z = -z
		}
	}
	if opposite {
		x = -x
		y = -y
		z = -z
	}
	if x >= 0 {
		return o.canonical(y+o.center, z+o.center)
	}
	last := o.size - 1
	s, t = abs(z), abs(y)
	if y >= 0 {
		s = last - s
	}
	if z >= 0 {
		t = last - t
	}
	return o.canonical(s, t)
}

// canonical chooses one of the points on the square's rim that stand for the same direction.
func (o octahedron) canonical(s, t int32) (int32, int32) {
	last := o.size - 1
	switch {
	case (s == 0 || s == last) && (t == 0 || t == last):
		return last, last
	case s == 0 && t > o.center, s == last && t < o.center:
		return s, last - t
	case t == 0 && s > o.center, t == last && s < o.center:
		return last - s, t
	}
	return s, t
}

// correct applies a correction that was taken with the guess moved into the diamond's bottom left quarter.
func (o octahedron) correct(guess, value []int32) {
	s, t := guess[0]-o.center, guess[1]-o.center
	outside := abs(s)+abs(t) > o.center
	if outside {
		s, t = o.reflect(s, t)
	}
	turns := turnsToBottomLeft(s, t)
	s, t = turn(s, t, turns)
	s = o.wrap(s + value[0])
	t = o.wrap(t + value[1])
	s, t = turn(s, t, (4-turns)%4)
	if outside {
		s, t = o.reflect(s, t)
	}
	value[0] = s + o.center
	value[1] = t + o.center
}

func (o octahedron) wrap(x int32) int32 {
	switch {
	case x > o.center:
		return x - o.size
	case x < -o.center:
		return x + o.size
	}
	return x
}

// reflect mirrors a point, measured from the centre, in the nearest side of the diamond.
func (o octahedron) reflect(s, t int32) (int32, int32) {
	switch {
	case s >= 0 && t >= 0:
		return o.center - t, o.center - s
	case s <= 0 && t <= 0:
		return -o.center - t, -o.center - s
	case s > 0:
		return t + o.center, s - o.center
	}
	return t - o.center, s + o.center
}

func turnsToBottomLeft(s, t int32) int {
	switch {
	case s >= 0 && t < 0:
		return 1
	case s > 0:
		return 2
	case t > 0:
		return 3
	}
	return 0
}

// turn rotates a point clockwise by quarter turns.
func turn(s, t int32, turns int) (int32, int32) {
	for range turns {
		s, t = t, -s
	}
	return s, t
}
