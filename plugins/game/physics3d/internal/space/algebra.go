package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Tensor is a symmetric matrix, such as an inertia.
type Tensor struct{ XX, YY, ZZ, XY, XZ, YZ float32 }

// Times multiplies a vector.
func (t *Tensor) Times(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: t.XX*v.X + t.XY*v.Y + t.XZ*v.Z,
		Y: t.XY*v.X + t.YY*v.Y + t.YZ*v.Z,
		Z: t.XZ*v.X + t.YZ*v.Y + t.ZZ*v.Z,
	}
}

func (t Tensor) scaled(by float32) Tensor {
	return Tensor{t.XX * by, t.YY * by, t.ZZ * by, t.XY * by, t.XZ * by, t.YZ * by}
}

func (t *Tensor) trace() float32 { return t.XX + t.YY + t.ZZ }

// widened is the tensor with more about every axis.
func (t Tensor) widened(by float32) Tensor {
	return Tensor{t.XX + by, t.YY + by, t.ZZ + by, t.XY, t.XZ, t.YZ}
}

func (t Tensor) plus(u Tensor) Tensor {
	return Tensor{t.XX + u.XX, t.YY + u.YY, t.ZZ + u.ZZ, t.XY + u.XY, t.XZ + u.XZ, t.YZ + u.YZ}
}

// at takes an inverse inertia to the speed that turning gives the end of an arm, from a unit impulse there.
func (t *Tensor) at(arm geom.Vec3) Tensor {
	x, y, z := geom.V3(0, arm.Z, -arm.Y), geom.V3(-arm.Z, 0, arm.X), geom.V3(arm.Y, -arm.X, 0)
	tx, ty := t.Times(x), t.Times(y)
	return Tensor{x.Dot(tx), y.Dot(ty), z.Dot(t.Times(z)), y.Dot(tx), z.Dot(tx), z.Dot(ty)}
}

// factors is the LDL decomposition of a tensor.
type factors struct {
	yx, zx, zy float32
	inverse    geom.Vec3 // of D
}

// factor decomposes a tensor that is at least some size about every axis, whatever rounding says.
func (t Tensor) factor(least float32) factors {
	x := 1 / t.XX
	yx, zx := t.XY*x, t.XZ*x
	y, yz := 1/wide.Max(t.YY-yx*t.XY, least), t.YZ-zx*t.XY
	z := 1 / wide.Max(t.ZZ-zx*t.XZ-yz*y*yz, least)
	return factors{yx, zx, yz * y, geom.V3(x, y, z)}
}

// solve returns the vector that the tensor takes to v.
func (f *factors) solve(v geom.Vec3) geom.Vec3 {
	v.Y -= f.yx * v.X
	v.Z = (v.Z - f.zx*v.X - f.zy*v.Y) * f.inverse.Z
	v.Y = v.Y*f.inverse.Y - f.zy*v.Z
	v.X = v.X*f.inverse.X - f.yx*v.Y - f.zx*v.Z
	return v
}

func (t Tensor) inverse() Tensor {
	f := t.factor(1e-7 * t.trace())
	x, y, z := f.solve(worldAxes[0]), f.solve(worldAxes[1]), f.solve(worldAxes[2])
	return Tensor{x.X, y.Y, z.Z, x.Y, x.Z, y.Z}
}

// rotated is the tensor of a body that has been turned.
func (t *Tensor) rotated(q geom.Quat) Tensor {
	x, y, z := axesOf(q.Inverse()) // the rows of q's matrix
	tx, ty := t.Times(x), t.Times(y)
	return Tensor{x.Dot(tx), y.Dot(ty), z.Dot(t.Times(z)), y.Dot(tx), z.Dot(tx), z.Dot(ty)}
}

// isotropic reports whether the tensor is the same about every axis, as a ball's and a cube's are.
func (t *Tensor) isotropic() bool {
	return geom.Abs(t.XX-t.YY)+geom.Abs(t.XX-t.ZZ)+geom.Abs(t.XY)+geom.Abs(t.XZ)+geom.Abs(t.YZ) <= 1e-6*t.XX
}

// axesOf returns where a rotation takes X, Y and Z.
func axesOf(q geom.Quat) (x, y, z geom.Vec3) {
	xx, yy, zz := 2*q.X*q.X, 2*q.Y*q.Y, 2*q.Z*q.Z
	xy, xz, yz := 2*q.X*q.Y, 2*q.X*q.Z, 2*q.Y*q.Z
	wx, wy, wz := 2*q.W*q.X, 2*q.W*q.Y, 2*q.W*q.Z
	return geom.V3(1-yy-zz, xy+wz, xz-wy), geom.V3(xy-wz, 1-xx-zz, yz+wx), geom.V3(xz+wy, yz-wx, 1-xx-yy)
}

// product is q.Mul(r) for two that are known not to be zero.
func product(q, r geom.Quat) geom.Quat {
	return geom.Quat{
		X: q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		Y: q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		Z: q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
		W: q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
	}
}

func vectorOf(q geom.Quat) geom.Vec3 { return geom.Vec3{X: q.X, Y: q.Y, Z: q.Z} }

// Rotation is the turn about a vector by its length.
func Rotation(v geom.Vec3) geom.Quat {
	square := v.LenSq() / 4 // of half the angle
	sinc, cos := 1-square/6*(1-square/20), 1-square/2*(1-square/12)
	if square > 0.01 {
		half := geom.Sqrt(square)
		sinc, cos = geom.Sincos(half)
		sinc /= half
	}
	v = v.Scale(sinc / 2)
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: cos}
}

// rotationVector undoes [Rotation], by the shorter way round.
func rotationVector(q geom.Quat) geom.Vec3 {
	v := vectorOf(q)
	if q.W < 0 {
		v = v.Neg()
	}
	sin := v.Len()
	if sin < 1e-3 {
		return v.Scale(2)
	}
	return v.Scale(2 * geom.Atan2(sin, geom.Abs(q.W)) / sin)
}

// across returns a unit vector at right angles to a unit vector.
func across(n geom.Vec3) geom.Vec3 {
	if geom.Abs(n.X) < 0.6 {
		return geom.V3(0, n.Z, -n.Y).Scale(1 / geom.Sqrt(n.Y*n.Y+n.Z*n.Z))
	}
	return geom.V3(-n.Z, 0, n.X).Scale(1 / geom.Sqrt(n.X*n.X+n.Z*n.Z))
}

// Pose is a place and a rotation.
type Pose struct {
	Position geom.Vec3
	Rotation geom.Quat
}

// Point takes a point of the pose's own space into the world.
func (p Pose) Point(local geom.Vec3) geom.Vec3 { return p.Rotation.Rotate(local).Add(p.Position) }

// Relative is another pose as this one sees it.
func (p Pose) Relative(other Pose) Pose {
	back := p.Rotation.Inverse()
	return Pose{back.Rotate(other.Position.Sub(p.Position)), back.Mul(other.Rotation).Normalize()}
}
