package render

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Extent is a sphere round the solids of an entity and of all under it, as they are
// posed. It reports false if they have none.
func (b *Builder) Extent(v *world.View, e world.Entity) (centre geom.Vec3, radius float32, ok bool) {
	b.build(Request{View: v}, true)
	var balls []geom.Vec4
	box := model3d.EmptyBox()
	for i, p := range b.solids.placed {
		owner := p.entity
		for step := 0; owner != e && owner != 0 && step < maxAncestors; step++ {
			owner = v.Parent(owner)
		}
		if ball := b.solids.balls[i]; owner == e {
			reach := geom.V3(ball.W, ball.W, ball.W)
			balls, box = append(balls, ball), box.Union(gltf.Box{Min: ball.XYZ().Sub(reach), Max: ball.XYZ().Add(reach)})
		}
	}
	for _, ball := range balls {
		radius = max(radius, ball.XYZ().Dist(box.Center())+ball.W)
	}
	return box.Center(), radius, balls != nil
}
