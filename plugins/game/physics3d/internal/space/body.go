package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Body is an object's geometry and motion.
type Body struct {
	Pieces         []solid.Piece // in the world
	Velocity, Spin geom.Vec3
	Center         geom.Vec3 // of mass
	// Inner is the radius of a ball that fits in every piece, and Outer how far a corner is from Center.
	Inner, Outer float32
	InvMass      float32
	InvInertia   Tensor // in the world's axes

	Acceleration, SpinAcceleration geom.Vec3
	Damping, SpinDamping           float32

	Pose
	// Posed says that Pose is its entity's. Otherwise its pieces were made where they are in the world.
	Posed bool
	// Left is where the last step left a kinematic body that the game has since moved, or else zero.
	Left Pose

	// What the step has done: the body has turned about its centre and moved with it.
	Shift   geom.Vec3
	Turn    geom.Quat
	blocked float32 // the share of that which would take it through something
	sunk    bool    // it began deep in something that does not yield

	Notices uint32 // the layers that a trigger reports
	Mass    Mass
	frames  []solid.Frame // of the pieces, in the body's own space
	sum     solid.Mass
}

// Mass is how a body's pieces resist being moved.
type Mass struct {
	Total  float32
	Center geom.Vec3 // in the body's own space
	// The inertia divided by the mass, and its inverse, in the body's own axes.
	gyration, invGyration Tensor
	tumbles               bool // it is not the same about every axis
}

// Add gives a body a piece, which is in its own space, of some density.
func (b *Body) Add(piece solid.Piece, density float32) {
	if n := len(b.Pieces); n < cap(b.Pieces) {
		piece.Recycle(&b.Pieces[:n+1][n])
	}
	b.Pieces, b.frames = append(b.Pieces, piece), append(b.frames, piece.Frame)
	if piece.IsConvex() {
		b.sum.Include(&piece.Convex, float64(density))
	}
}

// Complete works out what follows from all of a body's pieces.
func (s *Space) Complete(slot int32) {
	b := &s.Bodies[slot]
	s.Solids.Pieces[slot] = b.Pieces
	tensor, inverse := b.sum.Gyration()
	b.Mass = Mass{float32(b.sum.Total), b.sum.Centre.Narrow(), tensorOf(tensor), tensorOf(inverse), false}
	b.Mass.tumbles = !b.Mass.gyration.isotropic()
	b.Place(Pose{Rotation: geom.QuatIdentity()})
	b.Inner = float32(b.Pieces[0].Inner())
	for i := range b.Pieces {
		b.Inner = min(b.Inner, float32(b.Pieces[i].Inner()))
		b.Outer = max(b.Outer, float32(b.Pieces[i].Outer(b.sum.Centre)))
	}
}

func tensorOf(rows [3]solid.Vec) Tensor {
	x, y, z := rows[0].Narrow(), rows[1].Narrow(), rows[2].Narrow()
	return Tensor{x.X, y.Y, z.Z, x.Y, x.Z, y.Z}
}

// Place puts a body's origin at a pose.
func (b *Body) Place(pose Pose) {
	b.Pose, b.Center = pose, pose.Point(b.Mass.Center)
	frame := solid.Rigid(pose.Position, pose.Rotation)
	for i := range b.Pieces {
		b.Pieces[i].Place(&b.frames[i], &frame)
	}
}

// Weigh gives a placed body a mass.
func (b *Body) Weigh(mass float32, turns bool) {
	b.InvMass, b.InvInertia = 1/mass, Tensor{}
	if turns {
		b.InvInertia = b.Mass.invGyration.scaled(b.InvMass)
	}
	if turns && b.Mass.tumbles {
		b.InvInertia = b.InvInertia.rotated(b.Rotation)
	}
}

// Bounds is the box round a body.
func (b *Body) Bounds() bvh.Box {
	box := b.Pieces[0].Box()
	for i := 1; i < len(b.Pieces); i++ {
		other := b.Pieces[i].Box()
		box.Include(&other)
	}
	return box
}

// VelocityAt is that of a point of the world, if it moved with b.
func (b *Body) VelocityAt(p geom.Vec3) geom.Vec3 {
	return b.Velocity.Add(b.Spin.Cross(p.Sub(b.Center)))
}

// Give is the speed of a point of b, along a unit vector, from a unit impulse there.
func (b *Body) Give(p, along geom.Vec3) float32 {
	moment := p.Sub(b.Center).Cross(along)
	return b.InvMass + moment.Dot(b.InvInertia.Times(moment))
}

// rewind works out a kinematic body's move. If the game has moved it since the last step, it starts where it was,
// with the velocity to get here, so that it carries and pushes things on the way.
func (b *Body) rewind(dt float32) {
	if b.Left != (Pose{}) {
		b.Velocity = b.Velocity.AddScaled(b.Center.Sub(b.Left.Point(b.Mass.Center)), 1/dt)
		b.Spin = b.Spin.AddScaled(rotationVector(b.Rotation.Mul(b.Left.Rotation.Inverse())), 1/dt)
		b.Place(b.Left)
	}
	b.Shift = b.Velocity.Scale(dt)
}

// swing is how far b's turning may take a corner in a step.
func (b *Body) swing(dt float32) float32 { return min(b.Spin.Len()*dt, 1) * b.Outer }

// fast reports whether a move is so long that contacts alone may not keep b out of things.
func (b *Body) fast(motion geom.Vec3) bool { return b.sunk || motion.LenSq() > b.Inner*b.Inner/4 }

// Speed returns about that of the body's fastest part.
func (b *Body) Speed() float32 { return b.Velocity.Len() + b.Spin.Len()*max(b.Inner, b.Outer) }
