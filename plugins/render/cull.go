package render

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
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

// culling is the state of the jobs that fill one shot's draw lists: its own, then each shadow map's.
type culling struct {
	shot    *Shot
	own     *View // the view that the shot is, if any
	do      func(int)
	cullers [1 + MaxShadowMaps]culler
}

// culler is the memory of one of those jobs.
type culler struct {
	chosen  []int32
	drawOf  []int32 // 1 + the index of each solid's draw
	byDepth []deepSolid
	reach   []float32 // of each solid
	_       [64]byte  // keeps neighbours off one cache line
}

type deepSolid struct {
	index int32
	depth float32
}

// shoot fills in what a shot's eye sees.
func (b *Builder) shoot(shot *Shot, own *View) {
	b.light(shot)
	b.culling.shot, b.culling.own = shot, own
	b.share(1+len(shot.Shadows), len(b.solids.placed) > rigidRowsPerJob, b.culling.do)
}

func (b *Builder) cullJob(job int) {
	s, c, shot := &b.solids, &b.culling.cullers[job], b.culling.shot
	if job == 0 {
		shot.seen = s.seenBy(shot.seen[:0], &shot.Eye, b.culling.own)
		c.listOpaque(&shot.Opaque, s, shot.seen)
		c.nearestFirst(shot.Opaque.Draws, s, shot.seen, shot.Eye.Forward())
		c.listBlended(&shot.Blended, s, shot.seen, shot.Eye.Forward())
		return
	}
	c.chosen = s.casters(c.chosen[:0], shot.Shadows[:job], shot.Eye.Layers)
	c.listOpaque(&shot.Shadows[job-1].DrawList, s, c.chosen)
}

// seenBy appends the solids that an eye may see.
func (s *solids) seenBy(seen []int32, eye *scene.Eye, own *View) []int32 {
	sides := frustumOf(&eye.ViewProjection)
	for i, ball := range s.balls {
		p := &s.placed[i]
		// No picture can show itself, and mirrors reflect only for the main camera.
		barred := own != nil && (p.solid.glass || p.solid.Texture != nil && p.solid.Texture.ID == own.Target)
		if p.layers&eye.Layers != 0 && !barred && sides.touches(ball) {
			seen = append(seen, int32(i))
		}
	}
	return seen
}

// cascadeCore is the share of a cascade's width within which the next is never read.
// It is a little less than the shader's, to leave room for filtering.
const cascadeCore = 0.9

// casters appends the solids that the last of some maps must hold.
func (s *solids) casters(chosen []int32, maps []ShadowMap, layers uint32) []int32 {
	m := &maps[len(maps)-1]
	sides := frustumOf(&m.ViewProjection)
	var x, y geom.Vec4 // of the finer cascade's clip space
	if m.finer {
		x, y = maps[len(maps)-2].ViewProjection.Row(0), maps[len(maps)-2].ViewProjection.Row(1)
	}
	scale := x.XYZ().Len()
	for i, ball := range s.balls {
		if p := &s.placed[i]; !p.casts || p.layers&layers == 0 || !sides.touches(ball) {
			continue
		}
		center := ball.XYZ().Vec4(1)
		if room := cascadeCore - scale*ball.W; !m.finer || geom.Abs(x.Dot(center)) > room || geom.Abs(y.Dot(center)) > room {
			chosen = append(chosen, int32(i))
		}
	}
	return chosen
}

// listOpaque gives each kind of solid, among some that are not blended, one draw.
func (c *culler) listOpaque(list *DrawList, s *solids, chosen []int32) {
	c.drawOf = resize(c.drawOf, len(s.byKey))
	clear(c.drawOf)
	draws := list.Draws[:0]
	for _, i := range chosen {
		if solid := s.placed[i].solid; solid.Material.Alpha != gltf.Blend {
			if c.drawOf[solid.index] == 0 {
				draws = append(draws, Draw{Solid: solid})
				c.drawOf[solid.index] = int32(len(draws))
			}
			draws[c.drawOf[solid.index]-1].Count++
		}
	}
	total := 0
	for i := range draws {
		total, draws[i].First, draws[i].Count = total+draws[i].Count, total, 0
	}
	instances := resize(list.Instances, total)
	for _, i := range chosen {
		if n := c.drawOf[s.placed[i].solid.index]; n > 0 {
			draw := &draws[n-1]
			instances[draw.First+draw.Count] = s.instances[i]
			draw.Count++
		}
	}
	*list = DrawList{draws, instances}
}

// nearestFirst orders draws by how far from the eye their instances reach, so that
// a floor or a backdrop comes last, and is not shaded where it is hidden.
func (c *culler) nearestFirst(draws []Draw, s *solids, chosen []int32, forward geom.Vec3) {
	c.reach = resize(c.reach, len(s.byKey))
	clear(c.reach)
	for _, i := range chosen {
		c.reach[s.placed[i].solid.index] += s.balls[i].XYZ().Dot(forward) + s.balls[i].W
	}
	slices.SortStableFunc(draws, func(p, q Draw) int {
		return cmp.Compare(c.reach[p.index]/float32(p.Count), c.reach[q.index]/float32(q.Count))
	})
}

// listBlended lists the blended solids among some, the furthest centre first.
func (c *culler) listBlended(list *DrawList, s *solids, chosen []int32, forward geom.Vec3) {
	c.byDepth = c.byDepth[:0]
	for _, i := range chosen {
		if s.placed[i].solid.Material.Alpha == gltf.Blend {
			c.byDepth = append(c.byDepth, deepSolid{i, s.balls[i].XYZ().Dot(forward)})
		}
	}
	slices.SortFunc(c.byDepth, func(p, q deepSolid) int { return cmp.Or(cmp.Compare(q.depth, p.depth), cmp.Compare(p.index, q.index)) })
	draws, instances := list.Draws[:0], list.Instances[:0]
	for _, deep := range c.byDepth {
		if solid := s.placed[deep.index].solid; len(draws) == 0 || draws[len(draws)-1].Solid != solid {
			draws = append(draws, Draw{Solid: solid, First: len(instances)})
		}
		draws[len(draws)-1].Count++
		instances = append(instances, s.instances[deep.index])
	}
	*list = DrawList{draws, instances}
}
