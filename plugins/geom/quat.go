package geom

// Quat is a rotation in space, as a unit quaternion. Every method takes the
// zero value for no rotation.
type Quat struct{ X, Y, Z, W float32 }

// QuatIdentity is no rotation.
func QuatIdentity() Quat { return Quat{W: 1} }

// QuatAxisAngle turns counter-clockwise about axis, seen from its tip. A zero axis gives no rotation.
func QuatAxisAngle(axis Vec3, angle float32) Quat {
	axis = axis.Normalize()
	if axis == (Vec3{}) {
		return QuatIdentity()
	}
	sin, cos := Sincos(angle / 2)
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// QuatZ is a 2D rotation: counter-clockwise in the XY plane.
func QuatZ(angle float32) Quat {
	sin, cos := Sincos(angle / 2)
	return Quat{Z: sin, W: cos}
}

// QuatEuler rolls about Z, then pitches about X, then yaws about Y.
func QuatEuler(pitch, yaw, roll float32) Quat {
	return QuatAxisAngle(Vec3{Y: 1}, yaw).Mul(QuatAxisAngle(Vec3{X: 1}, pitch)).Mul(QuatZ(roll))
}

// QuatLook points -Z, the way that cameras and lights face, along forward,
// with +Y as near to up as it can be.
func QuatLook(forward, up Vec3) Quat {
	z := forward.Neg().Normalize()
	if z == (Vec3{}) {
		return QuatIdentity()
	}
	x := up.Cross(z)
	if x.LenSq() < 1e-12 {
		x = anyPerpendicular(z)
	}
	x = x.Normalize()
	return quatFromAxes(x, z.Cross(x), z)
}

// QuatBetween is the shortest rotation from one direction to another.
func QuatBetween(from, to Vec3) Quat {
	from = from.Normalize()
	to = to.Normalize()
	w := 1 + from.Dot(to)
	if w < 1e-6 {
		return QuatAxisAngle(anyPerpendicular(from), Pi)
	}
	axis := from.Cross(to)
	return Quat{axis.X, axis.Y, axis.Z, w}.Normalize()
}

func anyPerpendicular(unit Vec3) Vec3 {
	if Abs(unit.X) < 0.9 {
		return Vec3{X: 1}.AddScaled(unit, -unit.X)
	}
	return Vec3{Y: 1}.AddScaled(unit, -unit.Y)
}

// quatFromAxes solves for the largest part first, which keeps the others precise.
func quatFromAxes(x, y, z Vec3) Quat {
	var q Quat
	switch {
	case x.X+y.Y+z.Z > 0:
		q = Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z}
	case x.X >= y.Y && x.X >= z.Z:
		q = Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}
	case y.Y >= z.Z:
		q = Quat{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z}
	default:
		q = Quat{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X}
	}
	return q.Normalize()
}

func (q Quat) orIdentity() Quat {
	if q == (Quat{}) {
		q.W = 1
	}
	return q
}

// Mul is the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	q = q.orIdentity()
	r = r.orIdentity()
	return Quat{
		q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
		q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
	}
}

// Rotate turns v.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.AddScaled(t, q.W).Add(axis.Cross(t))
}

// Inverse undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot is the cosine of half the angle between two rotations, up to sign.
func (q Quat) Dot(r Quat) float32 { return Vec4(q.orIdentity()).Dot(Vec4(r.orIdentity())) }

// Normalize is q at length 1, which many products in a row drift from.
func (q Quat) Normalize() Quat {
	if l := Sqrt(Vec4(q).Dot(Vec4(q))); l > 0 {
		return Quat{q.X / l, q.Y / l, q.Z / l, q.W / l}
	}
	return QuatIdentity()
}

// Slerp turns from q at t = 0 to r at t = 1, the short way, at an even speed.
func (q Quat) Slerp(r Quat, t float32) Quat {
	a, b := Vec4(q.orIdentity()), Vec4(r.orIdentity())
	cos := a.Dot(b)
	if cos < 0 {
		b = b.Scale(-1)
		cos = -cos
	}
	if cos > 0.9995 {
		return Quat(a.Lerp(b, t)).Normalize()
	}
	angle := Acos(cos)
	return Quat(a.Scale(Sin((1 - t) * angle)).Add(b.Scale(Sin(t * angle)))).Normalize()
}

// AngleZ is the 2D rotation of q: where it takes the X axis in the XY plane.
func (q Quat) AngleZ() float32 {
	return Atan2(2*(q.X*q.Y+q.W*q.Z), 1-2*(q.Y*q.Y+q.Z*q.Z))
}
