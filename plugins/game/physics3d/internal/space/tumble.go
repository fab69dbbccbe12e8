package space

import "github.com/ogkernel/ogkernel/plugins/geom"

// The rows take a body's inertia as fixed for a step. But it turns with the body, which changes the spin.

// tumbles reports whether that matters at some spin.
func (b *Body) tumbles(spin geom.Vec3) bool {
	const slow = 0.5 // radians a second
	return b.Mass.tumbles && b.InvInertia.XX > 0 && spin.LenSq() > slow*slow
}

// own takes a vector into the body's axes.
func (b *Body) own(v geom.Vec3) geom.Vec3 { return b.Rotation.Inverse().Rotate(v) }

// tumbled is what a spin becomes in dt seconds, in the body's own axes.
func (b *Body) tumbled(spin geom.Vec3, dt float32) geom.Vec3 {
	_, spin = b.Mass.tumble(b.own(spin), dt)
	return spin
}

// turnBy sets Turn from a turn in the body's own axes, and returns the rotation that it ends at.
func (b *Body) turnBy(turn geom.Quat) geom.Quat {
	end := product(b.Rotation, turn).Normalize()
	b.Turn = product(end, b.Rotation.Inverse())
	return end
}

// fly sets the Turn of a body that nothing holds, and returns its spin afterwards.
func (b *Body) fly(spin geom.Vec3, dt float32) geom.Vec3 {
	if !b.Mass.tumbles || b.InvInertia.XX == 0 || spin == (geom.Vec3{}) {
		return spin
	}
	turn, spin := b.Mass.tumble(b.own(spin), dt)
	return b.turnBy(turn).Rotate(spin)
}

// roll is fly for a body whose contacts have changed its spin on the way. The energy of its last spin is kept.
func (b *Body) roll(mean, last geom.Vec3, dt float32) geom.Vec3 {
	if !b.tumbles(mean) && !b.tumbles(last) {
		return last
	}
	turn, _ := b.Mass.tumble(b.own(mean), dt)
	return b.turnBy(turn).Rotate(b.tumbled(last, dt))
}

// restrain returns the spin of a body whose joints have decided its Turn, such that the turn adds little energy.
func (b *Body) restrain(spin geom.Vec3) geom.Vec3 {
	if !b.tumbles(spin) {
		return spin
	}
	before, after := b.own(spin), b.own(b.Turn.Inverse().Rotate(spin))
	const most = 1.1 // a top nods, and so gains and loses a little
	if after.Dot(b.Mass.gyration.Times(after)) > most*before.Dot(b.Mass.gyration.Times(before)) {
		return b.Turn.Rotate(spin)
	}
	return spin
}

// holdBack undoes a share of a body's move.
func (b *Body) holdBack(share float32) {
	turn := b.Turn.Slerp(geom.QuatIdentity(), share)
	if b.tumbles(b.Spin) {
		b.Spin = turn.Rotate(b.Turn.Inverse().Rotate(b.Spin))
	}
	b.Shift, b.Turn = b.Shift.Scale(1-share), turn
}

// steady gives a body at least some inertia about every axis, until it is next weighed.
func (b *Body) steady(least float32) {
	most := b.InvInertia.trace() // no axis gives more
	if least*most > 1 {
		gyration := b.Mass.gyration.widened((least - 1/most) * b.InvMass)
		inverse := gyration.inverse().scaled(b.InvMass)
		b.InvInertia = inverse.rotated(b.Rotation)
	}
}

// tumble follows Euler's equations for dt seconds. It returns the turn that a free body makes, and its spin
// afterwards, both in its own axes. The implicit midpoint rule keeps its energy, and turning its momentum back by
// just that turn keeps the momentum.
func (m *Mass) tumble(spin geom.Vec3, dt float32) (geom.Quat, geom.Vec3) {
	const maxAngle, maxParts, rounds = 0.1, 64, 3
	angle := spin.Len() * dt
	if !(angle < maxAngle*maxParts) { // too fast to follow, or to see
		return Rotation(spin.Scale(dt)), spin
	}
	parts := geom.Floor(angle/maxAngle) + 1
	turn, half := geom.QuatIdentity(), dt/parts/2
	for range int(parts) {
		middle := spin
		for range rounds {
			middle = spin.AddScaled(m.invGyration.Times(m.gyration.Times(middle).Cross(middle)), half)
		}
		v := middle.Scale(half)
		step := geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: 1}.Normalize()
		spin = m.invGyration.Times(step.Inverse().Rotate(m.gyration.Times(spin)))
		turn = product(turn, step)
	}
	return turn, spin
}
