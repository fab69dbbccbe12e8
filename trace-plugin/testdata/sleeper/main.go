// Sleeper spends time in known places, and crashes when told to.
package main

import (
	"time"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
)

// Doom makes the next step panic.
type Doom struct{ Now bool }

func main() {
	game.Main(func(g *game.Game) {
		g.Online()
		snd := audio.Use(g)
		doom := game.Resource[Doom](g)
		steer := g.Axis("steer", game.Arrows())
		balls := game.Query1[game.Transform](g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, 0), game.Circle(20, game.Hex(0xffc857)))
			snd.Music(t, snd.Generate(t, 8000, 1, []float32{0.1, -0.1}), 0)
		})
		g.System("sleep", func(*game.Tick) { time.Sleep(5 * time.Millisecond) }, game.Every(30))
		g.System("steer", func(t *game.Tick) {
			defer t.Span("my own span").End()
			for player := range t.Players() {
				_, at := balls.First()
				at.Position.X += steer.Of(player).Value(t)
			}
			if doom.Read().Now {
				panic("doom")
			}
		})
	})
}
