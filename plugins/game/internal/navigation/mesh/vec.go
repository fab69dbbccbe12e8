package mesh

import "math"

// Vec is a point or a direction in the plane.
type Vec struct{ X, Z float64 }

// Point is a place in space.
type Point struct {
	Vec
	Y float64
}

func (v Vec) add(w Vec) Vec             { return Vec{v.X + w.X, v.Z + w.Z} }
func (v Vec) sub(w Vec) Vec             { return Vec{v.X - w.X, v.Z - w.Z} }
func (v Vec) plus(w Vec, s float64) Vec { return Vec{v.X + w.X*s, v.Z + w.Z*s} }
func (v Vec) dot(w Vec) float64         { return v.X*w.X + v.Z*w.Z }
func (v Vec) len() float64              { return math.Sqrt(v.dot(v)) }
func (v Vec) dist(w Vec) float64        { return v.sub(w).len() }

// cross is positive if w points to the left of v.
func (v Vec) cross(w Vec) float64 { return v.X*w.Z - v.Z*w.X }

func (v Vec) left() Vec { return Vec{-v.Z, v.X} }

func (v Vec) unit() Vec {
	if v == (Vec{}) {
		return v
	}
	return Vec{}.plus(v, 1/v.len())
}

// onto is the nearest point of a segment.
func (v Vec) onto(from, to Vec) Vec {
	way := to.sub(from)
	switch along := v.sub(from).dot(way); {
	case along <= 0:
		return from
	case along < way.dot(way):
		return from.plus(way, along/way.dot(way))
	}
	return to
}

func (p Point) distSq(q Point) float64 {
	way := p.sub(q.Vec)
	return way.dot(way) + (p.Y-q.Y)*(p.Y-q.Y)
}

type box struct{ low, high Vec }

// distSq is the squared distance to a point.
func (b *box) distSq(p Vec) float64 {
	gap := Vec{outside(p.X, b.low.X, b.high.X), outside(p.Z, b.low.Z, b.high.Z)}
	return gap.dot(gap)
}

func outside(at, low, high float64) float64 {
	switch {
	case at < low:
		return low - at
	case at > high:
		return at - high
	}
	return 0
}

func (b *box) touches(c *box) bool {
	return b.low.X <= c.high.X && c.low.X <= b.high.X && b.low.Z <= c.high.Z && c.low.Z <= b.high.Z
}
