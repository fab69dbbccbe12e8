package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

//go:generate go run ../../../internal/dynamics/wide/vectorize contactRow.warm contactRow.solve pinRow.warm pinRow.solve

// solver is the plane's [dynamics.Solver].
type solver struct {
	space    *Space
	tunings  [3]tuning // by pass
	shared   [3]dynamics.Tuning
	motions  []motion
	forces   []force // of the awake bodies
	contacts []contactRow
	pins     []pinRow
	joints   []jointRow
}

// motion is the part of a body that the kernels touch. Its move is since the start of the step.
type motion struct {
	velocity geom.Vec2
	spin     float32
	turn     float32
	shift    geom.Vec2
	facing   geom.Vec2 // the cosine and sine of turn
}

// force is what each substep does to a motion's speeds: it adds to them, and then keeps a share.
type force struct {
	velocity       geom.Vec2
	spin           float32
	keep, keepSpin float32
	maxSpin        float32
}

// tuning is a [dynamics.Tuning] as the kernels read it.
type tuning struct {
	contactRate, contactYield float32
	jointRate, jointYield     float32
	maxPush, invH, lead       float32
	counts                    float32 // 1 in the pass whose impulses are those of the substep, or else 0
}

// Begin implements [dynamics.Solver].
func (v *solver) Begin() {
	s := v.space
	v.shared = s.Tunings()
	for pass, t := range v.shared {
		v.tunings[pass] = tuning{
			t.Contact.Rate, t.Contact.Yield, t.Joint.Rate, t.Joint.Yield, t.MaxPush, t.InvH, t.Lead, 0,
		}
	}
	v.tunings[dynamics.Relax].counts = 1
	v.motions = dynamics.Resize(v.motions, len(s.Motions))
	v.forces = dynamics.Resize(v.forces, s.Free)
	v.contacts = dynamics.Resize(v.contacts, len(s.Rows[dynamics.Contacts]))
	v.pins = dynamics.Resize(v.pins, len(s.Rows[dynamics.Pins]))
	v.joints = dynamics.Resize(v.joints, len(s.Rows[dynamics.Joints]))
}

// Load implements [dynamics.Solver].
func (v *solver) Load(from, to int) {
	s, h := v.space, v.shared[0].H
	for i := from; i < to; i++ {
		slot, m := s.Motions[i], &v.motions[i]
		*m = motion{facing: geom.Vec2{X: 1}}
		if i < s.Free {
			v.forces[i] = force{}
		}
		if slot == dynamics.None || s.Objects[slot].Asleep {
			continue
		}
		b := &s.Bodies[slot]
		m.velocity, m.spin = b.Velocity, b.Spin
		if i < s.Free {
			v.forces[i] = s.forceOn(b, &s.Objects[slot], h)
		}
	}
}

// forceOn readies an awake body for substeps of h seconds.
func (s *Space) forceOn(b *Body, o *dynamics.Object, h float32) force {
	if least := s.LeastInertia(o); least*b.InvInertia > 1 {
		b.InvInertia = 1 / least
	}
	settling := s.Settling(o, b.Velocity.Len())
	return force{
		velocity: b.Acceleration.Scale(h),
		spin:     b.SpinAcceleration * h,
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
		m.spin = (m.spin + f.spin) * f.keepSpin
		if geom.Abs(m.spin) > f.maxSpin {
			m.spin = geom.Sign(m.spin) * f.maxSpin
		}
	}
}

// Advance implements [dynamics.Solver].
func (v *solver) Advance(from, to int) {
	h, motions := v.shared[0].H, v.motions[from:to]
	jointed := len(v.pins)+len(v.joints) > 0
	for i := range motions {
		m := &motions[i]
		m.shift = m.shift.AddScaled(m.velocity, h)
		m.turn += m.spin * h
		if jointed {
			half := m.spin * h / 2
			tan := half + half*half*half/3
			m.facing = convex.Turn(m.facing, geom.V2(1-tan*tan, 2*tan).Scale(1/(1+tan*tan)))
		}
	}
}

// Unload implements [dynamics.Solver].
func (v *solver) Unload(from, to int) {
	s := v.space
	for i := from; i < to; i++ {
		b, o, m := &s.Bodies[s.Motions[i]], &s.Objects[s.Motions[i]], &v.motions[i]
		b.Shift, b.Turn = m.shift, m.turn
		if !o.Held() && !o.Asleep { // in free flight, the mean of the two speeds gives the exact parabola
			b.Shift, b.Turn = b.Velocity.Add(m.velocity).Scale(s.Dt/2), (b.Spin+m.spin)*s.Dt/2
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
			v.pins[from+i].prepare(v.space, row)
		default:
			v.joints[from+i].prepare(v, row)
		}
	}
	v.transpose(table, from, to)
}

func (v *solver) transpose(table dynamics.Table, from, to int) {
	from, to = v.space.Transposed(table, from, to)
	if table == dynamics.Contacts {
		wide.Transpose(v.contacts[from:to])
	} else {
		wide.Transpose(v.pins[from:to])
	}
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
		pinRowWarm.Run(v.pins[from:to], transposed, v.motions, t)
	case table == dynamics.Pins:
		pinRowSolve.Run(v.pins[from:to], transposed, v.motions, t)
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
			v.contacts[from+i].store(v.space, row.Source)
		case table == dynamics.Pins:
			v.pins[from+i].store(v, row)
		default:
			v.joints[from+i].store(v, row)
		}
	}
}

// masses is how the two bodies of a row give way.
type masses struct{ invMassA, invMassB, invInertiaA, invInertiaB float32 }

func massesOf(a, b *Body) masses { return masses{a.InvMass, b.InvMass, a.InvInertia, b.InvInertia} }

// apply gives a an impulse and b its opposite, with their moments about each one's centre.
func (m *masses) apply(a, b *motion, impulse geom.Vec2, momentA, momentB float32) {
	a.velocity = a.velocity.AddScaled(impulse, m.invMassA)
	b.velocity = b.velocity.AddScaled(impulse, -m.invMassB)
	a.spin += m.invInertiaA * momentA
	b.spin -= m.invInertiaB * momentB
}
