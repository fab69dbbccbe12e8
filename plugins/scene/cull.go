package scene

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// frustum is six planes whose unit normals point inwards.
type frustum [6]geom.Vec4

func frustumOf(viewProjection *geom.Mat4) (f frustum) {
	for i := range f {
		plane := viewProjection.Row(3).Add(viewProjection.Row(i / 2).Scale(float32(1 - 2*(i%2))))
		f[i] = plane.Scale(1 / max(plane.XYZ().Len(), 1e-20))
	}
	return f
}

// touches reports whether some of a ball may be inside.
func (f *frustum) touches(ball geom.Vec4) bool {
	for i := range f {
		if p := &f[i]; !(p.X*ball.X+p.Y*ball.Y+p.Z*ball.Z+p.W >= -ball.W) {
			return false
		}
	}
	return true
}

// cull appends the solids on some layers that a frustum may hold.
func (s *solids) cull(into []int32, viewProjection *geom.Mat4, layers uint32, castersOnly bool) []int32 {
	sides := frustumOf(viewProjection)
	for i, ball := range s.balls {
		if sides.touches(ball) && s.placed[i].layers&layers != 0 && (s.placed[i].casts || !castersOnly) {
			into = append(into, int32(i))
		}
	}
	return into
}

// shoot fills in what a shot's eye sees. own is the view that the shot is, if any.
func (b *Builder) shoot(shot *Shot, own *View) {
	s := &b.solids
	shot.seen = s.cull(shot.seen[:0], &shot.Eye.ViewProjection, shot.Eye.Layers, false)
	if own != nil { // no picture can show itself, and mirrors reflect only for the main camera
		shot.seen = slices.DeleteFunc(shot.seen, func(i int32) bool {
			solid := s.placed[i].solid
			return solid.glass || solid.Texture != nil && solid.Texture.ID == own.Target
		})
	}
	shot.Opaque = b.opaqueDraws(shot.Opaque[:0], shot.seen)
	shot.Blended = b.blendedDraws(shot.Blended[:0], shot.seen, &shot.Eye)
	b.light(shot)
}

// opaqueDraws appends a draw for each kind of solid among some that are not blended.
func (b *Builder) opaqueDraws(draws []Draw, chosen []int32) []Draw {
	s, f := &b.solids, &b.frame
	for _, i := range chosen {
		s.placed[i].solid.count++
	}
	end := len(f.Instances)
	for _, solid := range s.pool[:s.used] {
		if solid.next = -1; solid.count > 0 && solid.Material.Alpha != gltf.Blend {
			draws = append(draws, Draw{solid, end, solid.count})
			solid.next, end = end, end+solid.count
		}
		solid.count = 0
	}
	f.Instances = slices.Grow(f.Instances, end-len(f.Instances))[:end]
	for _, i := range chosen {
		if solid := s.placed[i].solid; solid.next >= 0 {
			f.Instances[solid.next] = s.instances[i]
			solid.next++
		}
	}
	return draws
}

type deepSolid struct {
	index int32
	depth float32
}

// blendedDraws appends draws for the blended solids among some, the furthest centre first.
func (b *Builder) blendedDraws(draws []Draw, chosen []int32, eye *Eye) []Draw {
	s, f, forward := &b.solids, &b.frame, eye.Forward()
	s.byDepth = s.byDepth[:0]
	for _, i := range chosen {
		if s.placed[i].solid.Material.Alpha == gltf.Blend {
			s.byDepth = append(s.byDepth, deepSolid{i, s.balls[i].XYZ().Dot(forward)})
		}
	}
	slices.SortFunc(s.byDepth, func(p, q deepSolid) int { return cmp.Or(cmp.Compare(q.depth, p.depth), cmp.Compare(p.index, q.index)) })
	for _, deep := range s.byDepth {
		if solid := s.placed[deep.index].solid; len(draws) == 0 || draws[len(draws)-1].Solid != solid {
			draws = append(draws, Draw{Solid: solid, First: len(f.Instances)})
		}
		draws[len(draws)-1].Count++
		f.Instances = append(f.Instances, s.instances[deep.index])
	}
	return draws
}
