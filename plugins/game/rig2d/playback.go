package rig2d

import (
	"cmp"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	bare := game.Query1[Skeleton](g, side, game.Without[scene.Parts]())
	skeletons := game.Query2[Skeleton, scene.Parts](g, side)
	return func(t *game.Tick) {
		if bare.Len() > 0 {
			bare.AddAll(scene.Parts{})
		}
		for e, row := range skeletons.Rows() {
			s, parts := row.Get()
			if rig := game.Load(t, dragonbones.Rigs, s.Rig); rig != nil {
				m.report(t, s.Rig, rig)
				m.advance(t, e, s, clipOf(t, s, rig, s.Clip))
				m.draw(t, parts, rig, m.solve(t, e, s, rig))
			}
		}
	}
}

// report warns of what a rig has that is not drawn: once, since putting that into words allocates.
func (m *Module) report(t *game.Tick, id Rig, rig *dragonbones.Rig) {
	if len(rig.Skipped) > 0 && m.reported[id] != rig {
		m.reported[id] = rig
		for _, skipped := range rig.Skipped {
			t.Warn(skipped)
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
		s.fade = fading{}
	}
	if clip == nil || s.Done || !(step > 0) {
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
		m.Ended.Send(t, Ended{Entity: e, Clip: t.Text(clip.Name)})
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
