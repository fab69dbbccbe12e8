package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// scatter writes the results of a step into the world.
func (m *Module) scatter(t *game.Tick) {
	s := &m.space
	for i := range s.Bodies {
		b, e := &s.Bodies[i], game.Entity(s.Bodies[i].ID)
		switch {
		case b.Kind == space.Dynamic:
			body := m.bodies.Get(e)
			body.Velocity, body.Spin, body.rest, body.Asleep = b.Velocity, b.Spin, b.Rest, b.Asleep
			body.clearInputs()
			m.move(t, e, b.Center, b.Shift, b.Turn)
		case b.Kind == space.Kinematic && m.bodies.Has(e):
			body := m.bodies.Get(e)
			m.move(t, e, b.Center, body.Velocity.Scale(t.Dt), body.Spin*t.Dt)
			body.left = traceOf(t, e, m.transforms.Read(e))
		}
	}
	for i := range s.Walkers {
		w, b := &s.Walkers[i], &s.Bodies[s.Walkers[i].Body]
		c := m.characters.Get(game.Entity(b.ID))
		c.Velocity, c.WallSide, c.OnCeiling, c.Squeezed, c.Drop = w.Velocity, w.Wall, w.Ceiling, w.Squeezed, false
		c.Grounded, c.Ground, c.GroundNormal = w.Ground != 0, game.Entity(w.Ground), w.Normal
		m.move(t, game.Entity(b.ID), b.Center, b.Shift, 0)
	}
}

// clearInputs forgets what acts for one step only.
func (body *Body) clearInputs() {
	body.Force, body.Torque, body.Impulse, body.left = geom.Vec2{}, 0, geom.Vec2{}, trace{}
}

// move turns an entity about a point of the world and shifts it.
func (m *Module) move(t *game.Tick, e game.Entity, pivot, shift geom.Vec2, turn float32) {
	if shift == (geom.Vec2{}) && turn == 0 {
		return
	}
	at := m.transforms.Get(e)
	if turn != 0 {
		sin, cos := geom.Sincos(turn / 2)
		arm := traceOf(t, e, at).Position.Sub(pivot)
		shift = shift.Add(convex.Turn(arm, geom.V2(-2*sin*sin, 2*sin*cos)))
		at.Rotation = geom.Quat{Z: sin, W: cos}.Mul(at.Rotation).Normalize()
	}
	if parent := t.Parent(e); parent != 0 {
		shift = t.Placement(parent).Affine().Inverse().Vector(shift)
	}
	at.Move(shift)
}
