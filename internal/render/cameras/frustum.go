package cameras

import "github.com/ogkernel/ogkernel/plugins/geom"

// Frustum is six planes whose unit normals point inwards.
type Frustum [6]geom.Vec4

// FrustumOf is what a view and projection show.
func FrustumOf(viewProjection *geom.Mat4) (f Frustum) {
	for i := range f {
		plane := viewProjection.Row(3).Add(viewProjection.Row(i / 2).Scale(float32(1 - 2*(i%2))))
		f[i] = plane.Scale(1 / max(plane.XYZ().Len(), 1e-20))
	}
	return f
}

// Touches reports whether some of a ball may be inside.
func (f *Frustum) Touches(ball geom.Vec4) bool {
	for i := range f {
		if p := &f[i]; !(p.X*ball.X+p.Y*ball.Y+p.Z*ball.Z+p.W >= -ball.W) {
			return false
		}
	}
	return true
}
