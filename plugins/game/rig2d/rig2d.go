// Package rig2d animates 2D skeletons made in DragonBones.
//
//	rigs := rig2d.Use(g)
//	mecha := t.Spawn(game.At(0, 0), rig2d.New(t, "mecha_ske.json"))
//	rigs.Play(t, mecha, "walk", 0.2)
//
// docs/rigs2d.md is the manual.
package rig2d

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Rig is the id of a skeleton's file.
type Rig asset.ID

// AssetKind implements [asset.Ref].
func (Rig) AssetKind() string { return "rig2d" }

// Skeleton poses a rig at the entity's Transform, a pixel to a unit. It fills in
// the entity's scene.Parts, and adds that if need be.
type Skeleton struct {
	_      struct{} `og:"name=og.Skeleton2D"`
	Rig    Rig
	Clip   world.Text `doc:"Empty is the rig's default clip."`
	Skin   world.Text
	Pins   world.List[Pin]
	Time   float64 `og:"min=0,unit=s" doc:"How long the clip has played, over all of its plays."`
	Speed  float32 `og:"min=0,default=1"`
	Paused bool
	Done   bool `doc:"The clip has had all of its plays."`

	fade fading
	// Nested armatures play on through these.
	overtime float64 // since the clip was done
	earlier  float64 // spent in clips before this one
}

func (s *Skeleton) restart() {
	s.earlier += s.Time + s.overtime
	s.overtime = 0
	s.Time = 0
	s.Done = false
}

// Pin holds a bone at a point of the world.
type Pin struct {
	Bone world.Text
	At   geom.Vec2
}

// fading is the clip that is on its way out.
type fading struct {
	Clip          world.Text
	Time          float64
	Seconds, Left float32
}

// Cue is the event of a clip passing one of its frame events or sounds.
type Cue struct {
	_      struct{} `og:"name=og.Skeleton2DCue"`
	Entity game.Entity
	Clip   world.Text
	Name   world.Text
}

// Ended is the event of a clip having had all of its plays.
type Ended struct {
	_      struct{} `og:"name=og.Skeleton2DEnded"`
	Entity game.Entity
	Clip   world.Text
}

// New is a skeleton that plays its rig's default clip.
func New(from game.Library, path string) Skeleton { return Skeleton{Rig: game.Asset[Rig](from, path)} }

// Module is a game's 2D skeletons.
type Module struct {
	Cues  game.Events[Cue]
	Ended game.Events[Ended]

	// Room to work in: a pose is made anew from its Skeleton whenever it is needed.
	pose, fading dragonbones.Pose
	figure       dragonbones.Figure
	pins         []dragonbones.Pin

	reported map[Rig]error // the first of what each rig skips, once the log has it
}

// Use adds 2D skeletons to a game. They advance after the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Cues: game.Event[Cue](g), Ended: game.Event[Ended](g), reported: map[Rig]error{}}
		game.LoadWith[Rig](g, dragonbones.Rigs)
		g.System("og.rig2d", m.system(g, game.OnlyShared()), game.Last(), game.WhilePaused(), game.AtLoad())
		g.Late("og.rig2d.local", m.system(g, game.OnlyLocal()), game.Last(), game.AtLoad())
		return m
	})
}

// Play has an entity fade to a clip over some seconds, unless it is already on that one.
func (m *Module) Play(t *game.Tick, e game.Entity, clip string, fade float64) {
	if s := game.Get[Skeleton](t, e); s != nil && !s.Clip.Is(clip) {
		s.fade = fading{s.Clip, s.Time, float32(fade), float32(fade)}
		s.Clip = t.Text(clip)
		s.restart()
	}
}

// Restart plays an entity's clip again from its start.
func (m *Module) Restart(t *game.Tick, e game.Entity) {
	if s := game.Get[Skeleton](t, e); s != nil {
		s.restart()
	}
}

// Pin holds a bone at a point of the world until [Module.Unpin]. Pinning an IK's target aims its limb.
func (m *Module) Pin(t *game.Tick, e game.Entity, bone string, at geom.Vec2) {
	m.Unpin(t, e, bone)
	if s := game.Get[Skeleton](t, e); s != nil {
		s.Pins.Append(t, Pin{t.Text(bone), at})
	}
}

// Unpin gives a bone back to the clip.
func (m *Module) Unpin(t *game.Tick, e game.Entity, bone string) {
	if s := game.Get[Skeleton](t, e); s != nil {
		if i := slices.IndexFunc(s.Pins.Items(t), func(p Pin) bool { return p.Bone.Is(bone) }); i >= 0 {
			s.Pins.Delete(t, i)
		}
	}
}
