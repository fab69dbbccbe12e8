// Lanterns shows 2D lights and shadows in one scene, every kind of shape in another, and transitions between them.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/transition"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const walkingSpeed = 220 // pixels a second

// Sweep swings an entity from side to side.
type Sweep struct {
	Middle, Degrees float32
}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	physics.Use(g)
	transitions := transition.Use(g)
	walk := g.Vector("walk", game.Arrows())
	next := g.Button("next", game.Keys(input.Space))
	sweeping := game.Query2[game.Transform, Sweep](g)

	g.Start(func(t *game.Tick) { t.Window().Filter = scene.FilterLinear })

	g.System("change scene", func(t *game.Tick) {
		switch {
		case !next.Pressed(t):
		case t.Scene() == "crypt.toml":
			transitions.To(t, "shapes.toml", transition.Iris(1))
		default:
			transitions.To(t, "crypt.toml", transition.Shader("smoke.glsl", 1))
		}
	})

	g.System("walk", func(t *game.Tick) {
		game.Get[physics.Character](t, t.Find("player")).Velocity = walk.Vector(t).Scale(walkingSpeed)
	}, game.InScene("crypt.toml"))

	g.System("sweep", func(t *game.Tick) {
		for at, sweep := range sweeping.All() {
			at.SetAngle(geom.Radians(sweep.Middle + sweep.Degrees*geom.Sin(float32(t.Seconds()))))
		}
	})

	g.System("dissolve", func(t *game.Tick) {
		amount := 0.45 - 0.3*geom.Cos(float32(t.Seconds())/2)
		game.Get[scene.Shader](t, t.Find("ghost")).Set(t, "amount", geom.V4(amount, 0, 0, 0))
	}, game.InScene("shapes.toml"))
}
