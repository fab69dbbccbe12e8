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
