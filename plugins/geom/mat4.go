package geom

// Mat4 is a 4x4 matrix, column by column as in OpenGL and glTF: row r of
// column c is m[4*c+r]. It multiplies column vectors.
type Mat4 [16]float32

// Mat4Identity changes nothing.
func Mat4Identity() Mat4 { return Mat4{0: 1, 5: 1, 10: 1, 15: 1} }

// Mat4Translate moves by v.
func Mat4Translate(v Vec3) Mat4 { return Mat4{0: 1, 5: 1, 10: 1, 12: v.X, v.Y, v.Z, 1} }

// Mat4Scale scales each axis.
func Mat4Scale(v Vec3) Mat4 { return Mat4{0: v.X, 5: v.Y, 10: v.Z, 15: 1} }

// Mat4TRS scales, then rotates, then translates.
func Mat4TRS(t Vec3, q Quat, s Vec3) Mat4 {
	x, y, z, w := q.X, q.Y, q.Z, q.W
	return Mat4{
		(1 - 2*(y*y+z*z)) * s.X, 2 * (x*y + w*z) * s.X, 2 * (x*z - w*y) * s.X, 0,
		2 * (x*y - w*z) * s.Y, (1 - 2*(x*x+z*z)) * s.Y, 2 * (y*z + w*x) * s.Y, 0,
		2 * (x*z + w*y) * s.Z, 2 * (y*z - w*x) * s.Z, (1 - 2*(x*x+y*y)) * s.Z, 0,
		t.X, t.Y, t.Z, 1,
	}
}

// Perspective projects a view down -Z onto OpenGL's clip cube; fovY is the whole vertical angle.
func Perspective(fovY, aspect, near, far float32) Mat4 {
	f := 1 / Tan(fovY/2)
	return Mat4{0: f / aspect, 5: f, 10: (far + near) / (near - far), 11: -1, 14: 2 * far * near / (near - far)}
}

// Ortho maps a box, seen down -Z, onto OpenGL's clip cube.
func Ortho(left, right, bottom, top, near, far float32) Mat4 {
	w := right - left
	h := top - bottom
	d := far - near
	return Mat4{0: 2 / w, 5: 2 / h, 10: -2 / d, 12: -(right + left) / w, -(top + bottom) / h, -(far + near) / d, 1}
}

// LookAt is the view matrix of an eye that faces target.
func LookAt(eye, target, up Vec3) Mat4 {
	q := QuatLook(target.Sub(eye), up).Inverse()
	return Mat4TRS(q.Rotate(eye.Neg()), q, Vec3{1, 1, 1})
}

// Column is column c, from 0 to 3.
func (m Mat4) Column(c int) Vec4 { return Vec4{m[4*c], m[4*c+1], m[4*c+2], m[4*c+3]} }

// Row is row r, from 0 to 3.
func (m Mat4) Row(r int) Vec4 { return Vec4{m[r], m[4+r], m[8+r], m[12+r]} }

// Translation is where m takes the origin.
func (m Mat4) Translation() Vec3 { return Vec3{m[12], m[13], m[14]} }

// Mul is the transform n followed by m.
func (m Mat4) Mul(n Mat4) (p Mat4) {
	for c := 0; c <= 12; c += 4 {
		x, y, z, w := n[c], n[c+1], n[c+2], n[c+3]
		p[c] = m[0]*x + m[4]*y + m[8]*z + m[12]*w
		p[c+1] = m[1]*x + m[5]*y + m[9]*z + m[13]*w
		p[c+2] = m[2]*x + m[6]*y + m[10]*z + m[14]*w
		p[c+3] = m[3]*x + m[7]*y + m[11]*z + m[15]*w
	}
	return p
}

// MulVec4 is m times v.
func (m Mat4) MulVec4(v Vec4) Vec4 {
	return Vec4{
		m[0]*v.X + m[4]*v.Y + m[8]*v.Z + m[12]*v.W,
		m[1]*v.X + m[5]*v.Y + m[9]*v.Z + m[13]*v.W,
		m[2]*v.X + m[6]*v.Y + m[10]*v.Z + m[14]*v.W,
		m[3]*v.X + m[7]*v.Y + m[11]*v.Z + m[15]*v.W,
	}
}

// Point transforms a point by an m without perspective.
func (m Mat4) Point(p Vec3) Vec3 { return m.Vector(p).Add(m.Translation()) }

// Vector transforms a direction: it ignores translation.
func (m Mat4) Vector(v Vec3) Vec3 {
	return Vec3{
		m[0]*v.X + m[4]*v.Y + m[8]*v.Z,
		m[1]*v.X + m[5]*v.Y + m[9]*v.Z,
		m[2]*v.X + m[6]*v.Y + m[10]*v.Z,
	}
}

// Project transforms a point and divides by the W that results.
func (m Mat4) Project(p Vec3) Vec3 {
	v := m.MulVec4(p.Vec4(1))
	return v.XYZ().Scale(1 / v.W)
}

// Transpose swaps rows and columns.
func (m Mat4) Transpose() (t Mat4) {
	for i := range t {
		t[i] = m[i%4*4+i/4]
	}
	return t
}

// Det3 is the determinant of the upper 3x3 part: negative when m mirrors.
func (m Mat4) Det3() float32 {
	return m.Column(0).XYZ().Cross(m.Column(1).XYZ()).Dot(m.Column(2).XYZ())
}

// Inverse undoes m. It is the zero matrix when m has no inverse.
func (m Mat4) Inverse() Mat4 {
	a := m.Column(0).XYZ()
	b := m.Column(1).XYZ()
	c := m.Column(2).XYZ()
	d := m.Column(3).XYZ()
	x, y, z, w := m[3], m[7], m[11], m[15]
	// The twelve 2x2 minors of the left and right column pairs.
	s := a.Cross(b)
	t := c.Cross(d)
	u := a.Scale(y).AddScaled(b, -x)
	v := c.Scale(w).AddScaled(d, -z)
	det := s.Dot(v) + t.Dot(u)
	if det == 0 {
		return Mat4{}
	}
	s = s.Scale(1 / det)
	t = t.Scale(1 / det)
	u = u.Scale(1 / det)
	v = v.Scale(1 / det)
	r0 := b.Cross(v).AddScaled(t, y)
	r1 := v.Cross(a).AddScaled(t, -x)
	r2 := d.Cross(u).AddScaled(s, w)
	r3 := u.Cross(c).AddScaled(s, -z)
	return Mat4{
		r0.X, r1.X, r2.X, r3.X,
		r0.Y, r1.Y, r2.Y, r3.Y,
		r0.Z, r1.Z, r2.Z, r3.Z,
		-b.Dot(t), a.Dot(t), -d.Dot(s), c.Dot(s),
	}
}

// Decompose undoes [Mat4TRS]. A mirror becomes a negative X scale; shear is lost.
func (m Mat4) Decompose() (t Vec3, q Quat, s Vec3) {
	x := m.Column(0).XYZ()
	y := m.Column(1).XYZ()
	z := m.Column(2).XYZ()
	s = Vec3{x.Len(), y.Len(), z.Len()}
	if m.Det3() < 0 {
		s.X = -s.X
		x = x.Neg()
	}
	return m.Translation(), quatFromAxes(x.Normalize(), y.Normalize(), z.Normalize()), s
}
