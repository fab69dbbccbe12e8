package physics

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// limit bounds the numbers that enter a step, so that their products are finite.
// One NaN in the solver would spread through the floor to all that stands on it.
const limit = 1e12

func bounded(numbers ...float32) bool {
	for _, n := range numbers {
		if !(geom.Abs(n) <= limit) {
			return false
		}
	}
	return true
}

// sound reports whether a step can compute with b.
func sound(b *space.Body) bool {
	return bounded(b.Center.X, b.Center.Y, b.Inner, b.Bounce, b.Velocity.X, b.Velocity.Y, b.Spin) && b.Radius >= 0 &&
		(b.Kind != space.Dynamic || min(b.Damping, b.SpinDamping) >= 0 &&
			bounded(b.InvMass, 1/geom.Sqrt(b.InvMass), b.Acceleration.X, b.Acceleration.Y, b.SpinAcceleration))
}

func (c *Character) sound() bool {
	return bounded(c.Velocity.X, c.Velocity.Y, c.GravityScale, c.MaxSlope, c.StepHeight, c.Push)
}

// refuse reports an entity that is not sound. A step also stops it, which mends it if its motion was the cause.
func (m *Module) refuse(t *game.Tick, e game.Entity, stepping bool) {
	t.Warn(fault.New("physics-bad-number", "the place, shape, mass or motion of %s is not a number, negative or past %g, so physics stops it and passes it over", t.ID(e), limit).
		Fix("look for a division by zero where the game sets them"))
	if !stepping {
		return
	}
	if body := m.bodies.Get(e); body != nil {
		body.Velocity, body.Spin = geom.Vec2{}, 0
		body.clearInputs()
	}
	if c := m.characters.Get(e); c != nil {
		c.Velocity = geom.Vec2{}
	}
}
