// Jukebox plays what a script tells it to.
package main

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Cue is the tick in whose step a generated tone starts.
type Cue struct{ Tick uint64 }

func main() {
	game.Main(func(g *game.Game) {
		snd := audio.Use(g)
		cue := game.Resource[Cue](g)
		g.Command("play:<path>", "Play a file.", func(t *game.Tick, args *game.Args) error {
			snd.Play(t, game.Asset[audio.Sound](t, args.String(0)), audio.Options{})
			return nil
		})
		g.Command("music:<path>", "Loop a file, and count beats.", func(t *game.Tick, args *game.Args) error {
			snd.Music(t, game.Asset[audio.Sound](t, args.String(0)), 0)
			snd.StartTransport(t, 120, 4)
			return nil
		})
		g.Command("tone:<tick>", "Play a second of 440 Hz at half of full scale, from its crest.",
			func(_ *game.Tick, args *game.Args) error {
				cue.Get().Tick = uint64(args.Int(0, 1, 1000))
				return nil
			})
		g.Online()
		hit := g.Button("hit", game.Keys(input.Space))
		g.System("hit", func(t *game.Tick) {
			for player := range t.Players() {
				if hit.Of(player).Pressed(t) {
					snd.Play(t, game.Asset[audio.Sound](t, "hit.wav"), audio.Options{})
				}
			}
		})
		g.System("tone", func(t *game.Tick) {
			if t.Tick() > 0 && t.Tick() == cue.Read().Tick {
				samples := make([]float32, 22050)
				for i := range samples {
					samples[i] = float32(0.5 * math.Cos(2*math.Pi*440*float64(i)/22050))
				}
				snd.Play(t, snd.Generate(t, 22050, 1, samples), audio.Options{})
			}
		})
	})
}
