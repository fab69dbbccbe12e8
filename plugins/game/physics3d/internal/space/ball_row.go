package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// ballRow is a ball joint as the kernels solve it, since ragdolls and chains have so many. The method is that of
// [dynamics.Block]: the pin is solved exactly, and each angle as if the bodies could move only as the pin allows.
type ballRow struct {
	a, b        int32
	masses      masses
	armA, armB  geom.Vec3 // from each centre, at the start of the step
	apart       geom.Vec3 // from b's centre to a's, likewise
	impulse     geom.Vec3 // at the pin
	rate, yield float32   // of its spring
	peakForce   float32   // the square of the greatest impulse of any substep
	peakTorque  float32
	angles      [4]ballAngle
}

// ballMeasures are those of a row's angles.
var ballMeasures = [...]dynamics.Measure{dynamics.SwingY, dynamics.SwingZ, dynamics.Twist, dynamics.Cone}

// ballAngle is one measure of a ball joint, with what pulls, drives and bounds it.
type ballAngle struct {
	axis     geom.Vec3 // about which it grows, at the start of the step
	position float32   // likewise
	active   float32   // 1 if anything acts on it
	keep     float32   // the share of an impulse that the spring does not yield; 0 without one

	rest, speed, most, lower, upper float32
	hold, motor, low, high          float32 // the impulses, as in [dynamics.Impulses]
	_                               float32
}

func (r *ballRow) prepare(v *solver, row dynamics.Row) {
	*r = ballRow{a: row.A, b: row.B}
	if row.Source == dynamics.None {
		r.masses.invMassA = 1
		return
	}
	j, h := &v.space.Joints[row.Source], v.shared[0].H
	ends, pose := v.space.endsOf(row.Source), jointPose{twist: j.State.Angle}
	pose.set(&ends, &v.motions[r.a], &v.motions[r.b])
	last, spring := &j.State.Axes, j.Softness(h)
	r.masses, r.armA, r.armB, r.apart = ends.masses, pose.armA, pose.armB, ends.apart
	r.impulse, r.rate, r.yield = geom.V3(last[0].Hold, last[1].Hold, last[2].Hold), spring.Rate, spring.Yield
	for i, measure := range ballMeasures {
		k := &r.angles[i]
		k.plan(&j.JointSettings, measure, spring, h)
		if k.active > 0 || measure == dynamics.Twist {
			k.position, k.axis = pose.angle(measure)
			k.resume(last[3+i])
		}
	}
}

func (k *ballAngle) plan(s *dynamics.JointSettings, measure dynamics.Measure, spring dynamics.Softness, h float32) {
	k.lower, k.upper = -absent, absent
	switch {
	case measure == dynamics.Cone && s.Cone > 0:
		k.upper = s.Cone
	case measure == dynamics.Twist && s.Limited:
		k.lower, k.upper = s.Min, s.Max
	}
	if measure == dynamics.Twist {
		k.rest, k.speed = s.Rest, s.Speed
	}
	if measure != dynamics.Cone {
		k.most = s.MaxForce * h
	}
	if measure != dynamics.Cone && spring != (dynamics.Softness{}) {
		k.keep = 1 / (1 + spring.Yield)
	}
	if k.keep > 0 || k.most > 0 || k.lower > -absent || k.upper < absent {
		k.active = 1
	}
}

// resume takes up the last step's impulses, of those parts that the angle still has.
func (k *ballAngle) resume(last dynamics.Impulses) {
	if k.keep > 0 {
		k.hold = last.Hold
	}
	k.motor = geom.Clamp(last.Motor, -k.most, k.most)
	k.low, k.high = k.active*last.Lower, k.active*last.Upper
}

func (k *ballAngle) sum() float32 { return k.hold + k.motor + k.low - k.high }

// at is the angle after the turns of the substeps so far.
func (k *ballAngle) at(a, b *motion) float32 { return k.position + a.turn.Sub(b.turn).Dot(k.axis) }

// solve returns the impulse to apply about the axis in a pass.
func (k *ballAngle) solve(r *ballRow, t *tuning, position, speed, mass, give float32) float32 {
	before := k.sum()
	pull := -k.keep * (mass*(speed+r.rate*(position-k.rest)) + r.yield*k.hold)
	k.hold += pull
	speed += pull * give

	motor := wide.Max(-k.most, wide.Min(k.motor+(k.speed-speed)*mass, k.most))
	speed += (motor - k.motor) * give
	k.motor = motor

	low := t.stop(position-k.lower, speed, mass, k.low)
	speed += (low - k.low) * give
	k.low = low
	k.high = t.stop(k.upper-position, -speed, mass, k.high)
	return k.sum() - before
}

// stop returns the whole impulse of a limit, which lets the room that is left be used up, and no more.
func (t *tuning) stop(room, speed, mass, total float32) float32 {
	keep, bias := float32(1), room*t.invH
	if room <= 0 {
		keep, bias = t.jointKeep, room*t.jointRate
	}
	return wide.Max(keep*(total-mass*(speed+bias)), 0)
}

// pin is where two bodies are held together, as they now are.
type pin struct {
	armA, armB geom.Vec3
	give       factors // the speed there from a unit impulse
}

func (r *ballRow) pin(a, b *motion) pin {
	m := &r.masses
	armA, armB := a.rotation.Rotate(r.armA), b.rotation.Rotate(r.armB)
	linear := m.invMassA + m.invMassB
	give := m.invInertiaA.at(armA).plus(m.invInertiaB.at(armB)).widened(linear)
	return pin{armA, armB, give.factor(linear)}
}

// parting is the velocity of a's point from b's that comes of two spins.
func (p *pin) parting(spinA, spinB geom.Vec3) geom.Vec3 {
	return spinA.Cross(p.armA).Sub(spinB.Cross(p.armB))
}

// turning is the spin of a from b that comes of an impulse at the pin.
func (p *pin) turning(m *masses, impulse geom.Vec3) geom.Vec3 {
	return m.invInertiaA.Times(p.armA.Cross(impulse)).Add(m.invInertiaB.Times(p.armB.Cross(impulse)))
}

func (r *ballRow) apply(a, b *motion, p *pin, impulse, moment geom.Vec3) {
	r.masses.push(a, b, impulse)
	r.masses.twist(a, b, moment.Add(p.armA.Cross(impulse)), moment.Add(p.armB.Cross(impulse)))
}

func (r *ballRow) warm(a, b *motion, _ *tuning) {
	var moment geom.Vec3
	for i := range r.angles {
		moment = moment.AddScaled(r.angles[i].axis, r.angles[i].sum())
	}
	p := pin{armA: a.rotation.Rotate(r.armA), armB: b.rotation.Rotate(r.armB)}
	r.apply(a, b, &p, r.impulse, a.rotation.Rotate(moment))
}

func (r *ballRow) solve(a, b *motion, t *tuning) {
	m, p := &r.masses, r.pin(a, b)
	gap := r.apart.Add(p.armA.Sub(p.armB)).Add(a.shift.Sub(b.shift))
	swerve := a.spin.Cross(a.spin.Cross(p.armA)).Sub(b.spin.Cross(b.spin.Cross(p.armB)))
	velocity := a.velocity.Sub(b.velocity).Add(p.parting(a.spin, b.spin))
	rigid := p.give.solve(velocity.AddScaled(gap, t.jointRate).AddScaled(swerve, t.lead)).Neg()

	spin := a.spin.Sub(b.spin).Add(p.turning(m, rigid))
	impulse := rigid.Add(r.impulse).Scale(t.jointKeep).Sub(r.impulse)
	var moment geom.Vec3
	var torque float32
	for i := range r.angles {
		k := &r.angles[i]
		if k.active > 0 {
			axis := a.rotation.Rotate(k.axis)
			spinA, spinB := m.invInertiaA.Times(axis), m.invInertiaB.Times(axis)
			recoil := p.give.solve(p.parting(spinA, spinB.Neg())).Neg() // of the pin, to a unit impulse
			response := spinA.Add(spinB).Add(p.turning(m, recoil))
			give := response.Dot(axis)
			by := k.solve(r, t, k.at(a, b), spin.Dot(axis), massOf(give, spinA.Add(spinB).Dot(axis)), give)
			spin = spin.AddScaled(response, by)
			impulse = impulse.AddScaled(recoil, by)
			moment = moment.AddScaled(axis, by)
			torque += k.sum() * k.sum()
		}
	}
	r.impulse = r.impulse.Add(impulse)
	r.peakForce = wide.Max(r.peakForce, t.counts*r.impulse.LenSq())
	r.peakTorque = wide.Max(r.peakTorque, t.counts*torque)
	r.apply(a, b, &p, impulse, moment)
}

// massOf is the inverse of what is left of an axis's give, or 0 if the bodies cannot turn that way.
func massOf(give, whole float32) float32 {
	var mass float32
	if give > 1e-6*whole && give > 1e-20 {
		mass = 1 / give
	}
	return mass
}

func (r *ballRow) store(v *solver, row dynamics.Row) {
	j, invH := &v.space.Joints[row.Source], v.shared[0].InvH
	next := &j.State.Axes
	next[0].Hold, next[1].Hold, next[2].Hold = r.impulse.X, r.impulse.Y, r.impulse.Z
	for i, measure := range ballMeasures {
		k := &r.angles[i]
		next[3+i] = dynamics.Impulses{Hold: k.hold, Motor: k.motor, Lower: k.low, Upper: k.high}
		if measure == dynamics.Twist {
			j.State.Angle = k.at(&v.motions[r.a], &v.motions[r.b])
		}
	}
	j.Solved, j.Position = true, j.State.Angle
	j.Force, j.Torque = geom.Sqrt(r.peakForce)*invH, geom.Sqrt(r.peakTorque)*invH
}
