package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
)

func (m *Module) step(t *game.Tick) {
	m.tick = t
	if t.Dt == 0 {
		return
	}
	s, memory := &m.mirror.space, m.memory.Get()
	memory.upgrade(t)
	m.Refresh(t)
	m.mirror.stopRejected()
	m.joints.gather(t, &m.mirror)
	s.Dt, s.Substeps, s.Lanes = t.Dt, max(int(m.Settings.Read().Substeps), 1), rigid.Lanes(t)
	s.Step(t, &memory.Memory)
	m.mirror.storeBodies()
	m.mirror.walk(t)
	m.mirror.carry(t)
	s.Sense(t, &memory.Memory)

	m.joints.store(t, s, m.Broke)
	for i := range s.Events {
		event := contactOf(&s.Events[i].Contact)
		event.Began = s.Events[i].Began
		m.Contacts.Send(t, event)
	}
}

// stopRejected stops the bodies that were left out, which mends them if their motion was the cause.
func (m *mirror) stopRejected() {
	for _, e := range m.rejected {
		body := m.bodies.Get(e)
		body.Velocity, body.Spin = game.Vec3{}, game.Vec3{}
		body.clearInputs()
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
		if from.hasBody {
			continue
		}
		before := b.Center
		from.above = t.Placement(t.Parent(s.Objects[slot].Entity))
		if m.shape(t, slot, nil) {
			m.settle(slot)
			b.Shift = b.Center.Sub(before)
		}
	}
	s.Refit(s.Movers)
}
