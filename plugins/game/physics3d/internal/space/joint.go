package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Joint is a joint for one step.
type Joint struct {
	dynamics.JointSettings
	// Fixed has the pose of each end that is not a posed body.
	Fixed [2]Pose
	Steer float32 // turns the second frame about its Y
	State *JointState

	// The results, if it was awake.
	Solved                  bool
	Position, Force, Torque float32
}

// JointState is what a joint keeps in the world.
type JointState struct {
	Frames [2]Pose                                  // its place and axes in each body's own space
	Angle  float32                                  // of twist, counting whole turns
	Axes   [3 + len(ballMeasures)]dynamics.Impulses // a ball has the most
}

// jointEnds is a joint's bodies at the start of a step.
type jointEnds struct {
	masses masses
	frames [2]Pose   // from each body's centre, in the world's axes
	apart  geom.Vec3 // from b's centre to a's
}

// jointRow is any joint but a ball, as the solver works on it.
type jointRow struct {
	a, b int32
	jointEnds
	now       jointPose
	jacobians [dynamics.MaxAxes]jacobian
	dynamics.Block
}

// jointPose is a joint as its bodies now are.
type jointPose struct {
	armA, armB geom.Vec3
	gap        geom.Vec3    // from b's point to a's
	axisA      geom.Vec3    // the X of a's frame
	axesB      [3]geom.Vec3 // those of b's
	twist      float32
}

// jacobian is how a measure grows with each body's motion.
type jacobian struct{ linear, momentA, momentB geom.Vec3 }

func (s *Space) endsOf(link int32) (ends jointEnds) {
	j := &s.Joints[link]
	var centers [2]geom.Vec3
	for side, slot := range s.Links[link].Ends {
		frame, pose := j.State.Frames[side], j.Fixed[side]
		var arm geom.Vec3
		if slot != dynamics.None && s.Bodies[slot].Posed {
			b := &s.Bodies[slot]
			pose, centers[side] = b.Pose, b.Center
			arm = pose.Rotation.Rotate(frame.Position.Sub(b.Mass.Center))
			ends.masses.set(side, b)
		} else {
			centers[side] = pose.Point(frame.Position)
		}
		ends.frames[side] = Pose{arm, pose.Rotation.Mul(frame.Rotation)}
	}
	if j.Steer != 0 {
		ends.frames[1].Rotation = product(ends.frames[1].Rotation, Rotation(geom.Vec3{Y: j.Steer}))
	}
	ends.apart = centers[0].Sub(centers[1])
	return ends
}

func (r *jointRow) prepare(v *solver, row dynamics.Row) {
	j := &v.space.Joints[row.Source]
	r.a, r.b, r.jointEnds, r.now.twist = row.A, row.B, v.space.endsOf(row.Source), j.State.Angle
	r.Plan(&j.JointSettings, v.shared[0].H, true, j.State.Axes[:])
	r.linearize(&v.motions[r.a], &v.motions[r.b])
}

func (m *masses) set(side int, b *Body) {
	if side == 0 {
		m.invMassA, m.invInertiaA = b.InvMass, b.InvInertia
	} else {
		m.invMassB, m.invInertiaB = b.InvMass, b.InvInertia
	}
}

// set works out a joint's pose after two motions. Its twist counts on from what it was.
func (p *jointPose) set(ends *jointEnds, a, b *motion) {
	p.armA, p.armB = a.rotation.Rotate(ends.frames[0].Position), b.rotation.Rotate(ends.frames[1].Position)
	p.gap = ends.apart.Add(p.armA.Sub(p.armB)).Add(a.shift.Sub(b.shift))
	frameA, frameB := product(a.rotation, ends.frames[0].Rotation), product(b.rotation, ends.frames[1].Rotation)
	p.axisA, _, _ = axesOf(frameA)
	p.axesB[0], p.axesB[1], p.axesB[2] = axesOf(frameB)
	// The X and W of the rotation from b's frame to a's are the sine and cosine of half its twist, but for scale.
	between := product(frameB.Inverse(), frameA)
	sin, cos := between.X, between.W
	if size := sin*sin + cos*cos; size > 1e-6 {
		p.twist = dynamics.Unwrap(2*sin*cos/size, (cos*cos-sin*sin)/size, p.twist)
	}
}

// linearize measures the joint as its bodies now are.
func (r *jointRow) linearize(a, b *motion) {
	now := &r.now
	now.set(&r.jointEnds, a, b)
	m := &r.masses
	for i := range r.Axes {
		p := &r.jacobians[i]
		r.Positions[i] = now.measure(r.Axes[i].Measure, p)
		linear := p.linear.Scale(m.invMassA + m.invMassB)
		spinA, spinB := m.invInertiaA.Times(p.momentA), m.invInertiaB.Times(p.momentB)
		for k := range i + 1 {
			q := &r.jacobians[k]
			r.Give[i][k] = linear.Dot(q.linear) + spinA.Dot(q.momentA) + spinB.Dot(q.momentB)
		}
	}
	r.Factor()
}

var worldAxes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

func (p *jointPose) measure(what dynamics.Measure, j *jacobian) float32 {
	if what >= dynamics.Twist {
		angle, axis := p.angle(what)
		*j = jacobian{momentA: axis, momentB: axis}
		return angle
	}
	var along geom.Vec3
	armB := p.armB
	switch {
	case what <= dynamics.PinZ:
		along = worldAxes[what-dynamics.PinX]
	case what <= dynamics.AlongZ:
		along, armB = p.axesB[what-dynamics.AlongX], armB.Add(p.gap)
	default:
		along = p.gap.Normalize()
	}
	*j = jacobian{along, p.armA.Cross(along), armB.Cross(along)}
	return p.gap.Dot(along)
}

// angle returns an angular measure, and the axis about which it grows.
func (p *jointPose) angle(what dynamics.Measure) (float32, geom.Vec3) {
	x, y, z := p.axesB[0], p.axesB[1], p.axesB[2]
	cos := p.axisA.Dot(x)
	// Swings are twice the tangent of half the angle, which grows all the way round.
	spread := 1 / max(1+cos, 0.05)
	switch what {
	case dynamics.Twist:
		return p.twist, p.axisA.Add(x).Scale(spread)
	case dynamics.SwingY:
		return p.swing(z.Neg(), spread)
	case dynamics.SwingZ:
		return p.swing(y, spread)
	case dynamics.SpinX, dynamics.SpinY, dynamics.SpinZ:
		return 0, worldAxes[what-dynamics.SpinX]
	}
	axis := x.Cross(p.axisA)
	sin := axis.Len()
	if sin < 1e-6 {
		return 0, y
	}
	return geom.Atan2(sin, cos), axis.Scale(1 / sin)
}

// swing measures how far a's axis leans towards one of b's others.
func (p *jointPose) swing(towards geom.Vec3, spread float32) (float32, geom.Vec3) {
	lean := p.axisA.Dot(towards) * spread
	return 2 * lean, p.axisA.Cross(towards.AddScaled(p.axesB[0], -lean)).Scale(2 * spread)
}

func (r *jointRow) solve(v *solver, pass dynamics.Pass) {
	a, b := &v.motions[r.a], &v.motions[r.b]
	if pass == dynamics.Relax {
		r.linearize(a, b)
	}
	var x [dynamics.MaxAxes]float32
	jacobians := r.jacobians[:len(r.Axes)]
	if pass != dynamics.Warm {
		relative := a.velocity.Sub(b.velocity)
		for i := range jacobians {
			j := &jacobians[i]
			x[i] = relative.Dot(j.linear) + a.spin.Dot(j.momentA) - b.spin.Dot(j.momentB)
		}
	}
	if pass == dynamics.Push {
		r.anticipate(a, b, v.shared[pass].Lead, &x)
	}
	r.Solve(pass, &v.shared[pass], &x)
	var impulse, momentA, momentB geom.Vec3
	for i := range jacobians {
		j := &jacobians[i]
		impulse = impulse.AddScaled(j.linear, x[i])
		momentA = momentA.AddScaled(j.momentA, x[i])
		momentB = momentB.AddScaled(j.momentB, x[i])
	}
	r.masses.push(a, b, impulse)
	r.masses.twist(a, b, momentA, momentB)
}

// anticipate adds to the speeds what the curve of the coming move will.
func (r *jointRow) anticipate(a, b *motion, lead float32, speeds *[dynamics.MaxAxes]float32) {
	roundA, roundB := a.spin.Cross(r.now.armA), b.spin.Cross(r.now.armB)
	swerve := a.spin.Cross(roundA).Sub(b.spin.Cross(roundB)).Scale(lead)
	for i := range r.Axes {
		measure, along := r.Axes[i].Measure, r.jacobians[i].linear
		if measure <= dynamics.PinZ || measure == dynamics.Length {
			speeds[i] += swerve.Dot(along)
		}
		if measure == dynamics.Length {
			across := a.velocity.Add(roundA).Sub(b.velocity.Add(roundB)).Cross(along)
			speeds[i] += dynamics.Veer(across.LenSq(), r.Positions[i], lead)
		}
	}
}

func (r *jointRow) store(v *solver, row dynamics.Row) {
	j := &v.space.Joints[row.Source]
	j.Solved, j.State.Angle = true, r.now.twist
	j.Position = r.now.measure(j.Kind.Reports(), &jacobian{})
	j.Force, j.Torque = r.Store(v.shared[0].H, j.State.Axes[:])
}
