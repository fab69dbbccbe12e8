package main

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/asset"
	videofile "github.com/ogkernel/ogkernel/plugins/asset/video"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func init() { kinds = append(kinds, videoKind) }

// videoKind is for files that have no sidecar, so it measures them, and keeps the
// time itself. A game would use the module game/video, as examples/video does.
func videoKind(g *game.Game) kind {
	videos := game.Query1[scene.Video](g)
	g.System("video", func(t *game.Tick) {
		for _, v := range videos.All() {
			if !v.Paused {
				v.Time += float64(t.Dt * v.Speed)
			}
			if info, err := videofile.Measure.Get(t.Assets(), asset.ID(v.File)); err == nil {
				v.Time = math.Mod(v.Time, info.Seconds())
			}
		}
	})
	return kind{
		name:       "video",
		extensions: videofile.Extensions(),
		open: func(t *game.Tick, path string) error {
			t.Barrier() // the framing depends on ffprobe
			info, err := videofile.Measure.Load(t.Assets(), path)
			t.Warn(err)
			size := game.V2(640, 360) // of the placeholder
			if err == nil {
				size = game.V2(float32(info.Width), float32(info.Height))
			}
			film := scene.Video{File: game.Asset[videofile.File](t, path), Loop: true}
			screen := game.Sprite{Image: asset.Image(film.File), Size: size}
			t.Spawn(t.Named("video"), game.At(0, 0), film, screen, Shown{})
			frameFlat(t, geom.RectAround(game.Vec2{}, size), game.Color{})
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			info, err := videofile.Measure.Load(t.Assets(), path)
			if _, v := videos.First(); v != nil && err == nil {
				facts["width"] = info.Width
				facts["height"] = info.Height
				facts["rate"] = info.FPS()
				facts["frames"] = info.Frames
				facts["frame"] = info.FrameAt(v.Time, v.Loop)
			}
		},
	}
}
