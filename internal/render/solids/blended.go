package solids

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// blendedRun is solids that are sorted as one: a see-through part, or all the parts of a faded model.
type blendedRun struct {
	indices []int32
	depth   float32
}

// listBlended lists the blended solids among some, the furthest centre first.
func (c *culler) listBlended(list *frame.DrawList, s *Scene, chosen []int32, forward geom.Vec3) {
	c.byDepth = c.byDepth[:0]
	for len(chosen) > 0 {
		run := blendedRun{indices: s.firstRun(chosen)}
		chosen = chosen[len(run.indices):]
		if !s.placed[run.indices[0]].solid.Blended() {
			continue
		}
		for _, i := range run.indices {
			run.depth += s.balls[i].XYZ().Dot(forward) / float32(len(run.indices))
		}
		c.byDepth = append(c.byDepth, run)
	}
	slices.SortFunc(c.byDepth, func(p, q blendedRun) int {
		return cmp.Or(cmp.Compare(q.depth, p.depth), cmp.Compare(p.indices[0], q.indices[0]))
	})

	list.Draws = list.Draws[:0]
	list.Instances = list.Instances[:0]
	for _, run := range c.byDepth {
		s.listRun(list, run.indices)
	}
}

// firstRun is the first of some solids, with those after it that are parts of the same faded model.
func (s *Scene) firstRun(chosen []int32) []int32 {
	first := &s.placed[chosen[0]]
	n := 1
	for first.solid.Faded && n < len(chosen) && s.placed[chosen[n]].entity == first.entity {
		n++
	}
	return chosen[:n]
}

// listRun draws a faded model's depth, then what is left in front of that, then the parts that are see-through.
func (s *Scene) listRun(list *frame.DrawList, run []int32) {
	for _, pass := range [...]frame.SolidPass{frame.DepthPass, frame.ColorPass} {
		for _, i := range run {
			if !s.placed[i].solid.SeeThrough() {
				s.listOne(list, i, pass)
			}
		}
	}
	for _, i := range run {
		solid := s.placed[i].solid
		if solid.Material.Transmission > 0 {
			s.listOne(list, i, frame.TintPass)
		}
		if solid.SeeThrough() {
			s.listOne(list, i, frame.ColorPass)
		}
	}
}

// listOne adds a solid to the last draw if it can, and otherwise begins another.
func (s *Scene) listOne(list *frame.DrawList, i int32, pass frame.SolidPass) {
	solid := s.placed[i].solid
	last := len(list.Draws) - 1
	if last >= 0 && list.Draws[last].Solid == solid && list.Draws[last].Pass == pass {
		list.Draws[last].Count++
	} else {
		list.Draws = append(list.Draws, frame.Draw{Solid: solid, First: len(list.Instances), Count: 1, Pass: pass})
	}
	list.Instances = append(list.Instances, s.instances[i])
}
