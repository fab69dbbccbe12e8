package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
)

// ForceAt pushes a dynamic body over the next step, at a point of the world.
func (m *Module) ForceAt(t *game.Tick, e game.Entity, force, point game.Vec3) {
	if body, b := m.dynamic(t, e); body != nil {
		body.press(b, force, point)
	}
}

func (body *Body) press(b *space.Body, force, point game.Vec3) {
	body.Force = body.Force.Add(force)
	body.Torque = body.Torque.Add(point.Sub(b.Center).Cross(force))
}

// ImpulseAt strikes a dynamic body at a point of the world, which changes its velocity and spin at once.
func (m *Module) ImpulseAt(t *game.Tick, e game.Entity, impulse, point game.Vec3) {
	if body, b := m.dynamic(t, e); body != nil {
		body.Velocity = body.Velocity.AddScaled(impulse, b.InvMass)
		body.Spin = body.Spin.Add(b.InvInertia.Times(point.Sub(b.Center).Cross(impulse)))
	}
}

// VelocityAt is that of a point of the world, if it moved with an entity's body as the casts see that.
func (m *Module) VelocityAt(t *game.Tick, e game.Entity, point game.Vec3) game.Vec3 {
	s := m.current(t)
	if slot := s.Slot(e, asCollider); slot != dynamics.None {
		return s.Bodies[slot].VelocityAt(point)
	}
	return game.Vec3{}
}

// Mass is that of a dynamic body, whether it was set or follows from its colliders. Anything else has 0.
func (m *Module) Mass(t *game.Tick, e game.Entity) float32 {
	s := m.current(t)
	if slot := s.DynamicSlot(e); slot != dynamics.None {
		return 1 / s.Bodies[slot].InvMass
	}
	return 0
}

// dynamic returns an entity's body, as a component and as the space has it, or nil unless it is dynamic.
func (m *Module) dynamic(t *game.Tick, e game.Entity) (*Body, *space.Body) {
	s := m.current(t)
	if s.Slot(e, asCollider) == dynamics.None && m.mirror.bodies.Has(e) && !e.Local() {
		m.Refresh(t) // the running system has spawned it
	}
	slot := s.DynamicSlot(e)
	if slot == dynamics.None {
		return nil, nil
	}
	return m.mirror.bodies.Get(e), &s.Bodies[slot]
}
