package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (c *Character) walker(e game.Entity) solid.Walker {
	return solid.Walker{
		Radius: float64(c.Radius), Height: float64(c.Height), Step: float64(c.Step), Slope: float64(geom.Cos(geom.Radians(c.MaxSlope))),
		Filter: solid.Filter{Layers: uint32(^c.Ignores), Ignore: uint64(e)},
	}
}

// walk moves the characters one after another, so that each meets the others
// where they are.
func (s *Space) walk(t *game.Tick) {
	for e, row := range s.characters.Rows() {
		at, c := row.Get()
		rise := c.Velocity.Y * t.Dt
		if !c.Flying { // the mean of the two speeds, so that a jump is as high at any tick rate
			c.Velocity.Y -= c.Gravity * t.Dt
			rise = (rise + c.Velocity.Y*t.Dt) / 2
		}
		c.Grounded = c.Grounded && c.teleports == at.Teleports
		walker, from := c.walker(e), at.Position
		if c.Grounded && t.Alive(c.Ground) {
			from = from.Add(t.Placement(c.Ground).Point(c.footing).Sub(c.stood))
		}
		motion := geom.V3(c.Velocity.X*t.Dt, rise, c.Velocity.Z*t.Dt)
		stride := walker.Move(&s.scene, solid.Widen(from), solid.Widen(motion), c.Grounded)

		at.Position = stride.Feet.Narrow()
		c.note(t, at, stride)
		s.scene.Set(s.slot(e, asCharacter), characterBody(e, at, c))
	}
}

// note records what a move found.
func (c *Character) note(t *game.Tick, at *game.Transform, stride solid.Stride) {
	c.Ground, c.GroundNormal = game.Entity(stride.Ground.ID), stride.Ground.Normal.Narrow()
	c.Wall, c.WallNormal = game.Entity(stride.Wall.ID), stride.Wall.Normal.Narrow()
	c.Grounded, c.Ceiling, c.teleports = c.Ground != 0, stride.Ceiling, at.Teleports
	if c.Grounded || c.Ceiling {
		c.Velocity.Y = 0
	}
	if c.footing, c.stood = (game.Vec3{}), (game.Vec3{}); c.Grounded {
		// stood is the round trip, not the position, so that still ground carries it exactly nowhere.
		place := t.Placement(c.Ground)
		c.footing = place.Inverse().Point(at.Position)
		c.stood = place.Point(c.footing)
	}
}
