package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (m *Module) step(t *game.Tick) {
	m.tick = t
	if t.Dt == 0 {
		return
	}
	s, memory := &m.mirror.space, &m.memory.Get().Memory
	m.Refresh(t)
	m.mirror.stopRejected()
	m.joints.gather(t, &m.mirror)
	s.Dt, s.Substeps, s.Lanes = t.Dt, max(int(m.Settings.Read().Substeps), 1), rigid.Lanes(t)
	s.Step(t, memory)
	m.mirror.seatWalkers()
	s.Walk()
	m.mirror.storeBodies()
	m.mirror.storeWalkers()
	m.mirror.carry(t)
	s.Sense(t, memory)

	m.joints.store(t, s, m.Broke)
	for i := range s.Events {
		event := contactOf(&s.Events[i].Contact)
		event.Began = s.Events[i].Began
		m.Contacts.Send(t, event)
	}
}

// stopRejected stops what was left out, which mends it if its motion was the cause.
func (m *mirror) stopRejected() {
	for _, e := range m.rejected {
		if body := m.bodies.Get(e); body != nil {
			body.Velocity, body.Spin = geom.Vec2{}, 0
			body.clearInputs()
		}
		if c := m.characters.Get(e); c != nil {
			c.Velocity = geom.Vec2{}
		}
	}
}

func (m *mirror) storeBodies() {
	for _, slot := range m.space.Movers {
		if e, from := m.space.Objects[slot].Entity, &m.sources[slot]; from.hasBody {
			*m.transforms.Get(e), *m.bodies.Get(e) = from.at, from.body
		}
	}
}

// carry brings the colliders that ride on bodies and characters to where those have gone.
func (m *mirror) carry(t *game.Tick) {
	s := &m.space
	for _, slot := range s.Movers {
		from, b := &m.sources[slot], &s.Bodies[slot]
		if from.carrier == 0 || from.hasBody {
			continue
		}
		before := b.Center
		from.above = t.Placement(t.Parent(s.Objects[slot].Entity)).Affine()
		m.settle(slot)
		b.Shift = b.Center.Sub(before)
	}
	s.Refit(s.Movers)
}

// steepest is the greatest MaxSlope, in degrees: crossing ground any nearer to upright would take an endless climb.
const steepest = 85

func (c *Character) sound() bool {
	return dynamics.Bounded(c.Velocity.X, c.Velocity.Y, c.GravityScale, c.MaxSlope, c.StepHeight, c.Push)
}

// seatWalkers adds a walker for each character.
func (m *mirror) seatWalkers() {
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
