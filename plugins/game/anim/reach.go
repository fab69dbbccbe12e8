package anim

import (
	"github.com/ogkernel/ogkernel/internal/asset/humanoid"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Reach bends limbs of an entity's model towards points, after its [Graph] has posed it.
type Reach struct {
	Limbs game.List[Limb]
}

// Limb is a node, such as a foot, with the two bones above it.
type Limb struct {
	Tip    game.Text // the node's name
	Target geom.Vec3 // in the world
	Pole   geom.Vec3 // a direction in the world for the knee or elbow to point; zero keeps its side
	Weight float32   `og:"min=0,max=1"` // how far the tip goes towards Target
	_      [4]byte
}

func (r *Reach) apply(t *game.Tick, e game.Entity, m *gltf.Model, pose *gltf.Pose, matrices []geom.Mat4) []geom.Mat4 {
	toModel := t.Placement(e).Inverse()
	for _, limb := range r.Limbs.Items(t) {
		if limb.Weight <= 0 {
			continue
		}
		tip := m.Node(limb.Tip.In(t))
		if tip < 0 || m.Nodes[tip].Parent < 0 || m.Nodes[m.Nodes[tip].Parent].Parent < 0 {
			t.Warn(fault.New("anim-unbound", "the model has no node %q with two bones above it", limb.Tip.In(t)).
				Fix("%s", fault.Suggest(limb.Tip.In(t), humanoid.NodeNames(m))))
			continue
		}
		matrices = m.Matrices(matrices, pose)
		target := matrices[tip].Translation().Lerp(toModel.Point(limb.Target), min(limb.Weight, 1))
		twoBone(m, pose, matrices, tip, target, toModel.Vector(limb.Pole))
	}
	return matrices
}

// twoBone turns the two nodes above tip so that it is at target, or as near as their
// lengths allow. The tip keeps its own orientation in the model, as a foot should.
func twoBone(m *gltf.Model, pose *gltf.Pose, matrices []geom.Mat4, tip int, target, pole geom.Vec3) {
	middle := m.Nodes[tip].Parent
	root := m.Nodes[middle].Parent
	a := matrices[root].Translation()
	b := matrices[middle].Translation()
	c := matrices[tip].Translation()
	upper := a.Dist(b)
	lower := b.Dist(c)
	towards := target.Sub(a).Normalize()
	distance := geom.Clamp(a.Dist(target), geom.Abs(upper-lower), upper+lower)
	if min(upper, lower, distance) == 0 || towards == (geom.Vec3{}) {
		return
	}
	if pole == (geom.Vec3{}) {
		pole = geom.QuatBetween(c.Sub(a), towards).Rotate(b.Sub(a))
	}
	side := pole.AddScaled(towards, -pole.Dot(towards))
	if side.Len() < 1e-4*pole.Len() { // it is straight, so any side will do
		side = geom.QuatBetween(geom.V3(0, -1, 0), towards).Rotate(geom.V3(0, 0, 1))
	}
	along := (upper*upper - lower*lower + distance*distance) / (2 * distance) // by the law of cosines
	joint := a.AddScaled(towards, along).AddScaled(side.Normalize(), geom.Sqrt(max(upper*upper-along*along, 0)))

	first := geom.QuatBetween(b.Sub(a), joint.Sub(a))
	second := geom.QuatBetween(first.Rotate(c.Sub(b)), a.AddScaled(towards, distance).Sub(joint)).Mul(first)
	turn := func(node int, from, to geom.Quat) { // its parent has been turned by from, and it is to be by to
		was := humanoid.RotationOf(&matrices[node])
		at := &pose.Nodes[node].Rotation
		*at = at.Mul(was.Inverse()).Mul(from.Inverse()).Mul(to).Mul(was).Normalize()
	}
	turn(root, geom.QuatIdentity(), first)
	turn(middle, first, second)
	turn(tip, second, geom.QuatIdentity())
}
