// Package physics3d is rigid bodies, joints, characters, triggers and casts in 3D.
//
//	phys := physics3d.Use(g)
//	g.Start(func(t *game.Tick) {
//		t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(20, 1, 20))             // the ground
//		t.Spawn(game.At3(2, 5, 0), physics3d.Sphere(0.5), physics3d.Body{}) // a ball
//		t.Spawn(game.At3(0, 2, 0), physics3d.Character{})                   // a hero
//	})
//
// It works on shared entities, and keeps its state in the world, so it rolls back
// and replays with the game. Units are metres, and Y is up. docs/collision3d.md
// is the manual.
package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Module is a game's 3D physics.
type Module struct {
	// Settings holds gravity.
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
	found           []uint64
	tick            *game.Tick // nil until the first step
}

// Use adds the module to a game. After the game's own step systems, it moves the
// bodies and the characters, and then checks the triggers.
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
		*scenery.Of[scenery.Spatial](g) = scenery.Spatial{Objects: m.appendScenery, Surfaces: m.visitScenery}
		g.System("og.physics3d", m.step, game.Last())
		g.Late("og.physics3d.overlay", m.draw, game.Last())
		return m
	})
}
