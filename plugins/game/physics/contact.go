package physics

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Contact is the event of two entities starting or ceasing to touch. An entity
// that is despawned ceases to, so in that event it is no longer alive.
type Contact struct {
	Entity, Other game.Entity
	Point         geom.Vec2
	Normal        geom.Vec2 // out of Other, towards Entity
	Speed         float32   // at which they were closing
	Impulse       float32   // with which they pushed each other in that step
	Began         bool      // else it ended
	Trigger       bool      // they overlap, since one is a trigger
}

// For returns c as e sees it, with e as its Entity, if e is one of the two.
func (c Contact) For(e game.Entity) (Contact, bool) {
	if c.Other == e {
		c.Entity, c.Other, c.Normal = c.Other, c.Entity, c.Normal.Neg()
	}
	return c, c.Entity == e
}

func contactOf(c *space.Contact) Contact {
	return Contact{
		Entity: c.A, Other: c.B,
		Point: c.Manifold.Point(), Normal: c.Manifold.Normal,
		Speed: c.Speed, Impulse: c.Impulse, Trigger: c.Trigger,
	}
}

// Began yields what has started to touch e since the running system last ran, each as e sees it.
func (m *Module) Began(e game.Entity) iter.Seq[Contact] {
	return m.events.Of(m.tick, e, func(c Contact) bool { return c.Began })
}

// Ended yields what has ceased to touch e since the running system last ran, each as e sees it.
func (m *Module) Ended(e game.Entity) iter.Seq[Contact] {
	return m.events.Of(m.tick, e, func(c Contact) bool { return !c.Began })
}

// Touching yields what touched or overlapped e at the last step, each as e sees
// it. A Tilemap comes once for each tile, and a compound body for each part.
func (m *Module) Touching(t *game.Tick, e game.Entity) iter.Seq[Contact] {
	return m.touches.Of(t, e, func(Contact) bool { return true })
}

func (m *Module) indexEvents(*game.Tick) {
	for c := range m.Contacts.All() {
		m.events.Add(c, c.Entity, c.Other)
	}
}

func (m *Module) indexTouches(t *game.Tick) {
	for c := range m.memory.Read().Touching(t) {
		m.touches.Add(contactOf(c), c.A, c.B)
	}
}
