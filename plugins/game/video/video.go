// Package video is the SDK's module for playing videos as pictures, in game time.
//
//	film := video.Use(g)
//	intro := film.Load("intro.mp4")
//	g.Start(func(t *game.Tick) {
//		t.Spawn(game.At(0, 0), video.Video{File: intro}, game.Sprite{Image: t.Image("intro.mp4")})
//	})
//
// The game knows only a video's time, and its length from a sidecar. The renderer does the decoding.
package video

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/asset/video"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Video is the component that plays a file. Setting its Paused pauses it, and setting its Time seeks.
type Video = scene.Video

// File is the id of a video file.
type File = video.File

// Info is a video's size and length.
type Info = video.Info

// Ended is the event of a video that does not loop reaching its end.
type Ended struct {
	_      struct{} `og:"name=og.VideoEnded"`
	Entity game.Entity
}

// Module plays a game's videos.
type Module struct {
	// Ended is sent once each time that a video runs out.
	Ended game.Events[Ended]

	game *game.Game
}

// Use returns the game's video module.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{game.Event[Ended](g), g}
		game.LoadWith[File](g, video.Infos)
		g.System("og.video", m.system(game.OnlyShared()), game.Last())
		g.Late("og.video.local", m.system(game.OnlyLocal()), game.Last())
		return m
	})
}

// Load returns the id of a file under the assets folder.
func (m *Module) Load(path string) File { return game.Asset[File](m.game, path) }

// Info returns what a video's sidecar says. Without one it warns and returns zero,
// and the video still shows, but never ends.
func (m *Module) Info(t *game.Tick, file File) Info { return game.Load(t, video.Infos, file) }

// Play lets an entity's video run: from the start, if it had ended.
func (m *Module) Play(t *game.Tick, e game.Entity) {
	if v := game.Get[Video](t, e); v != nil {
		if length := m.Info(t, v.File).Seconds(); length > 0 && v.Time >= length {
			v.Time = 0
		}
		v.Paused = false
	}
}

// Pause holds an entity's video at its frame.
func (m *Module) Pause(t *game.Tick, e game.Entity) {
	if v := game.Get[Video](t, e); v != nil {
		v.Paused = true
	}
}

// Seek puts an entity's video at a time, and leaves it playing or paused.
func (m *Module) Seek(t *game.Tick, e game.Entity, seconds float64) {
	if v := game.Get[Video](t, e); v != nil && !math.IsNaN(seconds) {
		v.Time = max(seconds, 0)
	}
}

func (m *Module) system(side game.Filter) func(*game.Tick) {
	videos := game.Query1[Video](m.game, side)
	return func(t *game.Tick) {
		for e, v := range videos.All() {
			if v.Paused {
				continue
			}
			v.Time += float64(t.Dt * max(v.Speed, 0))
			switch length := m.Info(t, v.File).Seconds(); {
			case length == 0 || v.Time < length:
			case v.Loop:
				v.Time = math.Mod(v.Time, length)
			default:
				v.Time, v.Paused = length, true
				m.Ended.Send(t, Ended{Entity: e})
			}
		}
	}
}
