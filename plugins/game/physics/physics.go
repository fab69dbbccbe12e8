// Package physics is 2D rigid bodies, characters, triggers and casts.
//
//	phys := physics.Use(g)
//	t.Spawn(game.At(0, 0), physics.Box(20, 1))                     // the ground
//	t.Spawn(game.At(0, 5), physics.Circle(0.5), physics.Body{})    // a ball
//	t.Spawn(game.At(3, 1), physics.Box(1, 2), physics.Character{}) // a hero
//
// It steps after the game's own step systems, on shared entities, and on the
// solid tiles of every Tilemap. All that it remembers is in the world.
// docs/physics.md is the manual.
package physics

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/contact"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Module is a game's physics.
type Module struct {
	// Settings holds gravity and the world's scale.
	Settings world.Resource[Settings]
	// Overlay switches the debug drawing on.
	Overlay world.Resource[Overlay]
	// Contacts has an event for each pair that starts or ceases to touch.
	Contacts game.Events[Contact]

	memory     world.Resource[memory]
	transforms world.Component[game.Transform]
	colliders  world.Component[Collider]
	bodies     world.Component[Body]
	characters world.Component[Character]
	shapes     *world.Query2[game.Transform, Collider]
	maps       *world.Query1[scene.Tilemap]

	// None of this is state: gather makes it anew from the world.
	space    space.Space
	terrains []*terrain
	indexed  uint64 // the Serial of the system that it was made for
	found    []uint64
}

// Use adds physics to a game.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Settings:   game.Resource[Settings](g),
			Overlay:    game.LocalResource[Overlay](g),
			Contacts:   game.Event[Contact](g),
			memory:     game.Resource[memory](g),
			transforms: game.Component[game.Transform](g),
			colliders:  game.Component[Collider](g),
			bodies:     game.Component[Body](g),
			characters: game.Component[Character](g),
			shapes:     game.Query2[game.Transform, Collider](g, game.ReadOnly(), game.OnlyShared()),
			maps:       game.Query1[scene.Tilemap](g, game.ReadOnly(), game.OnlyShared()),
		}
		g.System("og.physics", m.step, game.Last())
		g.Late("og.physics.overlay", m.draw, game.Last())
		return m
	})
}

func (m *Module) step(t *game.Tick) {
	if t.Dt == 0 {
		return
	}
	s := &m.space
	m.gather(t, t.Dt)
	m.seatWalkers()
	kept := m.memory.Get()
	s.Step(t.Dt, kept.Contacts.Items(t), kept.Overlaps.Items(t))
	kept.Contacts.Set(t, s.Contacts...)
	kept.Overlaps.Set(t, s.Overlaps...)
	m.scatter(t)
	for i := range s.Events {
		event := contactOf(&s.Events[i].Contact)
		event.Began, event.Speed = s.Events[i].Began, s.Events[i].Speed
		m.Contacts.Send(t, event)
	}
}

// Began yields what has started to touch e since the running system last ran, each as e sees it.
func (m *Module) Began(e game.Entity) iter.Seq[Contact] {
	return contact.Of(m.Contacts, e, func(c Contact) bool { return c.Began })
}

// Ended yields what has ceased to touch e since the running system last ran, each as e sees it.
func (m *Module) Ended(e game.Entity) iter.Seq[Contact] {
	return contact.Of(m.Contacts, e, func(c Contact) bool { return !c.Began })
}

// Touching yields what touched or overlapped e at the last step, each as e sees
// it. A Tilemap comes once for each tile.
func (m *Module) Touching(t *game.Tick, e game.Entity) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		kept := m.memory.Read()
		for _, list := range [...][]space.Contact{kept.Contacts.Items(t), kept.Overlaps.Items(t)} {
			for i := range list {
				if c, ok := contactOf(&list[i]).For(e); ok && list[i].Touching && !yield(c) {
					return
				}
			}
		}
	}
}
