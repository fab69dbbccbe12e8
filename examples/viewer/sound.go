package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func init() { kinds = append(kinds, soundKind) }

// Playback is the voice of the open sound.
type Playback struct {
	Sound audio.Sound
	Voice audio.Voice
}

// Playhead marks the bar that grows as the sound plays.
type Playhead struct{}

const barWidth, barHeight = 800, 12

func soundKind(g *game.Game) kind {
	snd := audio.Use(g)
	playback := game.Resource[Playback](g)
	bars := game.Query2[game.Transform, game.Shape](g, game.With[Playhead]())
	again := g.Button("play again", game.Keys(input.Space))
	play := func(t *game.Tick, s audio.Sound) {
		snd.Stop(t, playback.Read().Voice, 0)
		*playback.Get() = Playback{s, snd.Play(t, s, audio.Options{})}
	}

	g.System("playhead", func(t *game.Tick) {
		_, at, bar := bars.First()
		if bar == nil { // another kind of file is open
			play(t, 0)
			return
		}
		if again.Pressed(t) {
			play(t, playback.Read().Sound)
		}
		bar.Size.X = barWidth
		if p := playback.Read(); snd.Playing(t, p.Voice) {
			bar.Size.X *= float32(snd.Position(t, p.Voice) / snd.Info(t, p.Sound).Seconds())
		}
		at.Position.X = (bar.Size.X - barWidth) / 2
	})

	return kind{
		name:       "sound",
		extensions: []string{".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac"},
		open: func(t *game.Tick, path string) error {
			info, err := sound.Infos.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			play(t, game.Asset[audio.Sound](t, path))
			showSound(t, path, info)
			return nil
		},
		facts: func(t *game.Tick, _ string, facts map[string]any) {
			info := snd.Info(t, playback.Read().Sound)
			facts["rate"] = info.Rate
			facts["frames"] = info.Frames
			facts["channels"] = info.Channels
			facts["playing"] = snd.Playing(t, playback.Read().Voice)
		},
	}
}

func showSound(t *game.Tick, path string, info sound.Info) {
	dim := game.Hex(0x9aa7bd)
	details := fmt.Sprintf("%s, %d Hz, %d ch, %.3f s", info.Format, info.Rate, info.Channels, info.Seconds())
	t.Spawn(game.At(0, 100), game.Caption{Text: t.Text(path), Size: 40}, Shown{})
	t.Spawn(game.At(0, 50), game.Caption{Text: t.Text(details), Size: 24, Color: dim}, Shown{})
	t.Spawn(game.At(0, -70), game.Caption{Text: t.Text("Space plays it again"), Size: 20, Color: dim}, Shown{})
	track := game.Shape{Size: game.V2(barWidth, barHeight), Corner: barHeight / 2, Color: game.Hex(0x39465e)}
	played := game.Shape{Size: game.V2(0, barHeight), Corner: barHeight / 2, Color: game.Hex(0x4ee1c1), Layer: 1}
	t.Spawn(game.At(0, -10), track, Shown{})
	t.Spawn(game.At(0, -10), played, Playhead{}, Shown{})
	t.Spawn(game.At(0, 0), game.Camera{Height: 720}, Shown{})
}
