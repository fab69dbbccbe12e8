package rig2d

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// solve leaves a skeleton's pose in m.pose, and returns the index of its skin.
func (m *Module) solve(t *game.Tick, e game.Entity, s *Skeleton, rig *dragonbones.Rig) (skin int) {
	clip := clipOf(t, s, rig, s.Clip)
	m.pose.Sample(rig.Armature, clip, clip.Within(s.Time))
	if s.fade.Left > 0 {
		clip = clipOf(t, s, rig, s.fade.Clip)
		m.fading.Sample(rig.Armature, clip, clip.Within(s.fade.Time))
		m.pose.Mix(&m.fading, s.fade.Left/s.fade.Seconds)
	}
	m.pins = m.pins[:0]
	for _, pin := range s.Pins.Items(t) {
		at := t.Placement(e).Affine().Inverse().Point(pin.At)
		m.pins = append(m.pins, dragonbones.Pin{Bone: boneOf(t, s, rig, pin.Bone.In(t)), At: at})
	}
	m.pose.Solve(m.pins)
	skin = rig.Skin(s.Skin.In(t))
	if skin < 0 {
		warnUnknown(t, s, "skin", s.Skin.In(t), rig.Skins[1:], func(s dragonbones.Skin) string { return s.Name })
	}
	return max(skin, 0)
}

// assemble leaves all that a skeleton shows in m.figure.
func (m *Module) assemble(t *game.Tick, e game.Entity, s *Skeleton, rig *dragonbones.Rig) {
	skin := m.solve(t, e, s, rig)
	time := s.Time + s.overtime
	play := dragonbones.Playback{Clip: clipOf(t, s, rig, s.Clip), Time: time, Age: s.earlier + time}
	m.figure.Build(&m.pose, skin, play)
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
	t.Warn(fault.New("rig-unknown-"+kind, "there is no %s %q", kind, name).
		At(t.AssetPath(uint64(s.Rig)), 0).Fix("%s", fault.Suggest(name, names)))
}
