// Flipbook plays each tag of an Aseprite export, and a coin cut from a plain
// grid, which counts its turns by an event.
package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
)

// Score is a resource.
type Score struct{ Turns int32 }

func main() {
	game.Main(func(g *game.Game) {
		books := flipbook.Use(g)
		score := game.Resource[Score](g)

		g.Start(func(t *game.Tick) {
			for i, tag := range []string{"idle", "run", "jump", "fall", "hurt", "cheer"} {
				x := 190*float32(i) - 475
				t.Spawn(game.At(x, 110), flipbook.New(t, "hero.json", tag))
				t.Spawn(game.At(x, 10), game.Caption{Text: t.Text(tag)})
			}
			t.Spawn(game.At(0, -120), flipbook.New(t, "coin.toml", "spin"))
			t.Spawn(t.Named("count"), game.At(0, -180), game.Caption{Text: t.Text("turns: 0")})
		})
		g.System("count", func(t *game.Tick) {
			for cue := range books.Cues.All() {
				if cue.Name.Is("turned") {
					score.Get().Turns++
					caption := game.Get[game.Caption](t, t.Find("count"))
					caption.Text = t.Text(fmt.Sprint("turns: ", score.Read().Turns))
				}
			}
		})
	})
}
