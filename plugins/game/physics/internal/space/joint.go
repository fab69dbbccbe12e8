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
	Pin    geom.Vec2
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
	p.masses, p.apart, p.impulse = massesOf(a, b), a.Center.Sub(b.Center), state.Pin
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

func (p *pinRow) solve(a, b *motion, t *tuning) {
	armA, armB, gap := p.arms(a, b)
	velocity := a.velocity.AddScaled(armA.Perp(), a.spin).Sub(b.velocity.AddScaled(armB.Perp(), b.spin))
	excess := velocity.AddScaled(gap, t.jointRate)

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
	j.State.Pin, j.State.Angle = p.impulse, p.angle+v.motions[p.a].turn-v.motions[p.b].turn
	j.Solved, j.Position, j.Force = true, j.State.Angle, p.impulse.Len()*v.shared[0].InvH
}

// jointRow is any joint: perhaps a pin, and some axes.
type jointRow struct {
	pin    pinRow
	joint  *Joint
	axis   geom.Vec2 // of b's frame, at the start of the step
	axes   []dynamics.Axis
	peak   dynamics.Load
	spring dynamics.Softness // of a drag's pin
}

func (r *jointRow) prepare(v *solver, row dynamics.Row) {
	s, h := v.space, v.shared[0].H
	j := &s.Joints[row.Source]
	r.pin.prepare(s, row)
	if !j.Kind.Pinned() {
		r.pin.impulse = geom.Vec2{}
	}
	var fixed Body
	r.axis = convex.Turn(j.State.Frames[1].Facing, s.end(row.Source, 1, &fixed).Facing)
	r.joint, r.axes, r.peak, r.spring = j, j.Axes(r.axes[:0], h, false), dynamics.Load{}, j.Softness(h)
	for i := range r.axes {
		r.axes[i].Resume(j.State.Axes[i])
	}
}

// jacobian is how a measure grows with each body's motion.
type jacobian struct {
	linear           geom.Vec2
	momentA, momentB float32
}

func (r *jointRow) measure(what dynamics.Measure, a, b *motion) (float32, jacobian) {
	if what == dynamics.Twist {
		return r.pin.angle + a.turn - b.turn, jacobian{momentA: 1, momentB: 1}
	}
	armA, armB, gap := r.pin.arms(a, b)
	along := turned(r.axis, b.facing)
	switch what {
	case dynamics.AlongY:
		along = along.Perp()
	case dynamics.Length:
		along = gap.Normalize()
	}
	return gap.Dot(along), jacobian{along, armA.Cross(along), armB.Add(gap).Cross(along)}
}

func (r *jointRow) solve(v *solver, pass dynamics.Pass) {
	a, b, m := &v.motions[r.pin.a], &v.motions[r.pin.b], &r.pin.masses
	var load dynamics.Load
	for i := range r.axes {
		axis := &r.axes[i]
		position, j := r.measure(axis.Measure, a, b)
		speed := a.velocity.Sub(b.velocity).Dot(j.linear) + a.spin*j.momentA - b.spin*j.momentB
		give := (m.invMassA+m.invMassB)*j.linear.LenSq() + m.invInertiaA*j.momentA*j.momentA + m.invInertiaB*j.momentB*j.momentB
		impulse := axis.Solve(pass, &v.shared[pass], position, speed, give)
		m.apply(a, b, j.linear.Scale(impulse), j.momentA*impulse, j.momentB*impulse)
		load.Add(axis.Sum(), axis.Measure.Angular())
	}
	switch {
	case !r.joint.Kind.Pinned():
	case pass == dynamics.Warm:
		r.pin.warm(a, b, nil)
	case r.joint.Kind == dynamics.Drag:
		r.drag(a, b, v.tunings[pass], v.shared[pass].H)
	default:
		r.pin.solve(a, b, &v.tunings[pass])
	}
	if pass == dynamics.Relax {
		load.Add(r.pin.impulse.Len(), false)
		r.peak.Peak(load)
	}
}

// drag solves a pin that is a spring, and of limited strength.
func (r *jointRow) drag(a, b *motion, t tuning, h float32) {
	if r.spring != (dynamics.Softness{}) {
		t.jointRate, t.jointYield = r.spring.Rate, r.spring.Yield
	}
	p := &r.pin
	p.solve(a, b, &t)
	if most := r.joint.MaxForce * h; most > 0 {
		armA, armB, _ := p.arms(a, b)
		back := p.impulse.ClampLen(most).Sub(p.impulse)
		p.impulse = p.impulse.Add(back)
		p.masses.apply(a, b, back, armA.Cross(back), armB.Cross(back))
	}
}

func (r *jointRow) store(v *solver, row dynamics.Row) {
	j := r.joint
	r.pin.store(v, row)
	j.Position, _ = r.measure(r.axes[0].Measure, &v.motions[r.pin.a], &v.motions[r.pin.b])
	j.Force, j.Torque = r.peak.Over(v.shared[0].H)
	for i := range r.axes {
		j.State.Axes[i] = r.axes[i].Impulses
	}
}
