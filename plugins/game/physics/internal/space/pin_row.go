package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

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
