// Video plays a film on a sprite, over a bar of its progress. Space pauses and
// plays, and the arrows scrub back and forth.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/video"
	"github.com/ogkernel/ogkernel/plugins/input"
)

const width = 960

func main() {
	game.Main(func(g *game.Game) {
		videos := video.Use(g)
		toggle := g.Button("toggle", game.Keys(input.Space))
		scrub := g.Axis("scrub", game.Arrows())
		g.Start(func(t *game.Tick) {
			picture := game.Sprite{Image: t.Image("dive.mp4"), Size: game.V2(width, 540)}
			t.Spawn(t.Named("screen"), game.At(0, 30), video.New(t, "dive.mp4"), picture)
			t.Spawn(t.Named("bar"), game.At(0, -280), game.Box(0, 10, game.Hex(0x4ee1c1)))
		})
		g.System("controls", func(t *game.Tick) {
			screen, bar := t.Find("screen"), t.Find("bar")
			film := game.Read[video.Video](t, screen)
			switch {
			case scrub.Value(t) != 0:
				videos.Pause(t, screen)
				videos.Seek(t, screen, film.Time+float64(2*scrub.Value(t)*t.Dt))
			case toggle.Pressed(t) && film.Paused:
				videos.Play(t, screen)
			case toggle.Pressed(t):
				videos.Pause(t, screen)
			}
			if length := videos.Info(t, film.File).Seconds(); length > 0 {
				played := width * float32(film.Time/length)
				game.Get[game.Shape](t, bar).Size.X = played
				game.Get[game.Transform](t, bar).Position.X = (played - width) / 2
			}
		})
	})
}
