// Package video is the SDK's module for playing videos as pictures, in game time.
//
//	video.Use(g)
//	g.Start(func(t *game.Tick) {
//		t.Spawn(game.At(0, 0), video.New(t, "intro.mp4"), game.Sprite{Image: t.Image("intro.mp4")})
//	})
//
// The game knows only a video's time, and its length from a sidecar.
// The renderer decodes its pictures, and the audio plugin its sound.
package video

import (
	"cmp"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Video is the component that plays a file. Setting its Paused pauses it, and setting its Time seeks.
type Video = scene.Video

// File is the id of a video file.
type File = videofile.File

// Info is a video's size and length.
type Info = videofile.Info

// New is the component that plays a file once.
func New(from game.Library, path string) Video {
	return Video{File: game.Asset[File](from, path), Speed: 1, Gain: 1}
}

// Ended is the event of a video that does not loop reaching its end.
type Ended struct {
	_      struct{} `og:"name=og.VideoEnded"`
	Entity game.Entity
}

// Module plays a game's videos.
type Module struct {
	Ended game.Events[Ended]
}

// Use returns the game's video module.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{game.Event[Ended](g)}
		audio.Use(g) // which plays each video's sound
		game.LoadWith[File](g, videofile.Infos)
		game.Module(g, targets.New).Videos = game.Query1[Video](g, game.ReadOnly())
		g.System("og.video", m.system(g, game.OnlyShared()), game.Last(), game.AtLoad())
		g.Late("og.video.local", m.system(g, game.OnlyLocal()), game.Last(), game.AtLoad())
		return m
	})
}

// Info returns what a video's sidecar says. Without one it warns and returns zero,
// and the video still shows, but never ends.
func (m *Module) Info(t *game.Tick, file File) Info { return game.Load(t, videofile.Infos, file) }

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

// Seek puts an entity's video at a time within its length, and leaves it playing or paused.
func (m *Module) Seek(t *game.Tick, e game.Entity, seconds float64) {
	if v := game.Get[Video](t, e); v != nil && !math.IsNaN(seconds) {
		v.Time = geom.Clamp(seconds, 0, cmp.Or(m.Info(t, v.File).Seconds(), math.MaxFloat32))
	}
}

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	videos := game.Query1[Video](g, side)
	return func(t *game.Tick) {
		for e, v := range videos.All() {
			length := m.Info(t, v.File).Seconds()
			step := t.Dt * v.Speed
			if v.Paused || !(step > 0) {
				continue
			}
			v.Time += float64(step)
			switch {
			case length == 0 || v.Time < length:
			case v.Loop:
				v.Time = math.Mod(v.Time, length)
			default:
				v.Time = length
				v.Paused = true
				m.Ended.Send(t, Ended{Entity: e})
			}
		}
	}
}
