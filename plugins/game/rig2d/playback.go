package rig2d

import (
	"cmp"
	"errors"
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
				m.assemble(t, e, s, rig)
				m.draw(t, parts, rig)
			}
		}
	}
}

// report warns of what a rig has that is not drawn: once, since putting that into words allocates.
func (m *Module) report(t *game.Tick, id Rig, rig *dragonbones.Rig) {
	if len(rig.Skipped) > 0 && !errors.Is(m.reported[id], rig.Skipped[0]) {
		m.reported[id] = rig.Skipped[0]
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
	s.fade.Time += step
	s.fade.Left -= t.Dt
	if s.fade.Left <= 0 {
		s.fade = fading{}
	}
	if !(step > 0) {
		return
	}
	if clip == nil || s.Done {
		s.overtime += step
		return
	}
	s.overtime = 0
	from := s.Time
	end := float64(clip.Plays) * clip.Duration
	s.Time += step
	s.Done = clip.Plays > 0 && s.Time >= end-tolerance
	if s.Done {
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

var blends = map[string]scene.Blend{"add": scene.BlendAdd, "multiply": scene.BlendMultiply, "screen": scene.BlendScreen}

// assemble leaves all that a skeleton shows in m.figure.
func (m *Module) assemble(t *game.Tick, e game.Entity, s *Skeleton, rig *dragonbones.Rig) {
	skin := m.solve(t, e, s, rig)
	time := s.Time + s.overtime
	play := dragonbones.Playback{Clip: clipOf(t, s, rig, s.Clip), Time: time, Age: s.earlier + time}
	m.figure.Build(&m.pose, skin, play)
}

// draw fills in parts from m.figure.
func (m *Module) draw(t *game.Tick, parts *scene.Parts, rig *dragonbones.Rig) {
	parts.Image = t.Image(rig.Images[0])
	parts.Items.Clear()
	parts.Triangles.Clear()
	vertices := parts.Vertices.Resize(t, len(m.figure.Vertices))
	next := 0 // of the vertices
	for _, piece := range m.figure.Pieces {
		source := piece.Source
		part := scene.Part{
			Place: piece.Place,
			Color: piece.Color,
			Blend: blends[piece.Blend],
			Source: scene.Region{
				X: uint16(source.Min.X),
				Y: uint16(source.Min.Y),
				W: uint16(source.Dx()),
				H: uint16(source.Dy()),
			},
		}
		if piece.Image != "" && piece.Image != rig.Images[0] {
			part.Image = t.Image(piece.Image)
		}
		if mesh := piece.Mesh; mesh != nil {
			part.Triangles = uint16(len(mesh.Triangles))
			for _, corners := range mesh.Triangles {
				first := uint16(next)
				parts.Triangles.Append(t, [3]uint16{first + corners[0], first + corners[1], first + corners[2]})
			}
			for _, uv := range mesh.UVs {
				vertices[next] = scene.PartVertex{At: m.figure.Vertices[next], UV: piece.UVSpace.Point(uv)}
				next++
			}
		}
		if piece.Mesh == nil && !source.Empty() || part.Triangles > 0 {
			parts.Items.Append(t, part)
		}
	}
}
