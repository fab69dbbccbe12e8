package solids

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/cameras"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// culling is the state of the jobs that fill one shot's draw lists: its own, then each shadow map's.
type culling struct {
	shot    *frame.Shot
	own     *frame.View // the view that the shot is, if any
	do      func(int)
	cullers [1 + frame.MaxShadowMaps]culler
}

// culler is the memory of one of those jobs.
type culler struct {
	chosen  []int32
	drawOf  []int32 // 1 + the index of each solid's draw
	byDepth []blendedRun
	reach   []float32 // of each solid
	_       [64]byte  // keeps neighbours off one cache line
}

// Cull fills in what a shot's eye sees.
func (s *Scene) Cull(shot *frame.Shot, own *frame.View) {
	s.lights.Choose(shot)
	s.culling.shot = shot
	s.culling.own = own
	s.src.Workers.Share(1+len(shot.Shadows), len(s.placed) > rigidRowsPerJob, s.culling.do)
}

func (s *Scene) cullJob(job int) {
	c := &s.culling.cullers[job]
	shot := s.culling.shot
	if job == 0 {
		shot.Seen = s.seenBy(shot.Seen[:0], &shot.Eye, s.culling.own)
		c.listOpaque(&shot.Opaque, s, shot.Seen)
		c.nearestFirst(shot.Opaque.Draws, s, shot.Seen, shot.Eye.Forward())
		c.listBlended(&shot.Blended, s, shot.Seen, shot.Eye.Forward())
		return
	}
	c.chosen = s.casters(c.chosen[:0], shot.Shadows[:job], shot.Eye.Layers)
	c.listOpaque(&shot.Shadows[job-1].DrawList, s, c.chosen)
}

// seenBy appends the solids that an eye may see.
func (s *Scene) seenBy(seen []int32, eye *scene.Eye, own *frame.View) []int32 {
	sides := cameras.FrustumOf(&eye.ViewProjection)
	for i, ball := range s.balls {
		p := &s.placed[i]
		// No picture can show itself, and mirrors reflect only for the main camera.
		barred := own != nil && (p.solid.Glass || p.solid.Texture != nil && p.solid.Texture.ID == own.Target)
		if p.layers&eye.Layers != 0 && !barred && sides.Touches(ball) {
			seen = append(seen, int32(i))
		}
	}
	return seen
}

// cascadeCore is the share of a cascade's width within which the next is never read.
// It is a little less than the shader's, to leave room for filtering.
const cascadeCore = 0.9

// casters appends the solids that the last of some maps must hold.
func (s *Scene) casters(chosen []int32, maps []frame.ShadowMap, layers uint32) []int32 {
	m := &maps[len(maps)-1]
	sides := cameras.FrustumOf(&m.ViewProjection)
	var x, y geom.Vec4 // of the finer cascade's clip space
	if m.Finer {
		x = maps[len(maps)-2].ViewProjection.Row(0)
		y = maps[len(maps)-2].ViewProjection.Row(1)
	}
	scale := x.XYZ().Len()
	for i, ball := range s.balls {
		if p := &s.placed[i]; !p.casts || p.layers&layers == 0 || !sides.Touches(ball) {
			continue
		}
		center := ball.XYZ().Vec4(1)
		room := cascadeCore - scale*ball.W
		if !m.Finer || geom.Abs(x.Dot(center)) > room || geom.Abs(y.Dot(center)) > room {
			chosen = append(chosen, int32(i))
		}
	}
	return chosen
}

// listOpaque gives each kind of solid, among some that are not blended, one draw.
func (c *culler) listOpaque(list *frame.DrawList, s *Scene, chosen []int32) {
	c.drawOf = scratch.Resize(c.drawOf, len(s.byKey))
	clear(c.drawOf)
	draws := list.Draws[:0]
	for _, i := range chosen {
		if solid := s.placed[i].solid; !solid.Blended() {
			if c.drawOf[solid.Index] == 0 {
				draws = append(draws, frame.Draw{Solid: solid})
				c.drawOf[solid.Index] = int32(len(draws))
			}
			draws[c.drawOf[solid.Index]-1].Count++
		}
	}
	total := 0
	for i := range draws {
		draws[i].First = total
		total += draws[i].Count
		draws[i].Count = 0
	}
	instances := scratch.Resize(list.Instances, total)
	for _, i := range chosen {
		if n := c.drawOf[s.placed[i].solid.Index]; n > 0 {
			draw := &draws[n-1]
			instances[draw.First+draw.Count] = s.instances[i]
			draw.Count++
		}
	}
	*list = frame.DrawList{Draws: draws, Instances: instances}
}

// nearestFirst orders draws by how far from the eye their instances reach, so that
// a floor or a backdrop comes last, and is not shaded where it is hidden.
func (c *culler) nearestFirst(draws []frame.Draw, s *Scene, chosen []int32, forward geom.Vec3) {
	c.reach = scratch.Resize(c.reach, len(s.byKey))
	clear(c.reach)
	for _, i := range chosen {
		c.reach[s.placed[i].solid.Index] += s.balls[i].XYZ().Dot(forward) + s.balls[i].W
	}
	slices.SortStableFunc(draws, func(p, q frame.Draw) int {
		return cmp.Compare(c.reach[p.Index]/float32(p.Count), c.reach[q.Index]/float32(q.Count))
	})
}
