// Package physics is 2D rigid bodies, joints, characters, triggers and casts.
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
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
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
	// Broke has an event for each joint that breaks.
	Broke game.Events[Broke]

	memory world.Resource[memory]
	drawn  *world.Query1[Joint]

	// None of what follows is state.
	mirror          mirror
	joints          joints
	events, touches rigid.Index[Contact]
	tick            *game.Tick // nil until the first step
}

// Use adds physics to a game.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Settings: game.Resource[Settings](g),
			Overlay:  game.LocalResource[Overlay](g),
			Contacts: game.Event[Contact](g),
			Broke:    game.Event[Broke](g),
			memory:   game.Resource[memory](g),
			drawn:    game.Query1[Joint](g, game.OnlyShared(), game.ReadOnly()),
		}
		m.mirror.init(g)
		m.joints.query = game.Query1[Joint](g, game.OnlyShared())
		m.events.Fill, m.touches.Fill = m.indexEvents, m.indexTouches
		*scenery.Of[scenery.Flat](g) = scenery.Flat{Objects: m.appendScenery, Shapes: m.visitScenery}
		g.System("og.physics", m.step, game.Last())
		g.Late("og.physics.overlay", m.draw, game.Last())
		return m
	})
}
