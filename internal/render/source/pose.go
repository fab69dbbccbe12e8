package source

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Pose is an entity's place as flat things need it: its origin in the world, and
// what becomes of its X and Y axes in the plane.
type Pose struct {
	At   geom.Vec3
	X, Y geom.Vec2
}

// PoseOf is the pose that a matrix gives.
func PoseOf(m geom.Mat4, billboard bool) Pose {
	if billboard {
		at, q, scale := m.Decompose()
		twist := geom.Quat{Z: q.Z, W: q.W}.Normalize()
		m = geom.Mat4TRS(at, twist, scale)
	}
	return Pose{m.Translation(), geom.V2(m[0], m[1]), geom.V2(m[4], m[5])}
}

// Affine takes points of the entity's plane to the world's.
func (p *Pose) Affine() geom.Affine { return geom.Affine{X: p.X, Y: p.Y, Origin: p.At.XY()} }

// set is [Tween] for a transform that lies in the plane, with no trigonometry. It reports
// false for one that is tilted out of it, or turns fast. Before may be nil.
func (p *Pose) set(now, before *scene.Transform, alpha float32) bool {
	if now.Rotation.X != 0 || now.Rotation.Y != 0 {
		return false
	}
	scale := now.Scaling()
	z, w := now.Rotation.Z, now.Rotation.W
	twice := float32(2) // over the square of the quaternion's length
	p.At = now.Position
	if before != nil && before.Teleports == now.Teleports {
		from := &before.Rotation
		if from.X != 0 || from.Y != 0 {
			return false
		}
		p.At = before.Position.Lerp(now.Position, alpha)
		if from.Z != z {
			z, w = turnBetween(from.Z, from.W, z, w, alpha)
			lengthSq := z*z + w*w
			if lengthSq < 0.99 { // it turns so far that a straight blend would be visibly uneven
				return false
			}
			twice /= lengthSq
		}
		if before.Scale != now.Scale {
			scale = scaleBetween(before.Scaling(), scale, alpha)
		}
	}
	sin := twice * z * w
	cos := 1 - twice*z*z
	p.X = geom.V2(cos*scale.X, sin*scale.X)
	p.Y = geom.V2(-sin*scale.Y, cos*scale.Y)
	return true
}

// turnBetween blends two quaternions about Z the short way round, without normalising the result.
func turnBetween(fromZ, fromW, toZ, toW, alpha float32) (z, w float32) {
	if fromW == 0 && fromZ == 0 {
		fromW = 1
	}
	if toW == 0 && toZ == 0 {
		toW = 1
	}
	rest := 1 - alpha
	if fromZ*toZ+fromW*toW < 0 {
		rest = -rest
	}
	return fromZ*rest + toZ*alpha, fromW*rest + toW*alpha
}

// scaleBetween blends two scales. A sign that changes is a flip, which would otherwise be drawn as a squeeze.
func scaleBetween(from, to geom.Vec3, alpha float32) geom.Vec3 {
	if min(from.X*to.X, from.Y*to.Y, from.Z*to.Z) < 0 {
		return to
	}
	return from.Lerp(to, alpha)
}

// planar is the place of a parent that lies in the plane.
type planar struct {
	Pose
	depth float32 // its scale along Z
}

// carry takes a pose from the parent's space to the world.
func (parent *planar) carry(p *Pose) {
	at := parent.At.XY().AddScaled(parent.X, p.At.X).AddScaled(parent.Y, p.At.Y)
	p.At = at.Vec3(parent.At.Z + parent.depth*p.At.Z)
	p.X = parent.X.Scale(p.X.X).AddScaled(parent.Y, p.X.Y)
	p.Y = parent.X.Scale(p.Y.X).AddScaled(parent.Y, p.Y.Y)
}

// planarOf finds the place of an entity, if it and its ancestors lie in the plane and are no more than a number.
func (m *Moment) planarOf(e world.Entity, ancestors int, p *planar) bool {
	now, before, parent := m.transformsOf(e)
	if now == nil || ancestors == 0 || !p.set(now, before, m.Alpha) {
		return false
	}
	p.depth = now.Scaling().Z
	if parent == 0 {
		return true
	}
	var above planar
	if !m.planarOf(parent, ancestors-1, &above) {
		return false
	}
	above.carry(&p.Pose)
	p.depth *= above.depth
	return true
}
