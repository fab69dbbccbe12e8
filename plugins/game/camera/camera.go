// Package camera makes cameras follow an entity, keep within bounds and shake.
//
//	cameras := camera.Use(g)
//	t.SpawnLocal(game.At(0, 0), game.Camera{Height: 12}, camera.Follow{Target: hero, Lag: 0.1})
//	cameras.Shake(t, 0.3, 0.4)
//
// It all happens in the late phase. docs/cameras.md is the manual.
package camera

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Follow moves a camera after an entity. It jumps straight there at first, and when the entity teleports.
type Follow struct {
	_      struct{} `og:"name=og.CameraFollow"`
	Target game.Entity
	Offset geom.Vec3 `doc:"Of the camera from the target."`

	Lag      float32   `og:"tunable,min=0,unit=s" doc:"Time in which the camera closes half of its distance."`
	DeadZone geom.Vec2 `og:"min=0" doc:"Whole size of the box in which the target moves without the camera."`
	Lead     geom.Vec2 `og:"min=0,unit=s" doc:"The camera aims where the target will be after this time, on each axis."`
	Face     bool      `doc:"The camera also turns to look at the target, as a 3D one does."`

	started   bool
	teleports uint32
	seen      game.Entity
	last      geom.Vec3 // the target, a tick ago
	focus     geom.Vec3 // the middle of the dead zone
}

// Bounds keeps what a 2D camera shows within a rectangle, or centred on it along an axis on which it is too small.
type Bounds struct {
	_    struct{} `og:"name=og.CameraBounds"`
	Rect geom.Rect
}

// shakeEvent is the event that takes a shake from any system to this player's cameras.
type shakeEvent struct {
	_                 struct{} `og:"name=og.CameraShake"`
	Distance, Seconds float32
}

// shaking is the shake that is going on.
type shaking struct {
	_                          struct{} `og:"name=og.CameraShaking"`
	Distance, Seconds, Elapsed float32
}

// Options is the local resource "og.CameraOptions".
type Options struct {
	_         struct{} `og:"name=og.CameraOptions"`
	Shake     float32  `og:"tunable,min=0,max=2,default=1" doc:"Scales every shake. Let players turn it down."`
	Frequency float32  `og:"tunable,min=1,max=60,default=18,unit=Hz"`

	LookSpeed  float32 `og:"tunable,min=0,default=180,unit=deg/s" doc:"At full tilt of the stick."`
	MouseSpeed float32 `og:"tunable,min=0,default=0.15,unit=deg" doc:"For each pixel."`
	InvertY    bool    `og:"tunable"`
}

// Module is a game's camera work.
type Module struct {
	// Options has this player's preferences.
	Options world.Resource[Options]

	shakes    game.Events[shakeEvent]
	shaking   world.Resource[shaking]
	followers *world.Query2[Follow, game.Transform]
	bounded   *world.Query3[Bounds, game.Camera, game.Transform]
	cameras   *world.Query1[game.Camera]
}

// Use adds camera work to a game. In an online game the cameras must be local entities.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Options:   game.LocalResource[Options](g),
			shakes:    game.Event[shakeEvent](g),
			shaking:   game.LocalResource[shaking](g),
			followers: game.Query2[Follow, game.Transform](g),
			bounded: game.Query3[Bounds, game.Camera, game.Transform](g, game.Reads[Bounds](),
				game.Reads[game.Camera]()),
			cameras: game.Query1[game.Camera](g),
		}
		g.Late("og.camera", m.run, game.Last(), game.AtLoad())
		return m
	})
}

func (m *Module) run(t *game.Tick) {
	for follow, at := range m.followers.All() {
		follow.move(t, at)
	}
	for _, row := range m.bounded.Rows() {
		row.A.confine(t, row.B, row.C)
	}
	m.shake(t)
}

func (f *Follow) move(t *game.Tick, at *game.Transform) {
	own := game.Read[game.Transform](t, f.Target)
	if own == nil {
		return
	}
	target := t.Shown(f.Target)
	jump := !f.started || f.seen == f.Target && f.teleports != own.Teleports
	if jump || f.seen != f.Target {
		f.focus, f.last = target, target
	}
	half := f.DeadZone.Scale(0.5).Vec3(0)
	f.focus = f.focus.Max(target.Sub(half)).Min(target.Add(half))
	goal := f.focus.Add(f.Offset)
	if jump {
		at.Teleport(goal)
	} else if t.Dt > 0 {
		goal = goal.AddScaled(target.Sub(f.last).Mul(f.Lead.Vec3(0)), 1/t.Dt)
		at.Position = at.Position.Lerp(goal, geom.Damp(f.Lag, t.Dt))
	}
	if f.Face {
		at.LookAt(target)
	}
	f.started, f.seen, f.teleports, f.last = true, f.Target, own.Teleports, target
}

func (b *Bounds) confine(t *game.Tick, camera *game.Camera, at *game.Transform) {
	if b.Rect.Empty() {
		return
	}
	view := t.Surface().Size()
	if camera.Height > 0 {
		view = view.Scale(camera.Height / view.Y)
	}
	room := b.Rect.Size().Sub(view).Max(geom.Vec2{})
	at.SetXY(geom.RectAround(b.Rect.Center(), room).Clamp(at.XY()))
}

// Shake jolts every camera by up to a distance, dying away over some seconds. Any
// system may call it. Of shakes that overlap, the stronger is felt.
func (m *Module) Shake(t *game.Tick, distance float32, seconds float64) {
	if seconds > 0 { // one of no length would end another, and leave the cameras askew
		m.shakes.Send(t, shakeEvent{Distance: distance, Seconds: float32(seconds)})
	}
}

func (s *shaking) strength() float32 {
	if s.Elapsed >= s.Seconds {
		return 0
	}
	left := 1 - s.Elapsed/s.Seconds
	return s.Distance * left * left
}

func (m *Module) shake(t *game.Tick) {
	for q := range m.shakes.All() {
		if q.Distance >= m.shaking.Read().strength() {
			*m.shaking.Get() = shaking{Distance: q.Distance, Seconds: q.Seconds}
		}
	}
	if s := m.shaking.Read(); s.Elapsed >= s.Seconds {
		return
	}
	s, options := m.shaking.Get(), m.Options.Read()
	s.Elapsed += t.RealDt // so that a pause does not freeze the picture askew
	// Frequencies that share no period wander as noise does.
	phase := geom.Tau * options.Frequency * s.Elapsed
	offset := geom.V2(0.6*geom.Sin(phase)+0.4*geom.Sin(0.618*phase+1),
		0.6*geom.Cos(0.87*phase)+0.4*geom.Sin(0.53*phase+2))
	for _, camera := range m.cameras.All() {
		camera.Shake = offset.ClampLen(1).Scale(s.strength() * options.Shake).Vec3(0)
	}
}
