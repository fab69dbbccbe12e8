package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

//go:generate go run ../../../internal/dynamics/wide/vectorize contactRow.weigh contactRow.warm contactRow.solve

// solver is the [dynamics.Solver] of three dimensions.
type solver struct {
	space    *Space
	tunings  [3]tuning // by pass
	shared   [3]dynamics.Tuning
	motions  []motion
	forces   []force // of the awake bodies
	contacts []contactRow
	joints   []jointRow
}

// motion is the part of a body that the kernels touch. Its move is since the start of the step.
type motion struct {
	velocity, spin geom.Vec3
	shift          geom.Vec3
	turn           geom.Vec3 // the sum of its spins, which is near enough for contacts
	rotation       geom.Quat
}

// force is what each substep does to a motion's speeds: it adds to them, and then keeps a share.
type force struct {
	velocity, spin geom.Vec3
	keep, keepSpin float32
}

// tuning is a [dynamics.Tuning] as the kernels read it.
type tuning struct {
	rate, keep    float32 // keep is the share of an impulse that a soft contact does not yield
	maxPush, invH float32
	counts        float32 // 1 in the pass whose impulses are those of the substep, or else 0
}

// Begin implements [dynamics.Solver].
func (v *solver) Begin() {
	s := v.space
	v.shared = s.Tunings()
	for pass, t := range v.shared {
		v.tunings[pass] = tuning{t.Contact.Rate, 1 / (1 + t.Contact.Yield), t.MaxPush, t.InvH, 0}
	}
	v.tunings[dynamics.Relax].counts = 1
	v.motions = dynamics.Resize(v.motions, len(s.Motions))
	v.forces = dynamics.Resize(v.forces, s.Free)
	v.contacts = dynamics.Resize(v.contacts, len(s.Rows[dynamics.Contacts]))
	v.joints = dynamics.Resize(v.joints, len(s.Rows[dynamics.Joints]))
}

// Load implements [dynamics.Solver].
func (v *solver) Load(from, to int) {
	s, h := v.space, v.shared[0].H
	for i := from; i < to; i++ {
		slot, m := s.Motions[i], &v.motions[i]
		*m = motion{rotation: geom.QuatIdentity()}
		if i < s.Free {
			v.forces[i] = force{}
		}
		if slot == dynamics.None || s.Objects[slot].Asleep {
			continue
		}
		b := &s.Bodies[slot]
		m.velocity, m.spin = b.Velocity, b.Spin
		if i >= s.Free {
			continue
		}
		v.forces[i] = force{b.Acceleration.Scale(h), b.SpinAcceleration.Scale(h), 1 / (1 + b.Damping*h), 1 / (1 + b.SpinDamping*h)}
		// The rows take a body's inertia as fixed, so what its turning does to its spin comes all at once.
		const slow = 0.5 // radians a second, below which that is too little to matter
		if s.Objects[slot].Held() && b.tumbles() && b.Spin.LenSq() > slow*slow {
			_, spin := b.Mass.tumble(b.Rotation.Inverse().Rotate(b.Spin), s.Dt)
			m.spin = b.Rotation.Rotate(spin)
		}
	}
}

func (b *Body) tumbles() bool { return b.Mass.tumbles && b.InvInertia.XX > 0 }

// Accelerate implements [dynamics.Solver].
func (v *solver) Accelerate(from, to int) {
	motions, forces := v.motions[from:to], v.forces[from:to]
	for i := range motions {
		m, f := &motions[i], &forces[i]
		m.velocity = m.velocity.Add(f.velocity).Scale(f.keep)
		m.spin = m.spin.Add(f.spin).Scale(f.keepSpin)
	}
}

// Advance implements [dynamics.Solver].
func (v *solver) Advance(from, to int) {
	h, motions := v.shared[0].H, v.motions[from:to]
	for i := range motions {
		m := &motions[i]
		turn := m.spin.Scale(h)
		m.shift, m.turn = m.shift.AddScaled(m.velocity, h), m.turn.Add(turn)
		if turn != (geom.Vec3{}) {
			m.rotation = Rotation(turn).Mul(m.rotation)
		}
	}
}

// Unload implements [dynamics.Solver].
func (v *solver) Unload(from, to int) {
	s := v.space
	for i := from; i < to; i++ {
		b, o, m := &s.Bodies[s.Motions[i]], &s.Objects[s.Motions[i]], &v.motions[i]
		b.Shift, b.Turn = m.shift, m.rotation
		if !o.Held() && !o.Asleep { // in free flight, the mean of the two speeds gives the exact parabola
			b.Shift = b.Velocity.Add(m.velocity).Scale(s.Dt / 2)
			if b.tumbles() && m.spin != (geom.Vec3{}) {
				turn, spin := b.Mass.tumble(b.Rotation.Inverse().Rotate(m.spin), s.Dt)
				end := b.Rotation.Mul(turn).Normalize()
				b.Turn, m.spin = end.Mul(b.Rotation.Inverse()), end.Rotate(spin)
			}
		}
		b.Velocity, b.Spin = m.velocity, m.spin
	}
}

// Prepare implements [dynamics.Solver].
func (v *solver) Prepare(table dynamics.Table, from, to int) {
	if table == dynamics.Joints {
		for i, row := range v.space.Rows[table][from:to] {
			v.joints[from+i].prepare(v, row)
		}
		return
	}
	for i, row := range v.space.Rows[table][from:to] {
		v.contacts[from+i].prepare(v.space, row)
	}
	contactRowWeigh.Run(v.contacts[from:to], v.transpose(from, to), v.motions, &v.tunings[0])
}

// transpose turns a range of contacts, and reports whether it is one that the vector kernels solve.
func (v *solver) transpose(from, to int) bool {
	from, to = v.space.Turned(dynamics.Contacts, from, to)
	wide.Transpose(v.contacts[from:to])
	return from < to
}

// Solve implements [dynamics.Solver].
func (v *solver) Solve(table dynamics.Table, pass dynamics.Pass, from, to int) {
	first, last := v.space.Turned(table, from, to)
	switch {
	case table == dynamics.Joints:
		for i := from; i < to; i++ {
			v.joints[i].solve(v, pass)
		}
	case pass == dynamics.Warm:
		contactRowWarm.Run(v.contacts[from:to], first < last, v.motions, &v.tunings[pass])
	default:
		contactRowSolve.Run(v.contacts[from:to], first < last, v.motions, &v.tunings[pass])
	}
}

// Store implements [dynamics.Solver].
func (v *solver) Store(table dynamics.Table, from, to int) {
	if table == dynamics.Contacts {
		v.transpose(from, to)
	}
	for i, row := range v.space.Rows[table][from:to] {
		switch {
		case row.Source == dynamics.None:
		case table == dynamics.Contacts:
			v.contacts[from+i].store(&v.space.Contacts[row.Source])
		default:
			v.joints[from+i].store(v, row)
		}
	}
}

// masses is how the two bodies of a row give way.
type masses struct {
	invMassA, invMassB       float32
	invInertiaA, invInertiaB Tensor
}

func massesOf(a, b *Body) masses { return masses{a.InvMass, b.InvMass, a.InvInertia, b.InvInertia} }

// push gives a an impulse through its centre, and b the opposite.
func (m *masses) push(a, b *motion, impulse geom.Vec3) {
	a.velocity = a.velocity.AddScaled(impulse, m.invMassA)
	b.velocity = b.velocity.AddScaled(impulse, -m.invMassB)
}

// twist gives a one angular impulse, and b the opposite of another.
func (m *masses) twist(a, b *motion, momentA, momentB geom.Vec3) {
	a.spin = a.spin.Add(m.invInertiaA.Times(momentA))
	b.spin = b.spin.Sub(m.invInertiaB.Times(momentB))
}

// turning is the speed along one pair of moments from a unit impulse along another.
func (m *masses) turning(a1, b1, a2, b2 geom.Vec3) float32 {
	return a1.Dot(m.invInertiaA.Times(a2)) + b1.Dot(m.invInertiaB.Times(b2))
}
