// Package timeline plays cutscenes: TOML files of tracks that move fields, send
// events, play sounds and switch cameras.
//
//	timelines := timeline.Use(g)
//	intro := t.Spawn(timeline.New(t, "intro.toml"))
//	game.Get[timeline.Timeline](t, intro).Seek(2)
//
// docs/timelines.md is the manual.
package timeline

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// State is what a [Timeline] is doing.
type State uint8

// The states. While playing or paused, a timeline holds its fields and its camera.
const (
	Playing State = iota
	Paused
	Stopped
	Ended
)

// EnumNames spells the values for scenes and dumps.
func (State) EnumNames() []string { return []string{"playing", "paused", "stopped", "ended"} }

// Timeline plays a file. It starts by itself unless its State says otherwise.
type Timeline struct {
	Script asset.Timeline
	Time   float64 `og:"min=0,unit=s"`
	Speed  float32 `og:"min=0,default=1"`
	State  State

	active      bool    // its tracks apply in this tick
	continuing  bool    // and did in the last
	shown, last float64 // the Time that they apply, and applied
}

// New is a timeline of the script in a file.
func New(from game.Library, path string) Timeline {
	return Timeline{Script: game.Asset[asset.Timeline](from, path)}
}

// Play goes on from Time, or from the start if it had ended.
func (tl *Timeline) Play() {
	if tl.State == Ended {
		tl.Time = 0
	}
	tl.State = Playing
}

// Pause holds a playing timeline where it is.
func (tl *Timeline) Pause() {
	if tl.State == Playing {
		tl.State = Paused
	}
}

// Seek jumps to a time. At the next step, fields and the camera are as if it had
// played to there; the events and sounds on the way are skipped. A timeline that
// was not playing is then paused.
func (tl *Timeline) Seek(seconds float64) {
	if tl.Time = max(seconds, 0); tl.State != Playing {
		tl.State = Paused
	}
}

// Stop rewinds, and lets go of the camera and of the fields, which stay as they are.
func (tl *Timeline) Stop() { tl.State, tl.Time = Stopped, 0 }

// Cue is the event of a key on an event track, or of a timeline ending.
type Cue struct {
	_      struct{} `og:"name=og.TimelineCue"`
	Entity game.Entity
	Name   world.Text // empty when Done
	Done   bool
}

// Module is a game's timelines.
type Module struct {
	// Cues has the events of all timelines.
	Cues game.Events[Cue]

	sound   *audio.Module
	cameras *camera.Module
	cut     world.Resource[cut]

	all, shared, local *world.Query1[Timeline]
}

// Use adds timelines to a game, with audio and camera work. They run before the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Cues: game.Event[Cue](g), sound: audio.Use(g), cameras: camera.Use(g),
			cut: game.LocalResource[cut](g), all: game.Query1[Timeline](g, game.ReadOnly()),
			shared: game.Query1[Timeline](g, game.OnlyShared()), local: game.Query1[Timeline](g, game.OnlyLocal()),
		}
		game.LoadWith[asset.Timeline](g, scripts)
		g.System("og.timeline", m.step, game.First(), game.WhilePaused())
		g.Late("og.timeline.local", m.late, game.First())
		return m
	})
}

func (m *Module) step(t *game.Tick) {
	for e, tl := range m.shared.All() {
		m.advance(t, e, tl)
		tl.apply(t, e)
	}
}

func (m *Module) late(t *game.Tick) {
	for e, tl := range m.local.All() {
		m.advance(t, e, tl)
	}
	for e, tl := range m.all.All() {
		tl.apply(t, e)
	}
	m.switchCamera(t)
}

// Info describes a timeline's file.
type Info struct {
	Duration float64
	Loop     bool
	Tracks   []TrackInfo
}

// TrackInfo describes one track.
type TrackInfo struct {
	Kind          string // "field", "event", "sound" or "camera"
	Entity, Field string
	Keys          int
}

// Info loads a script and describes it.
func (m *Module) Info(t *game.Tick, id asset.Timeline) (Info, error) {
	s, err := scripts.Get(t.Assets(), asset.ID(id))
	if s == nil {
		return Info{}, err
	}
	info := Info{Duration: s.Duration, Loop: s.Loop}
	for _, tr := range s.Tracks {
		info.Tracks = append(info.Tracks, TrackInfo{tr.Kind, tr.Entity, tr.Field, len(tr.Keys)})
	}
	return info, err
}

// advance moves a timeline's clock on by a tick, and fires the keys that it passes.
func (m *Module) advance(t *game.Tick, e game.Entity, tl *Timeline) {
	s := game.Load(t, scripts, tl.Script)
	if s == nil { // it ends at once, so that a game waiting for it goes on
		s = &script{}
	}
	tl.continuing, tl.last = tl.active, tl.shown
	tl.active = tl.State == Playing || tl.State == Paused
	if s.Loop && tl.Time > s.Duration {
		tl.Time = math.Mod(tl.Time, s.Duration)
	}
	tl.Time = min(tl.Time, s.Duration)
	if step := float64(tl.Speed * t.Dt); tl.State == Playing && step > 0 {
		from := tl.Time
		tl.Time += step
		m.fire(t, e, s, from, tl.Time)
		switch {
		case tl.Time < s.Duration-tolerance:
		case s.Loop:
			if tl.Time = math.Mod(max(tl.Time, s.Duration), s.Duration); tl.Time > 0 {
				m.fire(t, e, s, 0, tl.Time)
			}
		default:
			tl.Time, tl.State = s.Duration, Ended
			m.Cues.Send(t, Cue{Entity: e, Done: true})
		}
	}
	tl.shown = tl.Time
}
