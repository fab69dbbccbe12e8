package geom

// Affine is a 2D transform: the images of the two axes and of the origin.
type Affine struct{ X, Y, Origin Vec2 }

// AffineIdentity changes nothing.
func AffineIdentity() Affine { return Affine{X: Vec2{1, 0}, Y: Vec2{0, 1}} }

// AffineTRS scales, then rotates, then translates.
func AffineTRS(t Vec2, angle float32, s Vec2) Affine {
	x := Vec2{1, 0}
	if angle != 0 {
		x = Direction(angle)
	}
	return Affine{x.Scale(s.X), x.Perp().Scale(s.Y), t}
}

// Point transforms a point.
func (a Affine) Point(p Vec2) Vec2 {
	return Vec2{a.X.X*p.X + a.Y.X*p.Y + a.Origin.X, a.X.Y*p.X + a.Y.Y*p.Y + a.Origin.Y}
}

// Vector transforms a direction: it ignores translation.
func (a Affine) Vector(v Vec2) Vec2 { return Vec2{a.X.X*v.X + a.Y.X*v.Y, a.X.Y*v.X + a.Y.Y*v.Y} }

// Rect is the bounding box of r, transformed.
func (a Affine) Rect(r Rect) Rect {
	size := r.Size()
	return RectAround(a.Point(r.Center()), a.X.Abs().Scale(size.X).AddScaled(a.Y.Abs(), size.Y))
}

// Mul is the transform b followed by a.
func (a Affine) Mul(b Affine) Affine { return Affine{a.Vector(b.X), a.Vector(b.Y), a.Point(b.Origin)} }

// Det is the factor by which areas grow: negative when a mirrors.
func (a Affine) Det() float32 { return a.X.Cross(a.Y) }

// Inverse undoes a. It is the zero transform when a has no inverse.
func (a Affine) Inverse() Affine {
	det := a.Det()
	if det == 0 {
		return Affine{}
	}
	inv := Affine{X: Vec2{a.Y.Y / det, -a.X.Y / det}, Y: Vec2{-a.Y.X / det, a.X.X / det}}
	inv.Origin = inv.Vector(a.Origin.Neg())
	return inv
}

// Mat4 is the same transform in space, leaving Z alone.
func (a Affine) Mat4() Mat4 {
	return Mat4{0: a.X.X, a.X.Y, 4: a.Y.X, a.Y.Y, 10: 1, 12: a.Origin.X, a.Origin.Y, 15: 1}
}

// Affine is what m does to the XY plane.
func (m Mat4) Affine() Affine { return Affine{Vec2{m[0], m[1]}, Vec2{m[4], m[5]}, Vec2{m[12], m[13]}} }
