package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// steepest is the greatest MaxSlope, in degrees: crossing ground any nearer to upright would take an endless climb.
const steepest = 85

func (c *Character) valid() bool {
	return dynamics.Bounded(c.Velocity.X, c.Velocity.Y, c.GravityScale, c.MaxSlope, c.StepHeight, c.Push)
}

// addWalkers adds a walker for each character.
func (m *mirror) addWalkers() {
	s := &m.space
	s.Walkers = s.Walkers[:0]
	for _, slot := range s.Characters {
		c := m.characters.Read(s.Objects[slot].Entity)
		w := space.Walker{
			Body:     slot,
			Velocity: c.Velocity,
			FloorY:   geom.Cos(geom.Radians(min(geom.Abs(c.MaxSlope), steepest))),
			Step:     c.StepHeight,
			Push:     c.Push,
			Drop:     c.Drop,
			Floating: c.Floating,
			Normal:   c.GroundNormal,
		}
		if !c.Floating {
			w.Gravity, w.MaxFall = m.settings.Gravity.Scale(c.GravityScale*s.Meter), c.MaxFall
		}
		if c.Grounded && !c.Floating && c.GroundNormal.Y > 0 {
			w.Ground = c.Ground
		}
		s.Walkers = append(s.Walkers, w)
	}
}

func (m *mirror) storeWalkers() {
	s := &m.space
	for i := range s.Walkers {
		w := &s.Walkers[i]
		e, from := s.Objects[w.Body].Entity, &m.sources[w.Body]
		c := m.characters.Get(e)
		c.Velocity, c.Drop = w.Velocity, false
		c.WallSide, c.OnCeiling, c.Squeezed = w.Wall, w.Ceiling, w.Squeezed
		c.Grounded, c.Ground, c.GroundNormal = w.Ground != 0, w.Ground, w.Normal
		if shift := s.Bodies[w.Body].Shift; shift != (geom.Vec2{}) {
			from.move(geom.Vec2{}, shift, 0)
			*m.transforms.Get(e) = from.at
		}
	}
	for _, shove := range s.Shoves {
		body := m.bodies.Get(shove.Entity)
		body.Velocity, body.rest = body.Velocity.Add(shove.By), 0
	}
}
