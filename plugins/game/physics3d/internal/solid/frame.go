package solid

import "github.com/ogkernel/ogkernel/plugins/geom"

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
