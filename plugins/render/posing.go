package render

import (
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// poser poses models for the moment that a frame shows.
type poser struct {
	pose, spare gltf.Pose
	matrices    []geom.Mat4
}

// posePosed leaves an entity's own pose in g.pose.
func (g *gatherer) posePosed(e world.Entity, m *gltf.Model, now *scene.Pose) {
	b, p := g.b, &g.poser
	now.Sample(b.view, m, &p.pose)
	if b.previous == nil {
		return
	}
	if before := world.Reader[scene.Pose](b.previous).Get(e); before != nil && before.Nodes.Len() == now.Nodes.Len() {
		before.Sample(b.previous, m, &p.spare)
		p.pose.Blend(&p.spare, 1-b.alpha)
	}
}

// poseAnimated leaves an animator's pose in g.pose, wound back towards the previous view.
func (g *gatherer) poseAnimated(e world.Entity, m *gltf.Model, a scene.Animator) {
	b := g.b
	if b.previous != nil {
		if before := world.Reader[scene.Animator](b.previous).Get(e); before != nil && before.Clip == a.Clip && before.Time != a.Time {
			back := (b.alpha - 1) * float32(int64(b.view.Tick()-b.previous.Tick())) / float32(b.options.TickRate)
			a.Advance(a.In(b.view, m), back)
			if a.Fade = geom.Lerp(before.Fade, a.Fade, b.alpha); a.Fade > 0 {
				a.From.Advance(a.From.In(b.view, m), back)
			}
		}
	}
	a.Sample(b.view, m, &g.pose, &g.spare)
}
