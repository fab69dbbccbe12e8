package ragdoll

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// bone is a node of a model while its ragdoll is built.
type bone struct {
	at     game.Transform // in the world
	skin   []game.Vec3    // the vertices that it moves most, in the world
	middle game.Vec3      // of those, in its own space
	body   game.Entity    // its own, or else that of the nearest ancestor that has one
}

// build spawns an entity's limbs.
func (m *Module) build(t *game.Tick, e game.Entity) {
	file, pose := m.models.Pose(t, e)
	if file == nil {
		return
	}
	r := *game.Read[Ragdoll](t, e)
	if c := game.Read[physics3d.Character](t, e); c != nil {
		r.Velocity = r.Velocity.Add(c.Velocity)
	}
	bones := bonesOf(file, pose, t.Placement(e))
	var limbs []game.Entity
	var levers []float32
	for _, i := range file.Scene {
		b := &bones[i]
		if parent := file.Nodes[i].Parent; parent >= 0 {
			b.body = bones[parent].body
		}
		if b.skin == nil {
			continue
		}
		above := b.body
		if above == 0 && len(limbs) > 0 { // legs and a spine may hang from a root that has no skin
			above = limbs[0]
		}
		b.body = b.spawn(t, &r, above, Limb{Owner: e, Bone: t.Text(file.Nodes[i].Name), node: int32(i)})
		limbs, levers = append(limbs, b.body), append(levers, b.middle.Len())
	}
	kept := game.Get[Ragdoll](t, e)
	kept.built = true
	kept.Limbs.Set(t, limbs...)
	if len(limbs) == 0 {
		t.Warn(fault.New("ragdoll-no-skin", "the model of %s has no skin to make a ragdoll of", t.ID(e)).
			Fix("export it with its armature, or give it a physics3d.Body"))
		return
	}
	kept.offset = t.Placement(e).Translation().Sub(t.Placement(limbs[0]).Translation())
	t.Add(e, scene.Pose{Nodes: game.NewList(t, pose.Nodes...), Weights: game.NewList(t, pose.Weights...)})
	game.Remove[physics3d.Character](t, e)
	m.physics.Refresh(t)
	m.weigh(t, &r, limbs, levers)
	m.excuseOverlaps(t, limbs)
}

// bonesOf gives each vertex to the bone that moves it most, and then those of small bones to their parents.
func bonesOf(file *model3d.Model, pose *model3d.Pose, place geom.Mat4) []bone {
	bones, matrices := make([]bone, len(file.Nodes)), file.Matrices(nil, pose)
	for i := range bones {
		bones[i].at.Position, bones[i].at.Rotation, _ = place.Mul(matrices[i]).Decompose()
	}
	var all []game.Vec3
	for _, i := range file.Scene {
		node := &file.Nodes[i]
		if node.Mesh < 0 || node.Skin < 0 {
			continue
		}
		joints := file.Joints(nil, node.Skin, matrices)
		for _, primitive := range file.Meshes[node.Mesh].Primitives {
			positions := primitive.Deform(nil, file.Weights(pose, i), joints)
			for v, weights := range primitive.Weights {
				strongest := primitive.Joints[v][slices.Index(weights[:], slices.Max(weights[:]))&3]
				b := &bones[file.Skins[node.Skin].Joints[min(int(strongest), len(joints)-1)]]
				b.skin, all = append(b.skin, place.Point(positions[v])), append(all, place.Point(positions[v]))
			}
		}
	}
	const smallest = 0.12 // a limb's size, as a share of the whole
	least := smallest * sizeOf(all)
	for _, i := range slices.Backward(file.Scene) {
		if b, parent := &bones[i], file.Nodes[i].Parent; parent >= 0 && sizeOf(b.skin) < least {
			bones[parent].skin, b.skin = append(bones[parent].skin, b.skin...), nil
		}
	}
	return bones
}

// sizeOf is the diagonal of the box round some points.
func sizeOf(points []game.Vec3) float32 {
	if len(points) == 0 {
		return 0
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = low.Min(p), high.Max(p)
	}
	return low.Dist(high)
}

// outline is the points of a bone's skin that stand out furthest in 26 directions, in its own space. Each is moved
// out a little, so that even a flat skin has a hull.
func (b *bone) outline() (points []game.Vec3) {
	back, padding := b.at.Rotation.Inverse(), sizeOf(b.skin)/100
	for i := range 27 {
		way := game.V3(float32(i%3-1), float32(i/3%3-1), float32(i/9-1)).Normalize()
		if way == (game.Vec3{}) {
			continue
		}
		inWorld, furthest := b.at.Rotation.Rotate(way), b.skin[0]
		for _, p := range b.skin {
			if p.Sub(furthest).Dot(inWorld) > 0 {
				furthest = p
			}
		}
		points = append(points, back.Rotate(furthest.Sub(b.at.Position)).AddScaled(way, padding))
	}
	return points
}

// spawn makes a bone's body, on a joint to the one above it if there is one.
func (b *bone) spawn(t *game.Tick, r *Ragdoll, above game.Entity, limb Limb) game.Entity {
	points := b.outline()
	for _, p := range points {
		b.middle = b.middle.AddScaled(p, 1/float32(len(points)))
	}
	const spinDamping = 1 // flesh does not ring
	e := t.Spawn(b.at, limb, physics3d.Hull(t, points...),
		physics3d.Body{Velocity: r.Velocity, SpinDamping: spinDamping})
	if above != 0 {
		t.Add(e, physics3d.Joint{
			Kind: physics3d.Ball, Other: above, Axis: b.middle,
			Cone: r.Cone, Limited: true, Min: -r.Twist, Max: r.Twist,
		})
	}
	return e
}

// weigh shares the mass out by volume, and gives each joint its friction. No limb is so light that its
// neighbours would toss it about.
func (m *Module) weigh(t *game.Tick, r *Ragdoll, limbs []game.Entity, levers []float32) {
	masses := make([]float32, len(limbs))
	for i, e := range limbs {
		masses[i] = m.physics.Mass(t, e)
	}
	least, total := slices.Max(masses)/10, float32(0)
	for i := range masses {
		masses[i] = max(masses[i], least)
		total += masses[i]
	}
	gravity := m.physics.Settings.Read().Gravity.Len()
	for i, e := range limbs {
		mass := r.Mass * masses[i] / total
		game.Get[physics3d.Body](t, e).Mass = mass
		if joint := game.Get[physics3d.Joint](t, e); joint != nil {
			joint.MaxForce = r.Stiffness * mass * gravity * levers[i]
		}
	}
}

// excuseOverlaps ties limbs that start in each other, such as two thighs, by a rope that is never taut, since jointed
// bodies do not collide.
func (m *Module) excuseOverlaps(t *game.Tick, limbs []game.Entity) {
	const slack = 1e6
	for i, e := range limbs {
		shape, at := *game.Read[physics3d.Collider](t, e), *game.Read[game.Transform](t, e)
		for _, other := range m.physics.Overlapping(t, nil, shape, at, physics3d.Filter{}) {
			if joint := game.Read[physics3d.Joint](t, e); slices.Contains(limbs[:i], other) && joint.Other != other {
				t.Spawn(game.Parent{Entity: e},
					physics3d.Joint{Kind: physics3d.Rope, Body: e, Other: other, Length: slack})
			}
		}
	}
}
