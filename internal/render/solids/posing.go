package solids

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// poser poses models for the moment that a frame shows.
type poser struct {
	pose, spare model3d.Pose
	matrices    []geom.Mat4
}

// posePosed leaves an entity's own pose in g.pose.
func (g *gatherer) posePosed(e world.Entity, m *model3d.Model, now *scene.Pose) {
	src := g.src
	p := &g.poser
	now.Sample(src.View, m, &p.pose)
	if src.Previous == nil {
		return
	}
	if before := world.Reader[scene.Pose](src.Previous).Get(e); before != nil && before.Nodes.Len() == now.Nodes.Len() {
		before.Sample(src.Previous, m, &p.spare)
		p.pose.Blend(&p.spare, 1-src.Alpha)
	}
}

// poseAnimated leaves an animator's pose in g.pose, wound back towards the previous view.
func (g *gatherer) poseAnimated(e world.Entity, m *model3d.Model, a scene.Animator) {
	src := g.src
	if src.Previous != nil {
		before := world.Reader[scene.Animator](src.Previous).Get(e)
		if before != nil && before.Clip == a.Clip && before.Time != a.Time {
			back := (src.Alpha - 1) * float32(int64(src.View.Tick()-src.Previous.Tick())) / float32(src.TickRate)
			a.Advance(a.In(src.View, m), back)
			a.Fade = geom.Lerp(before.Fade, a.Fade, src.Alpha)
			if a.Fade > 0 {
				a.From.Advance(a.From.In(src.View, m), back)
			}
		}
	}
	a.Sample(src.View, m, &g.pose, &g.spare)
}
