// Package rig2d animates 2D skeletons made in DragonBones.
//
//	rigs := rig2d.Use(g)
//	mecha := t.Spawn(game.At(0, 0), rig2d.New(t, "mecha_ske.json"))
//	game.Get[rig2d.Skeleton](t, mecha).Play(t, "walk", 0.2)
//
// docs/rigs2d.md is the manual.
package rig2d

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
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

	fade fade
}

// Pin holds a bone at a point of the world.
type Pin struct {
	Bone world.Text
	At   geom.Vec2
}

// fade is the clip that is on its way out.
type fade struct {
	Clip          world.Text
	Time          float64
	Seconds, Left float32
}

// Cue is the event of a clip passing one of its events, or ending.
type Cue struct {
	_      struct{} `og:"name=og.Skeleton2DCue"`
	Entity game.Entity
	Clip   world.Text
	Name   world.Text // empty when Done
	Done   bool
}

// New is a skeleton that plays its rig's default clip.
func New(from game.Library, path string) Skeleton { return Skeleton{Rig: game.Asset[Rig](from, path)} }

// Play fades to a clip over some seconds, unless s is already on that one.
func (s *Skeleton) Play(t *game.Tick, clip string, seconds float32) {
	if !s.Clip.Is(clip) {
		s.fade = fade{s.Clip, s.Time, seconds, seconds}
		s.Clip, s.Time, s.Done = t.Text(clip), 0, false
	}
}

// Restart plays the clip again from its start.
func (s *Skeleton) Restart() { s.Time, s.Done = 0, false }

// Pin holds a bone at a point of the world until [Skeleton.Unpin]. Pinning an IK's target aims its limb.
func (s *Skeleton) Pin(t *game.Tick, bone string, at geom.Vec2) {
	s.Unpin(t, bone)
	s.Pins.Append(t, Pin{t.Text(bone), at})
}

// Unpin gives a bone back to the clip.
func (s *Skeleton) Unpin(t *game.Tick, bone string) {
	if i := slices.IndexFunc(s.Pins.Items(t), func(p Pin) bool { return p.Bone.Is(bone) }); i >= 0 {
		s.Pins.Delete(t, i)
	}
}

// Module is a game's 2D skeletons.
type Module struct {
	// Cues has the events of all skeletons.
	Cues game.Events[Cue]

	// Room to work in: a pose is made anew from its Skeleton whenever it is needed.
	pose, fading dragonbones.Pose
	pins         []dragonbones.Pin
}

// Use adds 2D skeletons to a game. They advance after the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Cues: game.Event[Cue](g)}
		game.LoadWith[Rig](g, dragonbones.Rigs)
		g.System("og.rig2d", m.system(g, game.OnlyShared()), game.Last(), game.WhilePaused())
		g.Late("og.rig2d.local", m.system(g, game.OnlyLocal()), game.Last())
		return m
	})
}

// Info loads a rig: its bones, slots, IKs, skins and clips. It warns and gives nil if that fails.
func Info(t *game.Tick, id Rig) *dragonbones.Rig { return game.Load(t, dragonbones.Rigs, id) }

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	bare := game.Query1[Skeleton](g, side, game.Without[scene.Parts]())
	skeletons := game.Query2[Skeleton, scene.Parts](g, side)
	return func(t *game.Tick) {
		if bare.Len() > 0 {
			bare.AddAll(scene.Parts{})
		}
		for e, row := range skeletons.Rows() {
			s, parts := row.Get()
			if rig := Info(t, s.Rig); rig != nil {
				for _, skipped := range rig.Skipped {
					t.Warn(skipped)
				}
				m.advance(t, e, s, clipOf(t, s, rig, s.Clip))
				m.draw(t, parts, rig, m.solve(t, e, s, rig))
			}
		}
	}
}

// tolerance makes a second 60 ticks, though 1/60 is not exact.
const tolerance = 1e-5

func (m *Module) advance(t *game.Tick, e game.Entity, s *Skeleton, clip *dragonbones.Clip) {
	if s.Paused || t.Dt == 0 {
		return
	}
	step := float64(s.Speed * t.Dt)
	if s.fade.Time, s.fade.Left = s.fade.Time+step, s.fade.Left-t.Dt; s.fade.Left <= 0 {
		s.fade = fade{}
	}
	if clip == nil || s.Done || step <= 0 {
		return
	}
	from, end := s.Time, float64(clip.Plays)*clip.Duration
	s.Time += step
	if s.Done = clip.Plays > 0 && s.Time >= end-tolerance; s.Done {
		s.Time = end
	}
	for _, event := range clip.Events {
		if now := passes(clip, event.Time, s.Time); now > 0 && (from == 0 || now > passes(clip, event.Time, from)) {
			m.Cues.Send(t, Cue{Entity: e, Clip: t.Text(clip.Name), Name: t.Text(event.Name)})
		}
	}
	if s.Done {
		m.Cues.Send(t, Cue{Entity: e, Clip: t.Text(clip.Name), Done: true})
	}
}

// passes counts how often a clip has reached one of its moments after playing for a time.
func passes(clip *dragonbones.Clip, moment, time float64) float64 {
	count := max(0, 1+math.Floor((time+tolerance-moment)/max(clip.Duration, 1e-3)))
	if clip.Plays > 0 {
		return min(count, float64(clip.Plays))
	}
	return count
}

// within is the time into a clip's current play; at the end it stays there.
func within(clip *dragonbones.Clip, time float64) float64 {
	switch {
	case clip == nil || clip.Duration == 0:
		return 0
	case clip.Plays > 0 && time >= float64(clip.Plays)*clip.Duration:
		return clip.Duration
	}
	return math.Mod(time, clip.Duration)
}

// solve leaves a skeleton's pose in m.pose, and returns the index of its skin.
func (m *Module) solve(t *game.Tick, e game.Entity, s *Skeleton, rig *dragonbones.Rig) (skin int) {
	clip := clipOf(t, s, rig, s.Clip)
	m.pose.Sample(rig, clip, within(clip, s.Time))
	if s.fade.Left > 0 {
		clip = clipOf(t, s, rig, s.fade.Clip)
		m.fading.Sample(rig, clip, within(clip, s.fade.Time))
		m.pose.Mix(&m.fading, s.fade.Left/s.fade.Seconds)
	}
	m.pins = m.pins[:0]
	for _, pin := range s.Pins.Items(t) {
		m.pins = append(m.pins, dragonbones.Pin{Bone: boneOf(t, s, rig, pin.Bone.In(t)), At: t.Placement(e).Affine().Inverse().Point(pin.At)})
	}
	m.pose.Solve(m.pins)
	if skin = rig.Skin(s.Skin.In(t)); skin < 0 {
		warnUnknown(t, s, "skin", s.Skin.In(t), rig.Skins[1:], func(s dragonbones.Skin) string { return s.Name })
	}
	return max(skin, 0)
}

func clipOf(t *game.Tick, s *Skeleton, rig *dragonbones.Rig, name world.Text) *dragonbones.Clip {
	clip := rig.Clip(cmp.Or(name.In(t), rig.Default))
	if clip == nil && name != 0 {
		warnUnknown(t, s, "clip", name.In(t), rig.Clips, func(c *dragonbones.Clip) string { return c.Name })
	}
	return clip
}

func boneOf(t *game.Tick, s *Skeleton, rig *dragonbones.Rig, name string) int {
	bone := rig.Bone(name)
	if bone < 0 {
		warnUnknown(t, s, "bone", name, rig.Bones, func(b dragonbones.Bone) string { return b.Name })
	}
	return bone
}

func warnUnknown[T any](t *game.Tick, s *Skeleton, kind, name string, all []T, nameOf func(T) string) {
	var names []string
	for _, item := range all {
		names = append(names, nameOf(item))
	}
	t.Warn(fault.New("rig-unknown-"+kind, "there is no %s %q", kind, name).At(t.AssetPath(uint64(s.Rig)), 0).Fix("%s", fault.Suggest(name, names)))
}

var blends = map[string]scene.Blend{"add": scene.BlendAdd, "multiply": scene.BlendMultiply, "screen": scene.BlendScreen}

func (m *Module) draw(t *game.Tick, parts *scene.Parts, rig *dragonbones.Rig, skin int) {
	parts.Image = t.Image(rig.Image)
	parts.Items.Clear()
	for _, i := range m.pose.Order {
		if d, slot := m.pose.Display(skin, i), &rig.Slots[i]; d != nil && !d.Source.Empty() {
			parts.Items.Append(t, scene.Part{
				Place: m.pose.Bones[slot.Bone].Mul(d.Place), Color: m.pose.Looks[i].Color, Blend: blends[slot.Blend],
				Source: scene.Region{X: uint16(d.Source.Min.X), Y: uint16(d.Source.Min.Y), W: uint16(d.Source.Dx()), H: uint16(d.Source.Dy())},
			})
		}
	}
}
