package physics

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// shape gives an object the pieces of its own collider and of its parts.
func (m *mirror) shape(t *game.Tick, slot int32, parts []part) {
	from, e := &m.sources[slot], m.space.Objects[slot].Entity
	m.space.Bodies[slot].Reset()
	from.shape = from.collider.digest(t, from.extra.Word(uint64(e))).Floats(m.space.Meter)
	if from.ownsShape {
		m.addPiece(t, slot, part{Entity: e, Place: geom.Mat4Identity(), Collider: &from.collider})
	}
	for _, p := range parts {
		m.addPiece(t, slot, p)
	}
}

func (m *mirror) addPiece(t *game.Tick, slot int32, p part) {
	c, pose := p.Collider, poseOf(p.Place.Affine())
	hulls := []convex.Hull{c.hull(t)}
	if c.Points.Len() > convex.MaxPoints {
		hulls = c.hulls(t)
	}
	if len(hulls) > 1 && m.sources[slot].kind == dynamics.Character {
		t.Warn(tooManyPoints("the character " + t.ID(p.Entity)))
		hulls = []convex.Hull{c.hull(t)}
	}
	for _, hull := range hulls {
		hull.Place(geom.Vec2{}, pose.Facing, pose.Position)
		piece := space.Piece{Hull: hull, Body: slot, Trigger: c.Trigger, OneWay: c.OneWay, Surface: c.surface()}
		m.space.Bodies[slot].Add(piece, c.Density/(m.space.Meter*m.space.Meter))
	}
}

func tooManyPoints(what string) error {
	return fault.New("physics-polygon", "%s has more than %d points, and only those count", what, convex.MaxPoints).
		Fix("simplify its polygon")
}

// place works out all about an object that follows from its source, apart from its shape. A step calls it again
// for what it has moved, so that the mirror is always what a new one would be.
func (m *mirror) place(slot int32) dynamics.Traits {
	from, b, o := &m.sources[slot], &m.space.Bodies[slot], &m.space.Objects[slot]
	body, pose := &from.body, from.pose()
	traits := dynamics.Traits{
		Kind: from.kind, Trigger: from.collider.Trigger, Filter: from.collider.filter(), Carrier: from.carrier,
	}
	b.Place(pose)
	b.Velocity, b.Spin, b.InvMass, b.InvInertia, b.Left = geom.Vec2{}, 0, 0, 0, space.Pose{}
	b.Acceleration, b.SpinAcceleration = geom.Vec2{}, 0
	o.Sleep = dynamics.Sleep{}
	switch {
	case from.kind == dynamics.Dynamic:
		body.weigh(b, &m.settings)
		o.Sleep = dynamics.Sleep{Rest: body.rest, Island: body.island, Asleep: body.Asleep}
		forced := body.Force != geom.Vec2{} || body.Torque != 0
		moving := b.Velocity != geom.Vec2{} || b.Spin != 0
		traits.Restless = body.Sleepless || forced || body.Asleep && moving || m.space.Launched(o, b)
		traits.Pulled = b.Acceleration != geom.Vec2{}
	case from.kind == dynamics.Kinematic && from.hasBody && body.Kind == Kinematic:
		b.Velocity, b.Spin = body.Velocity, body.Spin
		left := space.Pose{Position: body.left.Position, Facing: body.left.Facing}
		if left != pose && left.Facing != (geom.Vec2{}) && body.left.Teleports == from.at.Teleports {
			b.Left = left
		}
		traits.Restless = b.Velocity != geom.Vec2{} || b.Spin != 0
	}
	d := from.shape.Floats(pose.Position.X, pose.Position.Y, pose.Facing.X, pose.Facing.Y)
	d = d.Floats(b.InvMass, b.InvInertia, b.Acceleration.X, b.Acceleration.Y)
	o.Stamp = d.Word(uint64(from.kind)).Word(uint64(from.carrier)).Stamp()
	return traits
}

// pose is the entity's place in the world.
func (from *source) pose() space.Pose {
	if from.above != (geom.Affine{}) {
		return poseOf(from.above.Mul(from.at.Matrix().Affine()))
	}
	q := &from.at.Rotation
	return space.Pose{Position: from.at.XY(), Facing: geom.V2(1-2*q.Z*q.Z, 2*q.Z*q.W)}
}

// poseOf takes its angle from Y, which a sprite's flip leaves alone.
func poseOf(place geom.Affine) space.Pose {
	return space.Pose{Position: place.Origin, Facing: cmp.Or(place.Y.Perp().Neg().Normalize(), geom.V2(1, 0))}
}

// weigh makes b dynamic.
func (body *Body) weigh(b *space.Body, settings *Settings) {
	b.InvMass = 1 / cmp.Or(body.Mass, b.Mass.Total, 1)
	if !body.FixedRotation && b.Mass.Gyration > 0 {
		b.InvInertia = b.InvMass / b.Mass.Gyration
	}
	b.Velocity, b.Spin = body.Velocity.AddScaled(body.Impulse, b.InvMass), body.Spin
	b.Acceleration, b.SpinAcceleration = body.Force.Scale(b.InvMass), body.Torque*b.InvInertia
	if !body.Weightless {
		b.Acceleration = b.Acceleration.AddScaled(settings.Gravity, body.GravityScale*settings.Meter)
	}
	b.Damping, b.SpinDamping = body.Damping, body.SpinDamping
}

// valid reports whether a step can compute with an object.
func (m *mirror) valid(slot int32) bool {
	b := &m.space.Bodies[slot]
	for i := range b.Pieces {
		if piece := &b.Pieces[i]; !dynamics.Bounded(piece.Radius) || piece.Radius < 0 {
			return false
		}
	}
	if !dynamics.Bounded(b.Center.X, b.Center.Y, b.Inner, b.Outer, b.Velocity.X, b.Velocity.Y, b.Spin) ||
		!dynamics.Bounded(b.Left.Position.X, b.Left.Position.Y) {
		return false
	}
	return m.sources[slot].kind != dynamics.Dynamic || min(b.Damping, b.SpinDamping) >= 0 &&
		dynamics.Bounded(b.InvMass, 1/geom.Sqrt(b.InvMass), b.Acceleration.X, b.Acceleration.Y, b.SpinAcceleration)
}

// finish makes a step's move in an object's source, from where the step stores it in the world.
func (m *mirror) finish(slot int32) {
	from, b, o := &m.sources[slot], &m.space.Bodies[slot], &m.space.Objects[slot]
	body := &from.body
	switch {
	case from.kind == dynamics.Dynamic:
		body.Velocity, body.Spin = b.Velocity, b.Spin
		body.rest, body.island, body.Asleep = o.Rest, o.Island, o.Asleep
		body.clearInputs()
		from.move(b.Center.Sub(b.Position), b.Shift, b.Turn)
	case from.hasBody && body.Kind == Kinematic:
		arm := convex.Turn(b.Mass.Center, from.pose().Facing)
		from.move(arm, body.Velocity.Scale(m.space.Dt), body.Spin*m.space.Dt)
		pose := from.pose()
		body.left = trace{pose.Position, pose.Facing, from.at.Teleports}
	}
	m.settle(slot)
}

// settle places an object that a step has moved.
func (m *mirror) settle(slot int32) {
	m.space.Objects[slot].Traits = m.place(slot)
	if m.valid(slot) {
		m.space.Moved(slot)
	} else {
		m.sources[slot].kind = dynamics.Static // so that the next refresh looks at it again
	}
}

// clearInputs forgets what acts for one step only.
func (body *Body) clearInputs() {
	body.Force, body.Torque, body.Impulse, body.left = geom.Vec2{}, 0, geom.Vec2{}, trace{}
}

// move shifts the entity, and turns it about the point that is an arm from its origin.
func (from *source) move(arm, shift geom.Vec2, turn float32) {
	if turn != 0 {
		sin, cos := geom.Sincos(turn / 2)
		shift = shift.Sub(convex.Turn(arm, geom.V2(-2*sin*sin, 2*sin*cos)))
		from.at.Rotation = geom.Quat{Z: sin, W: cos}.Mul(from.at.Rotation).Normalize()
	}
	if from.above != (geom.Affine{}) {
		shift = from.above.Inverse().Vector(shift)
	}
	from.at.Move(shift)
}
