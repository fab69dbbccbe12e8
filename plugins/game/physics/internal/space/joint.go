package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Joint is a joint for one step.
type Joint struct {
	dynamics.JointSettings
	// Fixed has the pose of each end that has no object.
	Fixed [2]Pose
	State *JointState

	// The results, if it was awake.
	Solved                  bool
	Position, Force, Torque float32
}

// JointState is what a joint keeps in the world.
type JointState struct {
	Frames [2]Pose // its place and axis in each body's own space
	Angle  float32 // between the frames, counting whole turns
	Axes   [3]dynamics.Impulses
}

// end returns the body at one end of a joint, or else fills fixed and returns that.
func (s *Space) end(link int32, side int, fixed *Body) *Body {
	if slot := s.Links[link].Ends[side]; slot != dynamics.None {
		return &s.Bodies[slot]
	}
	fixed.Pose = s.Joints[link].Fixed[side]
	fixed.Center = fixed.Point(s.Joints[link].State.Frames[side].Position)
	fixed.Mass.Center = s.Joints[link].State.Frames[side].Position
	return fixed
}

// pinRow holds a point of one body on a point of another.
type pinRow struct {
	a, b       int32
	masses     masses
	armA, armB geom.Vec2 // from each centre, at the start of the step
	apart      geom.Vec2 // from b's centre to a's, likewise
	impulse    geom.Vec2
	angle      float32 // between the frames, likewise
	_          float32
}

func (p *pinRow) prepare(s *Space, row dynamics.Row) {
	*p = pinRow{a: row.A, b: row.B}
	if row.Source == dynamics.None {
		p.masses.invMassA = 1
		return
	}
	var fixed Body // at most one end is
	a, b, state := s.end(row.Source, 0, &fixed), s.end(row.Source, 1, &fixed), s.Joints[row.Source].State
	p.masses, p.apart = massesOf(a, b), a.Center.Sub(b.Center)
	p.impulse = geom.V2(state.Axes[0].Hold, state.Axes[1].Hold)
	p.armA = convex.Turn(state.Frames[0].Position.Sub(a.Mass.Center), a.Facing)
	p.armB = convex.Turn(state.Frames[1].Position.Sub(b.Mass.Center), b.Facing)
	axisA, axisB := convex.Turn(state.Frames[0].Facing, a.Facing), convex.Turn(state.Frames[1].Facing, b.Facing)
	p.angle = dynamics.Unwrap(axisB.Cross(axisA), axisB.Dot(axisA), state.Angle)
}

// turned is convex.Turn, here where vectorize can see it.
func turned(v, facing geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: v.X*facing.X - v.Y*facing.Y, Y: v.X*facing.Y + v.Y*facing.X}
}

// arms returns the arms as they are now, and the way from b's point to a's.
func (p *pinRow) arms(a, b *motion) (geom.Vec2, geom.Vec2, geom.Vec2) {
	armA, armB := turned(p.armA, a.facing), turned(p.armB, b.facing)
	return armA, armB, p.apart.Add(armA.Sub(armB)).Add(a.shift.Sub(b.shift))
}

func (p *pinRow) warm(a, b *motion, _ *tuning) {
	armA, armB := turned(p.armA, a.facing), turned(p.armB, b.facing)
	p.masses.apply(a, b, p.impulse, armA.Cross(p.impulse), armB.Cross(p.impulse))
}

// swerve is the acceleration of a's point from b's that comes of their going round their centres.
func swerve(a, b *motion, armA, armB geom.Vec2) geom.Vec2 {
	return armB.Scale(b.spin * b.spin).Sub(armA.Scale(a.spin * a.spin))
}

func (p *pinRow) solve(a, b *motion, t *tuning) {
	armA, armB, gap := p.arms(a, b)
	velocity := a.velocity.AddScaled(armA.Perp(), a.spin).Sub(b.velocity.AddScaled(armB.Perp(), b.spin))
	excess := velocity.AddScaled(gap, t.jointRate).AddScaled(swerve(a, b, armA, armB), t.lead)

	m := &p.masses
	xx, yy := m.give(armA.Y*armA.Y, armB.Y*armB.Y), m.give(armA.X*armA.X, armB.X*armB.X)
	xy := -(m.invInertiaA*armA.X*armA.Y + m.invInertiaB*armB.X*armB.Y)
	rigid := geom.V2(yy*excess.X-xy*excess.Y, xx*excess.Y-xy*excess.X).Scale(1 / (xx*yy - xy*xy))
	impulse := rigid.AddScaled(p.impulse, t.jointYield).Scale(-(1 / (1 + t.jointYield)))
	p.impulse = p.impulse.Add(impulse)
	m.apply(a, b, impulse, armA.Cross(impulse), armB.Cross(impulse))
}

func (p *pinRow) store(v *solver, row dynamics.Row) {
	j := &v.space.Joints[row.Source]
	j.State.Axes = [3]dynamics.Impulses{{Hold: p.impulse.X}, {Hold: p.impulse.Y}}
	j.State.Angle = p.angle + v.motions[p.a].turn - v.motions[p.b].turn
	j.Solved, j.Position, j.Force = true, j.State.Angle, p.impulse.Len()*v.shared[0].InvH
}

// jointRow is any joint.
type jointRow struct {
	pin       pinRow    // for its geometry
	axis      geom.Vec2 // of b's frame, at the start of the step
	jacobians [3]jacobian
	dynamics.Block
}

// jacobian is how a measure grows with each body's motion.
type jacobian struct {
	linear           geom.Vec2
	momentA, momentB float32
}

func (r *jointRow) prepare(v *solver, row dynamics.Row) {
	var fixed Body
	j := &v.space.Joints[row.Source]
	r.pin.prepare(v.space, row)
	r.axis = convex.Turn(j.State.Frames[1].Facing, v.space.end(row.Source, 1, &fixed).Facing)
	r.Plan(&j.JointSettings, v.shared[0].H, false, j.State.Axes[:])
	r.linearize(&v.motions[row.A], &v.motions[row.B])
}

func (r *jointRow) measure(what dynamics.Measure, a, b *motion) (float32, jacobian) {
	if what >= dynamics.Twist {
		return r.pin.angle + a.turn - b.turn, jacobian{momentA: 1, momentB: 1}
	}
	armA, armB, gap := r.pin.arms(a, b)
	var along geom.Vec2
	switch what {
	case dynamics.PinX:
		along.X = 1
	case dynamics.PinY:
		along.Y = 1
	case dynamics.AlongX:
		along, armB = turned(r.axis, b.facing), armB.Add(gap)
	case dynamics.AlongY:
		along, armB = turned(r.axis, b.facing).Perp(), armB.Add(gap)
	default:
		along = gap.Normalize()
	}
	return gap.Dot(along), jacobian{along, armA.Cross(along), armB.Cross(along)}
}

// linearize measures the joint as its bodies now are.
func (r *jointRow) linearize(a, b *motion) {
	m := &r.pin.masses
	for i := range r.Axes {
		r.Positions[i], r.jacobians[i] = r.measure(r.Axes[i].Measure, a, b)
		p := &r.jacobians[i]
		for k, q := range r.jacobians[:i+1] {
			angular := m.invInertiaA*p.momentA*q.momentA + m.invInertiaB*p.momentB*q.momentB
			r.Give[i][k] = (m.invMassA+m.invMassB)*p.linear.Dot(q.linear) + angular
		}
	}
	r.Factor()
}

func (r *jointRow) solve(v *solver, pass dynamics.Pass) {
	a, b := &v.motions[r.pin.a], &v.motions[r.pin.b]
	if pass == dynamics.Relax {
		r.linearize(a, b)
	}
	var x [dynamics.MaxAxes]float32
	jacobians := r.jacobians[:len(r.Axes)]
	for i, j := range jacobians {
		x[i] = a.velocity.Sub(b.velocity).Dot(j.linear) + a.spin*j.momentA - b.spin*j.momentB
	}
	if pass == dynamics.Push {
		r.anticipate(a, b, v.shared[pass].Lead, &x)
	}
	r.Solve(pass, &v.shared[pass], &x)
	for i, j := range jacobians {
		r.pin.masses.apply(a, b, j.linear.Scale(x[i]), j.momentA*x[i], j.momentB*x[i])
	}
}

// anticipate adds to the speeds what the curve of the coming move will.
func (r *jointRow) anticipate(a, b *motion, lead float32, speeds *[dynamics.MaxAxes]float32) {
	armA, armB, _ := r.pin.arms(a, b)
	for i, j := range r.jacobians[:len(r.Axes)] {
		measure := r.Axes[i].Measure
		if measure <= dynamics.PinZ || measure == dynamics.Length {
			speeds[i] += lead * swerve(a, b, armA, armB).Dot(j.linear)
		}
		if measure == dynamics.Length {
			relative := a.velocity.AddScaled(armA.Perp(), a.spin).Sub(b.velocity.AddScaled(armB.Perp(), b.spin))
			across := relative.Cross(j.linear)
			speeds[i] += dynamics.Veer(across*across, r.Positions[i], lead)
		}
	}
}

func (r *jointRow) store(v *solver, row dynamics.Row) {
	j := &v.space.Joints[row.Source]
	r.pin.store(v, row)
	j.Position, _ = r.measure(j.Kind.Reports(), &v.motions[row.A], &v.motions[row.B])
	j.Force, j.Torque = r.Store(v.shared[0].H, j.State.Axes[:])
}
