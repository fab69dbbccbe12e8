package scene

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Transform places an entity in the world or, if it has one, in its parent.
type Transform struct {
	Position geom.Vec3
	Rotation geom.Quat `og:"default=[0,0,0,1]"` // zero too is no rotation
	Scale    geom.Vec3 `og:"default=[1,1,1]"`   // zero in all three too means 1
	// Teleports counts jumps. Frames are not interpolated across a change in it.
	Teleports uint32
}

var _ [44]byte = [unsafe.Sizeof(Transform{})]byte{}

// At is the transform at a point of the XY plane.
func At(x, y float32) Transform { return Transform{Position: geom.V3(x, y, 0)} }

// At3 is the transform at a point in space.
func At3(x, y, z float32) Transform { return Transform{Position: geom.V3(x, y, z)} }

// XY is the position in the plane.
func (t *Transform) XY() geom.Vec2 { return t.Position.XY() }

// SetXY sets the position in the plane, leaving Z alone.
func (t *Transform) SetXY(p geom.Vec2) { t.Position.X, t.Position.Y = p.X, p.Y }

// Move adds to the position in the plane.
func (t *Transform) Move(by geom.Vec2) {
	t.Position.X += by.X
	t.Position.Y += by.Y
}

// Move3 adds to the position in space.
func (t *Transform) Move3(by geom.Vec3) { t.Position = t.Position.Add(by) }

// Teleport sets the position so that no frame shows the entity on its way there.
func (t *Transform) Teleport(to geom.Vec3) {
	t.Position = to
	t.Teleports++
}

// Angle is the rotation in the plane, in radians anticlockwise.
func (t *Transform) Angle() float32 { return t.Rotation.AngleZ() }

// SetAngle replaces the rotation by one in the plane.
func (t *Transform) SetAngle(radians float32) { t.Rotation = geom.QuatZ(radians) }

// Turn adds to the rotation in the plane.
func (t *Transform) Turn(radians float32) {
	t.Rotation = geom.QuatZ(radians).Mul(t.Rotation).Normalize()
}

// LookAt turns the entity's -Z towards a point, keeping its Y as upright as it can.
func (t *Transform) LookAt(target geom.Vec3) {
	t.Rotation = geom.QuatLook(target.Sub(t.Position), geom.V3(0, 1, 0))
}

// Scaling is Scale with its zero value spelt out as ones.
func (t *Transform) Scaling() geom.Vec3 {
	if t.Scale == (geom.Vec3{}) {
		return geom.V3(1, 1, 1)
	}
	return t.Scale
}

// Matrix takes points from the entity's space to its parent's.
func (t *Transform) Matrix() geom.Mat4 { return geom.Mat4TRS(t.Position, t.Rotation, t.Scaling()) }
