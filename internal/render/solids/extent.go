package solids

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Extent is a sphere round the solids of an entity and of all under it, as they are
// posed. It reports false if they have none.
func (s *Scene) Extent(e world.Entity) (centre geom.Vec3, radius float32, ok bool) {
	var balls []geom.Vec4
	box := model3d.EmptyBox()
	for i, p := range s.placed {
		owner := p.entity
		for step := 0; owner != e && owner != 0 && step < source.MaxAncestors; step++ {
			owner = s.src.View.Parent(owner)
		}
		if ball := s.balls[i]; owner == e {
			reach := geom.V3(ball.W, ball.W, ball.W)
			balls = append(balls, ball)
			box = box.Union(model3d.Box{Min: ball.XYZ().Sub(reach), Max: ball.XYZ().Add(reach)})
		}
	}
	for _, ball := range balls {
		radius = max(radius, ball.XYZ().Dist(box.Center())+ball.W)
	}
	return box.Center(), radius, balls != nil
}
