// Particles shows a fire, a fountain and fireworks. Click for more fireworks,
// and run with --watch to see the files in assets change as you edit them.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func main() {
	game.Main(func(g *game.Game) {
		fx := particles.Use(g)
		click := g.Button("click", game.Mouse(input.ButtonLeft))
		aim := g.Vector("aim", game.Aim())

		g.Start(func(t *game.Tick) {
			t.SpawnLocal(t.Named("fire"), game.At(-380, -250), particles.New(t, "fire.toml"))
			t.SpawnLocal(game.At(360, -270), particles.New(t, "fountain.toml"))
		})
		g.System("fireworks", func(t *game.Tick) {
			if click.Pressed(t) {
				fx.Burst(t, "firework.toml", aim.Vector(t).Vec3(0))
			} else if t.Tick()%50 == 0 {
				x := t.Rand().Range(-250, 250)
				y := t.Rand().Range(50, 200)
				fx.Burst(t, "firework.toml", game.V3(x, y, 0))
			}
		})
	})
}
