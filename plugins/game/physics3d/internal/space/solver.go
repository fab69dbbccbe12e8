package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

//go:generate -command vectorize go run ../../../internal/dynamics/wide/vectorize
//go:generate vectorize contactRow.weigh contactRow.warm contactRow.solve ballRow.warm ballRow.solve

// solver is the [dynamics.Solver] of three dimensions.
type solver struct {
	space    *Space
	tunings  [3]tuning // by pass
	shared   [3]dynamics.Tuning
	motions  []motion
	forces   []force // of the awake bodies
	contacts []contactRow
	balls    []ballRow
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
	maxSpin        float32
}

// tuning is a [dynamics.Tuning] as the kernels read it.
type tuning struct {
	rate, keep           float32 // keep is the share of an impulse that a soft contact does not yield
	jointRate, jointKeep float32
	maxPush, invH, lead  float32
	counts               float32 // 1 in the pass whose impulses are those of the substep, or else 0
}

// Begin implements [dynamics.Solver].
func (v *solver) Begin() {
	s := v.space
	v.shared = s.Tunings()
	for pass, t := range v.shared {
		v.tunings[pass] = tuning{
			rate: t.Contact.Rate, keep: 1 / (1 + t.Contact.Yield),
			jointRate: t.Joint.Rate, jointKeep: 1 / (1 + t.Joint.Yield),
			maxPush: t.MaxPush, invH: t.InvH, lead: t.Lead,
		}
	}
	v.tunings[dynamics.Relax].counts = 1
	v.motions = dynamics.Resize(v.motions, len(s.Motions))
	v.forces = dynamics.Resize(v.forces, s.Free)
	v.contacts = dynamics.Resize(v.contacts, len(s.Rows[dynamics.Contacts]))
	v.balls = dynamics.Resize(v.balls, len(s.Rows[dynamics.Pins]))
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
		o := &s.Objects[slot]
		v.forces[i] = s.forceOn(b, o, h)
		if o.Jointed() && b.tumbles(b.Spin) { // its joints must see what its turning does to its spin
			m.spin = b.Rotation.Rotate(b.tumbled(b.Spin, s.Dt))
		}
	}
}

// forceOn readies an awake body for substeps of h seconds.
func (s *Space) forceOn(b *Body, o *dynamics.Object, h float32) force {
	b.steady(s.LeastInertia(o))
	settling := s.Settling(o, b.Velocity.Len())
	return force{
		velocity: b.Acceleration.Scale(h),
		spin:     b.SpinAcceleration.Scale(h),
		keep:     1 / (1 + (b.Damping+settling)*h),
		keepSpin: 1 / (1 + b.SpinDamping*h),
		maxSpin:  s.MaxSpin(o),
	}
}

// Accelerate implements [dynamics.Solver].
func (v *solver) Accelerate(from, to int) {
	motions, forces := v.motions[from:to], v.forces[from:to]
	for i := range motions {
		m, f := &motions[i], &forces[i]
		m.velocity = m.velocity.Add(f.velocity).Scale(f.keep)
		m.spin = m.spin.Add(f.spin).Scale(f.keepSpin)
		if m.spin.LenSq() > f.maxSpin*f.maxSpin {
			m.spin = m.spin.Scale(f.maxSpin / m.spin.Len())
		}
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
			m.rotation = product(Rotation(turn), m.rotation)
		}
	}
}

// Unload implements [dynamics.Solver].
func (v *solver) Unload(from, to int) {
	s := v.space
	for i := from; i < to; i++ {
		b, o, m := &s.Bodies[s.Motions[i]], &s.Objects[s.Motions[i]], &v.motions[i]
		b.Shift, b.Turn = m.shift, m.rotation
		switch {
		case o.Asleep:
		case !o.Held(): // in free flight, the mean of the two speeds gives the exact parabola
			b.Shift = b.Velocity.Add(m.velocity).Scale(s.Dt / 2)
			m.spin = b.fly(m.spin, s.Dt)
		case o.Jointed():
			m.spin = b.restrain(m.spin)
		default:
			m.spin = b.roll(m.turn.Scale(1/s.Dt), m.spin, s.Dt)
		}
		b.Velocity, b.Spin = m.velocity, m.spin
	}
}

// Prepare implements [dynamics.Solver].
func (v *solver) Prepare(table dynamics.Table, from, to int) {
	for i, row := range v.space.Rows[table][from:to] {
		switch table {
		case dynamics.Contacts:
			v.contacts[from+i].prepare(v.space, row)
		case dynamics.Pins:
			v.balls[from+i].prepare(v, row)
		default:
			v.joints[from+i].prepare(v, row)
		}
	}
	transposed := v.transpose(table, from, to)
	if table == dynamics.Contacts {
		contactRowWeigh.Run(v.contacts[from:to], transposed, v.motions, &v.tunings[0])
	}
}

// transpose changes the layout of a range of rows, and reports whether it is one that the vector kernels solve.
func (v *solver) transpose(table dynamics.Table, from, to int) bool {
	from, to = v.space.Transposed(table, from, to)
	if table == dynamics.Contacts {
		wide.Transpose(v.contacts[from:to])
	} else {
		wide.Transpose(v.balls[from:to])
	}
	return from < to
}

// Solve implements [dynamics.Solver].
func (v *solver) Solve(table dynamics.Table, pass dynamics.Pass, from, to int) {
	first, last := v.space.Transposed(table, from, to)
	transposed, t := first < last, &v.tunings[pass]
	switch {
	case table == dynamics.Joints:
		for i := from; i < to; i++ {
			v.joints[i].solve(v, pass)
		}
	case table == dynamics.Pins && pass == dynamics.Warm:
		ballRowWarm.Run(v.balls[from:to], transposed, v.motions, t)
	case table == dynamics.Pins:
		ballRowSolve.Run(v.balls[from:to], transposed, v.motions, t)
	case pass == dynamics.Warm:
		contactRowWarm.Run(v.contacts[from:to], transposed, v.motions, t)
	default:
		contactRowSolve.Run(v.contacts[from:to], transposed, v.motions, t)
	}
}

// Store implements [dynamics.Solver].
func (v *solver) Store(table dynamics.Table, from, to int) {
	v.transpose(table, from, to)
	for i, row := range v.space.Rows[table][from:to] {
		switch {
		case row.Source == dynamics.None:
		case table == dynamics.Contacts:
			v.contacts[from+i].store(&v.space.Contacts[row.Source])
		case table == dynamics.Pins:
			v.balls[from+i].store(v, row)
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
