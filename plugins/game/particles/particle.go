package particles

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/effectfile"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// motion is what a particle needs beyond what is drawn.
type motion struct {
	Velocity               geom.Vec3
	Age, Life, Scale, Spin float32
}

// newParticle draws a particle's start from an effect's ranges, for an emitter at a place.
func newParticle(fx *effectfile.Effect, r *game.Random, place *geom.Mat4) (drawn.Particle, motion) {
	offset := geom.V3(r.Float()-0.5, r.Float()-0.5, r.Float()-0.5).Mul(fx.Area)
	axis := cmp.Or(fx.Direction.Normalize(), geom.V3(0, 1, 0))
	halfSpread := geom.Radians(min(fx.Spread, 360)) / 2
	var heading geom.Vec3
	if fx.Cone {
		offset = offset.AddScaled(onCap(r, -1), fx.Radius*geom.Pow(r.Float(), 1.0/3))
		heading = geom.QuatBetween(geom.V3(0, 0, 1), axis).Rotate(onCap(r, geom.Cos(halfSpread)))
	} else {
		offset = offset.AddScaled(r.Direction().Vec3(0), fx.Radius*geom.Sqrt(r.Float()))
		heading = geom.QuatZ(r.Range(-halfSpread, halfSpread)).Rotate(axis)
	}
	p := drawn.Particle{Position: place.Point(offset), Angle: geom.Radians(within(r, fx.Angle))}
	return p, motion{
		Velocity: place.Vector(heading).Scale(within(r, fx.Speed)),
		Life:     within(r, fx.Life),
		Scale:    within(r, fx.Scale),
		Spin:     geom.Radians(within(r, fx.Spin)),
	}
}

func within(r *game.Random, bounds effectfile.Range) float32 { return r.Range(bounds[0], bounds[1]) }

// onCap is a point spread evenly over the part of the unit sphere above a height.
func onCap(r *game.Random, lowest float32) geom.Vec3 {
	z := r.Range(lowest, 1)
	return r.Direction().Scale(geom.Sqrt(max(0, 1-z*z))).Vec3(z)
}

// move ages a particle by dt seconds, and reports whether it still lives.
func move(fx *effectfile.Effect, p *drawn.Particle, m *motion, dt float32) bool {
	before := m.Velocity
	m.Velocity = before.AddScaled(fx.Gravity, dt).Scale(1 / (1 + fx.Drag*dt))
	p.Moved = before.Add(m.Velocity).Scale(dt / 2)
	p.Position = p.Position.Add(p.Moved)
	p.Angle += m.Spin * dt
	if fx.Align {
		p.Angle = m.Velocity.XY().Angle()
	}
	m.Age += dt
	share := min(m.Age/m.Life, 1)
	p.Size = m.Scale * fx.SizeAt(share)
	p.Color = fx.ColorAt(share)
	return m.Age < m.Life-tolerance
}
