// Package timeline plays cutscenes: TOML files of tracks that move fields, send
// events, play sounds and switch cameras.
//
//	timelines := timeline.Use(g)
//	intro := t.Spawn(timeline.New(t, "intro.toml"))
//	timelines.Seek(t, intro, 2)
//
// docs/timelines.md is the manual.
package timeline

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/timelinefile"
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
	Done
)

// EnumNames spells the values for scenes and dumps.
func (State) EnumNames() []string { return []string{"playing", "paused", "stopped", "done"} }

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

// Cue is the event of a key on an event track.
type Cue struct {
	_      struct{} `og:"name=og.TimelineCue"`
	Entity game.Entity
	Name   world.Text
}

// Ended is the event of a timeline that does not loop reaching its end.
type Ended struct {
	_      struct{} `og:"name=og.TimelineEnded"`
	Entity game.Entity
}

// Module is a game's timelines.
type Module struct {
	Cues  game.Events[Cue]
	Ended game.Events[Ended]

	sound   *audio.Module
	cameras *camera.Module
	cut     world.Resource[cut]

	all, shared, local *world.Query1[Timeline]
}

// Use adds timelines to a game, with audio and camera work. They run before the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Cues:    game.Event[Cue](g),
			Ended:   game.Event[Ended](g),
			sound:   audio.Use(g),
			cameras: camera.Use(g),
			cut:     game.LocalResource[cut](g),
			all:     game.Query1[Timeline](g, game.ReadOnly()),
			shared:  game.Query1[Timeline](g, game.OnlyShared()),
			local:   game.Query1[Timeline](g, game.OnlyLocal()),
		}
		game.LoadWith[asset.Timeline](g, timelinefile.Scripts)
		g.System("og.timeline", m.step, game.First(), game.WhilePaused(), game.AtLoad())
		g.Late("og.timeline.local", m.late, game.First(), game.AtLoad())
		return m
	})
}

// Play lets an entity's timeline run: from the start, if it had ended.
func (m *Module) Play(t *game.Tick, e game.Entity) {
	if tl := game.Get[Timeline](t, e); tl != nil {
		if tl.State == Done {
			tl.Time = 0
		}
		tl.State = Playing
	}
}

// Pause holds a playing timeline where it is.
func (m *Module) Pause(t *game.Tick, e game.Entity) {
	if tl := game.Get[Timeline](t, e); tl != nil && tl.State == Playing {
		tl.State = Paused
	}
}

// Seek jumps to a time. At the next step, fields and the camera are as if it had
// played to there; the events and sounds on the way are skipped. A timeline that
// was not playing is then paused.
func (m *Module) Seek(t *game.Tick, e game.Entity, seconds float64) {
	if tl := game.Get[Timeline](t, e); tl != nil && !math.IsNaN(seconds) {
		tl.Time = max(seconds, 0)
		if tl.State != Playing {
			tl.State = Paused
		}
	}
}

// Stop rewinds, and lets go of the camera and of the fields, which stay as they are.
func (m *Module) Stop(t *game.Tick, e game.Entity) {
	if tl := game.Get[Timeline](t, e); tl != nil {
		tl.State = Stopped
		tl.Time = 0
	}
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
		tl.check(t, e)
		tl.apply(t, e)
	}
	m.switchCamera(t)
}

// advance moves a timeline's clock on by a tick, and fires the keys that it passes.
func (m *Module) advance(t *game.Tick, e game.Entity, tl *Timeline) {
	s := game.Load(t, timelinefile.Scripts, tl.Script)
	if s == nil { // it ends at once, so that a game waiting for it goes on
		s = &timelinefile.Script{}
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
		case tl.Time < s.Duration-timelinefile.Tolerance:
		case s.Loop:
			tl.Time = math.Mod(max(tl.Time, s.Duration), s.Duration)
			if tl.Time > 0 {
				m.fire(t, e, s, 0, tl.Time)
			}
		default:
			tl.Time = s.Duration
			tl.State = Done
			m.Ended.Send(t, Ended{Entity: e})
		}
	}
	tl.shown = tl.Time
}
