package physics3d

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// shape gives an object the pieces of its own collider and of its parts, and reports whether it has any.
// A body's are made in its own axes, since a step turns it. Anything else's are made where they are.
func (m *mirror) shape(t *game.Tick, slot int32, parts []part) bool {
	from, e := &m.sources[slot], m.space.Objects[slot].Entity
	b, own := m.space.Reset(slot), from.at.Matrix()
	stretch := geom.Mat4Identity()
	switch {
	case from.hasBody && from.hasParent:
		_, _, scale := from.above.Decompose()
		stretch = geom.Mat4Scale(scale)
		own = stretch.Mul(geom.Mat4Scale(from.at.Scaling()))
	case from.hasBody:
		own = geom.Mat4Scale(from.at.Scaling())
	case from.hasParent:
		own = from.above.Mul(own)
	}
	add := func(e game.Entity, c *Collider, place geom.Mat4) {
		if piece, ok := m.geometry.piece(t, e, c, place, from.kind == dynamics.Dynamic); ok {
			b.Add(piece, c.Density)
		}
	}
	if from.ownsShape {
		add(e, &from.collider, own)
	}
	for _, p := range parts {
		add(p.Entity, p.Collider, stretch.Mul(p.Place))
	}
	if len(b.Pieces) == 0 {
		return false
	}
	m.space.Complete(slot)
	b.Posed, b.Notices = from.hasBody, uint32(from.collider.Notices)
	from.shape = from.collider.digest(from.extra.Word(uint64(e))).Floats(own[:]...)
	return true
}

// place works out all about an object that follows from its source, apart from its shape. A step calls it again
// for what it has moved, so that the mirror is always what a new one would be.
func (m *mirror) place(slot int32) dynamics.Traits {
	from, b, o := &m.sources[slot], &m.space.Bodies[slot], &m.space.Objects[slot]
	body, c := &from.body, &from.collider
	traits := dynamics.Traits{Kind: from.kind, Trigger: c.Trigger, Carrier: from.carrier}
	traits.Layers, traits.Ignores = uint32(c.Layers), uint32(c.Ignores)
	if from.hasBody {
		b.Place(from.pose())
	}
	b.Velocity, b.Spin, b.Left, o.Sleep = game.Vec3{}, game.Vec3{}, space.Pose{}, dynamics.Sleep{}
	moving := body.Velocity != game.Vec3{} || body.Spin != game.Vec3{} || body.Impulse != game.Vec3{}
	switch {
	case from.kind == dynamics.Dynamic:
		body.weigh(b, m.settings.Gravity)
		o.Sleep = dynamics.Sleep{Rest: body.rest, Island: body.island, Asleep: body.Asleep}
		forced := body.Force != game.Vec3{} || body.Torque != game.Vec3{}
		traits.Restless = body.Sleepless || forced || body.Asleep && moving || m.space.Launched(o, b)
		traits.Pulled = b.Acceleration != game.Vec3{}
	case from.hasBody && body.Kind == Kinematic:
		b.Velocity, b.Spin, traits.Restless = body.Velocity, body.Spin, moving
		if body.left.Pose != b.Pose && body.left.Teleports == from.at.Teleports {
			b.Left = body.left.Pose
		}
	}
	d := digest(digestPose(from.shape, b.Pose), b.Acceleration).Floats(b.InvMass, b.InvInertia.XX)
	o.Stamp = d.Word(uint64(from.kind)).Word(uint64(from.carrier)).Stamp()
	return traits
}

// pose is a body's place in the world.
func (from *source) pose() space.Pose {
	pose := space.Pose{Position: from.at.Position, Rotation: from.at.Rotation.Normalize()}
	if from.hasParent {
		pose = space.Pose{
			Position: from.above.Point(pose.Position), Rotation: poseOf(from.above).Rotation.Mul(pose.Rotation),
		}
	}
	return pose
}

// weigh makes b dynamic.
func (body *Body) weigh(b *space.Body, gravity game.Vec3) {
	b.Weigh(cmp.Or(body.Mass, b.Mass.Total, 1), !body.FixedRotation)
	b.Velocity, b.Spin = body.Velocity.AddScaled(body.Impulse, b.InvMass), body.Spin
	b.Acceleration = body.Force.Scale(b.InvMass).AddScaled(gravity, body.GravityScale)
	b.SpinAcceleration = b.InvInertia.Times(body.Torque)
	b.Damping, b.SpinDamping = body.Damping, body.SpinDamping
}

// valid reports whether a step can compute with an object.
func valid(b *space.Body, kind dynamics.Kind) bool {
	for i := range b.Pieces {
		if !b.Pieces[i].Valid() {
			return false
		}
	}
	return bounded(b.Center, b.Velocity, b.Spin, b.Left.Position) && (kind != dynamics.Dynamic ||
		b.Damping >= 0 && b.SpinDamping >= 0 && bounded(b.Acceleration, b.SpinAcceleration) &&
			dynamics.Bounded(b.InvMass, 1/geom.Sqrt(b.InvMass), b.InvInertia.XX/dynamics.Limit))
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
		from.move(b.Rotation.Rotate(b.Mass.Center), b.Shift, b.Turn)
	case from.hasBody && body.Kind == Kinematic:
		arm := from.pose().Rotation.Rotate(b.Mass.Center)
		from.move(arm, body.Velocity.Scale(m.space.Dt), space.Rotation(body.Spin.Scale(m.space.Dt)))
		body.left = trace{from.pose(), from.at.Teleports}
	}
	m.settle(slot)
}

// settle places an object that a step has moved.
func (m *mirror) settle(slot int32) {
	b, o := &m.space.Bodies[slot], &m.space.Objects[slot]
	o.Traits = m.place(slot)
	if valid(b, o.Kind) {
		m.space.Move(slot, b.Bounds())
	} else {
		m.sources[slot].kind = dynamics.Static // so that the next refresh looks at it again
	}
}

// clearInputs forgets what acts for one step only.
func (body *Body) clearInputs() {
	body.Force, body.Torque, body.Impulse, body.left = game.Vec3{}, game.Vec3{}, game.Vec3{}, trace{}
}

// move shifts the entity, and turns it about the point that is an arm from its origin.
func (from *source) move(arm, shift game.Vec3, turn geom.Quat) {
	turned := turn != geom.QuatIdentity()
	if turned {
		shift = shift.Add(arm.Sub(turn.Rotate(arm)))
	}
	if from.hasParent {
		above := poseOf(from.above).Rotation
		shift, turn = from.above.Inverse().Vector(shift), above.Inverse().Mul(turn).Mul(above)
	}
	if turned {
		from.at.Rotation = turn.Mul(from.at.Rotation).Normalize()
	}
	from.at.Move3(shift)
}
