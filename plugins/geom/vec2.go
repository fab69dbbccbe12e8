package geom

// Vec2 is a point or a direction in the plane.
type Vec2 struct{ X, Y float32 }

// V2 is Vec2{x, y}.
func V2(x, y float32) Vec2 { return Vec2{x, y} }

// Direction is the unit vector at an angle from the X axis.
func Direction(angle float32) Vec2 {
	sin, cos := Sincos(angle)
	return Vec2{cos, sin}
}

// Add is v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub is v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Mul multiplies axis by axis.
func (v Vec2) Mul(w Vec2) Vec2 { return Vec2{v.X * w.X, v.Y * w.Y} }

// Div divides axis by axis.
func (v Vec2) Div(w Vec2) Vec2 { return Vec2{v.X / w.X, v.Y / w.Y} }

// Scale is v times s.
func (v Vec2) Scale(s float32) Vec2 { return Vec2{v.X * s, v.Y * s} }

// AddScaled is v + w*s.
func (v Vec2) AddScaled(w Vec2, s float32) Vec2 { return Vec2{v.X + w.X*s, v.Y + w.Y*s} }

// Neg is -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Dot is the dot product.
func (v Vec2) Dot(w Vec2) float32 { return v.X*w.X + v.Y*w.Y }

// Cross is the Z of the cross product: positive when w points to the left of v.
func (v Vec2) Cross(w Vec2) float32 { return v.X*w.Y - v.Y*w.X }

// Len is the length.
func (v Vec2) Len() float32 { return Sqrt(v.Dot(v)) }

// LenSq is the length squared.
func (v Vec2) LenSq() float32 { return v.Dot(v) }

// Dist is the distance to w.
func (v Vec2) Dist(w Vec2) float32 { return w.Sub(v).Len() }

// Normalize is v at length 1; zero stays zero.
func (v Vec2) Normalize() Vec2 {
	if l := v.Len(); l > 0 {
		return Vec2{v.X / l, v.Y / l}
	}
	return Vec2{}
}

// ClampLen shortens v to at most limit.
func (v Vec2) ClampLen(limit float32) Vec2 {
	if l := v.Len(); l > max(limit, 0) {
		return v.Scale(limit / l)
	}
	return v
}

// Lerp is v at t = 0 and w at t = 1.
func (v Vec2) Lerp(w Vec2, t float32) Vec2 { return Vec2{v.X + (w.X-v.X)*t, v.Y + (w.Y-v.Y)*t} }

// MoveToward moves toward to by at most step, and never past it.
func (v Vec2) MoveToward(to Vec2, step float32) Vec2 {
	if l := v.Dist(to); l > max(step, 0) {
		return v.Lerp(to, step/l)
	}
	return to
}

// Min is the lesser of each axis.
func (v Vec2) Min(w Vec2) Vec2 { return Vec2{min(v.X, w.X), min(v.Y, w.Y)} }

// Max is the greater of each axis.
func (v Vec2) Max(w Vec2) Vec2 { return Vec2{max(v.X, w.X), max(v.Y, w.Y)} }

// Abs is the magnitude of each axis.
func (v Vec2) Abs() Vec2 { return Vec2{Abs(v.X), Abs(v.Y)} }

// Floor rounds each axis down.
func (v Vec2) Floor() Vec2 { return Vec2{Floor(v.X), Floor(v.Y)} }

// Round rounds each axis to the nearest whole number.
func (v Vec2) Round() Vec2 { return Vec2{Round(v.X), Round(v.Y)} }

// Perp is v turned a quarter turn counter-clockwise.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// Angle is the angle from the X axis to v.
func (v Vec2) Angle() float32 { return Atan2(v.Y, v.X) }

// Rotate turns v counter-clockwise.
func (v Vec2) Rotate(angle float32) Vec2 {
	sin, cos := Sincos(angle)
	return Vec2{v.X*cos - v.Y*sin, v.X*sin + v.Y*cos}
}

// Reflect bounces v off a surface with the given unit normal.
func (v Vec2) Reflect(normal Vec2) Vec2 { return v.AddScaled(normal, -2*v.Dot(normal)) }

// Vec3 is v with a third axis.
func (v Vec2) Vec3(z float32) Vec3 { return Vec3{v.X, v.Y, z} }
