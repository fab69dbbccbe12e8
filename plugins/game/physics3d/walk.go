package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	steepest    = 85 // the greatest MaxSlope, in degrees: crossing ground nearer to upright would take an endless climb
	escapeSpeed = 6  // at which a character is squeezed out sideways, in metres a second
)

func (c *Character) walker(e game.Entity, dt float32) solid.Walker {
	return solid.Walker{
		Radius: float64(c.Radius), Height: float64(c.Height), Step: float64(c.StepHeight),
		Slope:    float64(geom.Cos(geom.Radians(min(geom.Abs(c.MaxSlope), steepest)))),
		Filter:   solid.Filter{Layers: uint32(^c.Ignores), As: uint32(c.Layers), Ignore: uint64(e)},
		Squeezed: c.Squeezed, Escape: float64(escapeSpeed * dt),
	}
}

func (m *mirror) mirrorCharacter(t *game.Tick, e game.Entity, at *game.Transform, c *Character) {
	if !t.Alive(e) {
		return
	}
	slot, _ := m.slot(e, asCharacter)
	m.shapeCharacter(slot, at, c)
	traits := dynamics.Traits{
		Kind: dynamics.Character, Filter: dynamics.Filter{Layers: uint32(c.Layers), Ignores: uint32(c.Ignores)},
	}
	if c.Grounded {
		traits.Ground = c.Ground
	}
	d := digest(dynamics.Digest(e), at.Position).Floats(c.Radius, c.Height)
	m.space.Objects[slot].Stamp = d.Word(uint64(c.Layers)<<32 | uint64(c.Ignores)).Stamp()
	m.define(t, slot, traits)
}

func (m *mirror) shapeCharacter(slot int32, at *game.Transform, c *Character) {
	walker := solid.Walker{Radius: float64(c.Radius), Height: float64(c.Height)}
	piece := solid.Piece{Convex: walker.Shape(solid.Widen(at.Position)), Surface: dynamics.Surface{Friction: 0.1}}
	m.space.Reset(slot).Add(piece, 1)
	m.space.Complete(slot)
}

// walk moves the characters one after another, so that each meets the others where they are.
func (m *mirror) walk(t *game.Tick) {
	s := &m.space
	for e, row := range m.walking.Rows() {
		at, c := row.Get()
		start := at.Position
		motion := c.fall(m.settings.Gravity, t.Dt)
		if !bounded(c.Velocity) {
			t.Warn(rigid.BadNumber(t.ID(e)))
			c.Velocity, motion = game.Vec3{}, game.Vec3{}
		}
		c.Grounded = c.Grounded && c.teleports == at.Teleports
		walker, feet := c.walker(e, t.Dt), solid.Widen(start)
		if c.Grounded && t.Alive(c.Ground) {
			ride := t.Placement(c.Ground).Point(c.footing).Sub(c.stood)
			feet = walker.Carry(&s.Solids, feet, solid.Widen(ride), uint64(c.Ground))
		}
		stride := walker.Move(&s.Solids, feet, solid.Widen(motion), c.Grounded)

		at.Position = stride.Feet.Narrow()
		c.note(t, at, stride)
		m.shove(t, c, stride.Wall)
		m.bearDown(c, stride.Ground)
		if slot := s.Slot(e, asCharacter); slot != dynamics.None && bounded(at.Position) {
			m.shapeCharacter(slot, at, c)
			s.Bodies[slot].Shift = at.Position.Sub(start)
			s.Move(slot, s.Bodies[slot].Bounds())
			s.Refit([]int32{slot})
		}
	}
}

// shove speeds the point of a dynamic body that a character has walked into up towards the character's own speed.
func (m *mirror) shove(t *game.Tick, c *Character, wall solid.Hit) {
	slot := m.space.DynamicSlot(game.Entity(wall.ID))
	if slot == dynamics.None || !(c.Push > 0) {
		return
	}
	b, point := &m.space.Bodies[slot], wall.Point.Narrow()
	into := game.V3(-c.WallNormal.X, 0, -c.WallNormal.Z).Normalize()
	if closing := c.Velocity.Sub(b.VelocityAt(point)).Dot(into); closing > 0 {
		m.bodies.Get(c.Wall).press(b, into.Scale(min(closing/b.Give(point, into)/t.Dt, c.Push)), point)
	}
}

// bearDown puts a character's weight on the dynamic body that it stands on. The character does not resist being
// moved, so all of its weight would fling a light body.
func (m *mirror) bearDown(c *Character, ground solid.Hit) {
	const heaviest = 3 // times the body's own mass
	slot := m.space.DynamicSlot(c.Ground)
	if slot == dynamics.None || c.Floating || !(c.Mass > 0) {
		return
	}
	b := &m.space.Bodies[slot]
	weight := m.settings.Gravity.Scale(min(c.Mass, heaviest/b.InvMass))
	m.bodies.Get(c.Ground).press(b, weight, ground.Point.Narrow())
}

// fall lets gravity act for dt seconds, and returns the motion meanwhile. That is by the mean of the two
// speeds, so that a jump is as high at any tick rate.
func (c *Character) fall(gravity game.Vec3, dt float32) game.Vec3 {
	before := c.Velocity
	if !c.Floating {
		c.Velocity = before.AddScaled(gravity, c.GravityScale*dt)
		if c.MaxFall > 0 {
			c.Velocity.Y = max(c.Velocity.Y, -c.MaxFall)
		}
	}
	return before.Add(c.Velocity).Scale(dt / 2)
}

// note records what a move found.
func (c *Character) note(t *game.Tick, at *game.Transform, stride solid.Stride) {
	c.Ground, c.GroundNormal = game.Entity(stride.Ground.ID), stride.Ground.Normal.Narrow()
	c.Wall, c.WallNormal = game.Entity(stride.Wall.ID), stride.Wall.Normal.Narrow()
	c.Grounded, c.OnCeiling, c.Squeezed = c.Ground != 0, stride.Ceiling, stride.Squeezed
	if c.Grounded || c.OnCeiling {
		c.Velocity.Y = 0
	}
	c.footing, c.stood, c.teleports = game.Vec3{}, game.Vec3{}, at.Teleports
	if c.Grounded {
		// stood is the round trip, not the position, so that still ground carries it exactly nowhere.
		place := t.Placement(c.Ground)
		c.footing = place.Inverse().Point(at.Position)
		c.stood = place.Point(c.footing)
	}
}
