package geom

// Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float32 }

// V3 is Vec3{x, y, z}.
func V3(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add is v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub is v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Mul multiplies axis by axis.
func (v Vec3) Mul(w Vec3) Vec3 { return Vec3{v.X * w.X, v.Y * w.Y, v.Z * w.Z} }

// Scale is v times s.
func (v Vec3) Scale(s float32) Vec3 { return Vec3{v.X * s, v.Y * s, v.Z * s} }

// AddScaled is v + w*s.
func (v Vec3) AddScaled(w Vec3, s float32) Vec3 { return Vec3{v.X + w.X*s, v.Y + w.Y*s, v.Z + w.Z*s} }

// Neg is -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Dot is the dot product.
func (v Vec3) Dot(w Vec3) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross is the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Len is the length.
func (v Vec3) Len() float32 { return Sqrt(v.Dot(v)) }

// LenSq is the length squared.
func (v Vec3) LenSq() float32 { return v.Dot(v) }

// Dist is the distance to w.
func (v Vec3) Dist(w Vec3) float32 { return w.Sub(v).Len() }

// Normalize is v at length 1; zero stays zero.
func (v Vec3) Normalize() Vec3 {
	if l := v.Len(); l > 0 {
		return Vec3{v.X / l, v.Y / l, v.Z / l}
	}
	return Vec3{}
}

// Lerp is v at t = 0 and w at t = 1.
func (v Vec3) Lerp(w Vec3, t float32) Vec3 { return v.AddScaled(w.Sub(v), t) }

// MoveToward moves toward to by at most step, and never past it.
func (v Vec3) MoveToward(to Vec3, step float32) Vec3 {
	if l := v.Dist(to); l > max(step, 0) {
		return v.Lerp(to, step/l)
	}
	return to
}

// Min is the lesser of each axis.
func (v Vec3) Min(w Vec3) Vec3 { return Vec3{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max is the greater of each axis.
func (v Vec3) Max(w Vec3) Vec3 { return Vec3{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// Abs is the magnitude of each axis.
func (v Vec3) Abs() Vec3 { return Vec3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// XY drops Z.
func (v Vec3) XY() Vec2 { return Vec2{v.X, v.Y} }

// Vec4 is v with a fourth axis: 1 for a point, 0 for a direction.
func (v Vec3) Vec4(w float32) Vec4 { return Vec4{v.X, v.Y, v.Z, w} }

// Vec4 is a homogeneous point, or any four numbers.
type Vec4 struct{ X, Y, Z, W float32 }

// V4 is Vec4{x, y, z, w}.
func V4(x, y, z, w float32) Vec4 { return Vec4{x, y, z, w} }

// Add is v + w.
func (v Vec4) Add(w Vec4) Vec4 { return Vec4{v.X + w.X, v.Y + w.Y, v.Z + w.Z, v.W + w.W} }

// Sub is v - w.
func (v Vec4) Sub(w Vec4) Vec4 { return Vec4{v.X - w.X, v.Y - w.Y, v.Z - w.Z, v.W - w.W} }

// Scale is v times s.
func (v Vec4) Scale(s float32) Vec4 { return Vec4{v.X * s, v.Y * s, v.Z * s, v.W * s} }

// Dot is the dot product.
func (v Vec4) Dot(w Vec4) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z + v.W*w.W }

// Lerp is v at t = 0 and w at t = 1.
func (v Vec4) Lerp(w Vec4, t float32) Vec4 { return v.Add(w.Sub(v).Scale(t)) }

// XYZ drops W.
func (v Vec4) XYZ() Vec3 { return Vec3{v.X, v.Y, v.Z} }
