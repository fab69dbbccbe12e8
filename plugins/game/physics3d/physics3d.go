// Package physics3d is collision in 3D: colliders, triggers, ray and shape casts,
// and characters that walk up steps and slopes. Nothing here tumbles or bounces:
// colliders go where the game puts them.
//
//	phys := physics3d.Use(g)
//	g.Start(func(t *game.Tick) {
//		t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(20, 1, 20))
//		t.Spawn(game.At3(0, 2, 0), physics3d.Character{})
//	})
//
// It works on shared entities, and keeps its state in the world, so it rolls back
// and replays with the game. Units are metres, and Y is up. docs/collision3d.md
// is the manual.
package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Module is a game's 3D collision.
type Module struct {
	// Settings holds gravity.
	Settings world.Resource[Settings]
	// Contacts has an event for each thing that enters or leaves a trigger, in the order of the entities' handles.
	Contacts game.Events[Contact]

	colliders  *world.Query2[game.Transform, Collider]
	fields     *world.Query2[game.Transform, HeightField]
	terrains   *world.Query1[scene.Terrain]
	standing   *world.Query2[game.Transform, Character] // for reading
	characters *world.Query2[game.Transform, Character]
	touches    world.Resource[touches]

	// None of what follows is state: it mirrors the world.
	scene  solid.Scene
	mirror mirror
	found  []uint64
	events rigid.Index[Contact]
	now    []touch
}

// Use adds the module to a game. After the game's own step systems, it moves the
// characters and then checks the triggers.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Settings:   game.Resource[Settings](g),
			Contacts:   game.Event[Contact](g),
			colliders:  game.Query2[game.Transform, Collider](g, game.OnlyShared(), game.ReadOnly()),
			fields:     game.Query2[game.Transform, HeightField](g, game.OnlyShared(), game.ReadOnly()),
			terrains:   game.Query1[scene.Terrain](g, game.OnlyShared(), game.ReadOnly()),
			standing:   game.Query2[game.Transform, Character](g, game.OnlyShared(), game.ReadOnly()),
			characters: game.Query2[game.Transform, Character](g, game.OnlyShared()),
			touches:    game.Resource[touches](g),
		}
		m.events.Fill = func(*game.Tick) {
			for c := range m.Contacts.All() {
				m.events.Add(c, c.Entity, c.Other)
			}
		}
		g.System("og.physics3d", func(t *game.Tick) {
			if t.Dt == 0 {
				return
			}
			m.Refresh(t)
			m.walk(t)
			m.sense(t)
		}, game.Last())
		return m
	})
}
