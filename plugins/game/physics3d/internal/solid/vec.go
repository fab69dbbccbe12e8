// Package solid is the geometry of 3D collision: convex shapes, triangle meshes and height fields,
// where they touch, a scene of them to query, and a capsule that walks in it.
//
// It computes in float64, so that a millimetre still counts on a floor a
// kilometre wide. No answer depends on the shape of a tree or on an earlier query.
package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

var (
	up   = Vec{Y: 1}
	axes = [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}
)

// Widen converts from the engine's vectors.
func Widen(v geom.Vec3) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow converts to the engine's vectors.
func (v Vec) Narrow() geom.Vec3 { return geom.V3(float32(v.X), float32(v.Y), float32(v.Z)) }

func (v Vec) add(w Vec) Vec             { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vec) sub(w Vec) Vec             { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vec) scale(s float64) Vec       { return Vec{v.X * s, v.Y * s, v.Z * s} }
func (v Vec) plus(w Vec, s float64) Vec { return Vec{v.X + w.X*s, v.Y + w.Y*s, v.Z + w.Z*s} }
func (v Vec) dot(w Vec) float64         { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }
func (v Vec) len() float64              { return math.Sqrt(v.dot(v)) }
func (v Vec) abs() Vec                  { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }
func (v Vec) min(w Vec) Vec             { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }
func (v Vec) max(w Vec) Vec             { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }
func (v Vec) level() Vec                { return Vec{v.X, 0, v.Z} }

func (v Vec) cross(w Vec) Vec {
	return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// unit is zero for the zero vector.
func (v Vec) unit() Vec {
	if length := v.len(); length > 0 {
		return v.scale(1 / length)
	}
	return Vec{}
}

// across returns a unit vector at right angles to a unit vector.
func (v Vec) across() Vec {
	if math.Abs(v.X) < 0.6 {
		return v.cross(axes[0]).unit()
	}
	return v.cross(axes[1]).unit()
}

// Frame is an affine map from a shape's space into the world.
type Frame struct {
	Axes   [3]Vec
	Origin Vec
}

// FrameOf converts from the engine's matrices.
func FrameOf(m geom.Mat4) Frame {
	column := func(c int) Vec { return Widen(m.Column(c).XYZ()) }
	return Frame{[3]Vec{column(0), column(1), column(2)}, column(3)}
}

// Rigid is the frame of a position and a rotation.
func Rigid(position geom.Vec3, q geom.Quat) Frame {
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	s := 2 / (x*x + y*y + z*z + w*w)
	return Frame{
		Axes: [3]Vec{
			{1 - s*(y*y+z*z), s * (x*y + w*z), s * (x*z - w*y)},
			{s * (x*y - w*z), 1 - s*(x*x+z*z), s * (y*z + w*x)},
			{s * (x*z + w*y), s * (y*z - w*x), 1 - s*(x*x+y*y)},
		},
		Origin: Widen(position),
	}
}

func (f *Frame) det() float64 { return f.Axes[0].dot(f.Axes[1].cross(f.Axes[2])) }

// covector takes a direction in the world to the one that ranks the frame's own points in the same order.
func (f *Frame) covector(d Vec) Vec { return Vec{f.Axes[0].dot(d), f.Axes[1].dot(d), f.Axes[2].dot(d)} }

func (f *Frame) vector(v Vec) Vec {
	return f.Axes[0].scale(v.X).plus(f.Axes[1], v.Y).plus(f.Axes[2], v.Z)
}

// Point takes a point into the world.
func (f *Frame) Point(p Vec) Vec { return f.vector(p).add(f.Origin) }

// extent takes the half-sizes of an upright box to those of one round its image.
func (f *Frame) extent(half Vec) Vec {
	return f.Axes[0].abs().scale(half.X).plus(f.Axes[1].abs(), half.Y).plus(f.Axes[2].abs(), half.Z)
}

// Inverse is the map back. It is not finite if f flattens space.
func (f *Frame) Inverse() Frame {
	x, y, z := f.Axes[0], f.Axes[1], f.Axes[2]
	s := 1 / f.det()
	a, b, c := y.cross(z).scale(s), z.cross(x).scale(s), x.cross(y).scale(s)
	inverse := Frame{Axes: [3]Vec{{a.X, b.X, c.X}, {a.Y, b.Y, c.Y}, {a.Z, b.Z, c.Z}}}
	inverse.Origin = inverse.vector(f.Origin).scale(-1)
	return inverse
}

// bounds is an upright box.
type bounds struct{ low, high Vec }

func around(centre, half Vec) bounds { return bounds{centre.sub(half), centre.add(half)} }

func (b bounds) centre() Vec { return b.low.add(b.high).scale(0.5) }
func (b bounds) half() Vec   { return b.high.sub(b.low).scale(0.5) }

// apart reports whether two boxes are more than some distance apart along an axis.
func (b *bounds) apart(c *bounds, by float64) bool {
	return b.low.X-c.high.X > by || c.low.X-b.high.X > by ||
		b.low.Y-c.high.Y > by || c.low.Y-b.high.Y > by ||
		b.low.Z-c.high.Z > by || c.low.Z-b.high.Z > by
}

// box is b for a tree, and a little larger, so that rounding loses nothing.
func (b bounds) box() bvh.Box {
	room := b.low.abs().add(b.high.abs()).scale(1e-6)
	return bvh.Box{Min: b.low.sub(room).Narrow(), Max: b.high.add(room).Narrow()}
}

// sweep is an upright box moving from t = 0 to t = limit. A query that has
// found a hit shortens it.
type sweep struct {
	from, half, motion Vec
	limit              float64
}

// box is where the sweep starts, with room for the rounding of its motion.
func (s *sweep) box() bvh.Box { return around(s.from, s.half.plus(s.motion.abs(), 1e-6)).box() }

// into returns a sweep that contains this one's image in a frame.
func (s *sweep) into(f *Frame) sweep {
	return sweep{f.Point(s.from), f.extent(s.half), f.vector(s.motion), s.limit}
}

// enters returns when the sweep first touches b, and whether it does.
func (s *sweep) enters(b *bounds) (float64, bool) {
	low, high := b.low.sub(s.half).sub(s.from), b.high.add(s.half).sub(s.from)
	first, last := slab(0, s.limit, low.X, high.X, s.motion.X)
	first, last = slab(first, last, low.Y, high.Y, s.motion.Y)
	first, last = slab(first, last, low.Z, high.Z, s.motion.Z)
	return first, first <= last
}

// slab narrows a span of time to when t*motion is between low and high.
func slab(first, last, low, high, motion float64) (float64, float64) {
	switch {
	case motion < 0:
		low, high = high, low
	case motion > 0:
	case low <= 0 && high >= 0:
		return first, last
	default:
		return 1, 0
	}
	if t := low / motion; t > first {
		first = t
	}
	if t := high / motion; t < last {
		last = t
	}
	return first, last
}
