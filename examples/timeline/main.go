// Timeline plays the cutscene in assets/sunrise.toml. Space pauses and plays;
// the arrows scrub back and forth.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/timeline"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func main() {
	game.Main(func(g *game.Game) {
		timelines := timeline.Use(g)
		toggle := g.Button("toggle", game.Keys(input.Space))
		scrub := g.Axis("scrub", game.Arrows())

		g.System("controls", func(t *game.Tick) {
			show := t.Find("show")
			now := game.Read[timeline.Timeline](t, show)
			switch {
			case scrub.Value(t) != 0:
				timelines.Pause(t, show)
				timelines.Seek(t, show, now.Time+float64(3*scrub.Value(t)*t.Dt))
			case toggle.Pressed(t) && now.State == timeline.Playing:
				timelines.Pause(t, show)
			case toggle.Pressed(t):
				timelines.Play(t, show)
			}
			for cue := range timelines.Cues.All() {
				if cue.Name.Is("landed") && !t.Again() {
					t.Log().Info("the parcel has landed")
				}
			}
		})
	})
}
