package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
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
	m.mirror.addWalkers()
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
