package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	steepest = 85   // the greatest MaxSlope, in degrees: crossing ground any nearer to upright would take an endless climb
	maxSpeed = 1e12 // past which positions soon cease to be finite
)

func (c *Character) walker(e game.Entity) solid.Walker {
	return solid.Walker{
		Radius: float64(c.Radius), Height: float64(c.Height), Step: float64(c.StepHeight),
		Slope:  float64(geom.Cos(geom.Radians(min(geom.Abs(c.MaxSlope), steepest)))),
		Filter: solid.Filter{Layers: uint32(^c.Ignores), Ignore: uint64(e)},
	}
}

// walk moves the characters one after another, so that each meets the others
// where they are.
func (m *Module) walk(t *game.Tick) {
	gravity := m.Settings.Read().Gravity
	for e, row := range m.characters.Rows() {
		at, c := row.Get()
		motion := c.fall(gravity, t.Dt)
		if !(c.Velocity.Len() <= maxSpeed) {
			t.Warn(fault.New("physics-bad-number", "the velocity of %s is not a number or past %g, so physics stops it", t.ID(e), maxSpeed).
				Fix("look for a division by zero where the game sets it"))
			c.Velocity, motion = game.Vec3{}, game.Vec3{}
		}
		c.Grounded = c.Grounded && c.teleports == at.Teleports
		walker, from := c.walker(e), at.Position
		if c.Grounded && t.Alive(c.Ground) {
			from = from.Add(t.Placement(c.Ground).Point(c.footing).Sub(c.stood))
		}
		stride := walker.Move(&m.scene, solid.Widen(from), solid.Widen(motion), c.Grounded)

		at.Position = stride.Feet.Narrow()
		c.note(t, at, stride)
		m.scene.Set(m.slot(e, asCharacter), characterBody(e, at, c))
	}
}

// fall lets gravity act for dt seconds, and returns the motion meanwhile. That is by the mean of the two
// speeds, so that a jump is as high at any tick rate.
func (c *Character) fall(gravity game.Vec3, dt float32) game.Vec3 {
	before := c.Velocity
	if !c.Floating {
		if c.Velocity = before.AddScaled(gravity, c.GravityScale*dt); c.MaxFall > 0 {
			c.Velocity.Y = max(c.Velocity.Y, -c.MaxFall)
		}
	}
	return before.Add(c.Velocity).Scale(dt / 2)
}

// note records what a move found.
func (c *Character) note(t *game.Tick, at *game.Transform, stride solid.Stride) {
	c.Ground, c.GroundNormal = game.Entity(stride.Ground.ID), stride.Ground.Normal.Narrow()
	c.Wall, c.WallNormal = game.Entity(stride.Wall.ID), stride.Wall.Normal.Narrow()
	c.Grounded, c.OnCeiling, c.teleports = c.Ground != 0, stride.Ceiling, at.Teleports
	if c.Grounded || c.OnCeiling {
		c.Velocity.Y = 0
	}
	if c.footing, c.stood = (game.Vec3{}), (game.Vec3{}); c.Grounded {
		// stood is the round trip, not the position, so that still ground carries it exactly nowhere.
		place := t.Placement(c.Ground)
		c.footing = place.Inverse().Point(at.Position)
		c.stood = place.Point(c.footing)
	}
}
