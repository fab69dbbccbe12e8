// Package ragdoll makes a skinned glTF model go limp.
//
//	ragdoll.Use(g)
//	t.Add(enemy, ragdoll.Ragdoll{Mass: 70})
//
// Each bone that moves enough of the skin becomes a body in the shape of that skin, on a ball joint.
// docs/collision3d.md is the manual.
package ragdoll

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/anim"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Ragdoll is the component og.Ragdoll, for a shared entity with a model and no parent. The model falls from the pose
// that it is in, and the entity follows it. Removing the component ends that. The settings count when it is added.
type Ragdoll struct {
	_         struct{}  `og:"name=og.Ragdoll"`
	Mass      float32   `og:"min=0.001,default=70,unit=kg"`
	Velocity  game.Vec3 `og:"unit=m/s" doc:"At the start. That of a character, which is removed, is added."`
	Cone      float32   `og:"min=0.01,default=0.9,unit=rad" doc:"How far each joint swings."`
	Twist     float32   `og:"min=0,default=0.3,unit=rad" doc:"How far it twists, each way."`
	Stiffness float32   `og:"min=0,default=0.1" doc:"The share of a limb's weight that its joint's friction holds."`

	Limbs game.List[game.Entity] `doc:"Its bodies, parents first. The module fills it."`

	built  bool
	offset game.Vec3 // of the entity from its first limb
}

// Limb is the component og.RagdollLimb, which says what a body belongs to.
type Limb struct {
	_     struct{} `og:"name=og.RagdollLimb"`
	Owner game.Entity
	Bone  game.Text

	node int32
}

// Module is a game's ragdolls.
type Module struct {
	physics  *physics3d.Module
	models   *model.Module
	ragdolls *world.Query1[Ragdoll]
	limbs    *world.Query1[Limb]

	fresh    []game.Entity
	matrices []geom.Mat4
	byNode   []game.Entity
}

// Use adds ragdolls to a game, and with them the modules physics3d, model and anim, after all of which it runs.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		anim.Use(g)
		m := &Module{
			physics:  physics3d.Use(g),
			models:   model.Use(g),
			ragdolls: game.Query1[Ragdoll](g, game.OnlyShared(), game.With[game.Transform](), game.With[scene.Model]()),
			limbs:    game.Query1[Limb](g, game.OnlyShared(), game.ReadOnly()),
		}
		g.System("og.ragdoll", m.run, game.Last())
		return m
	})
}

func (m *Module) run(t *game.Tick) {
	for e, limb := range m.limbs.All() {
		if r := game.Read[Ragdoll](t, limb.Owner); r == nil || !r.built {
			t.Despawn(e)
			game.Remove[scene.Pose](t, limb.Owner)
		}
	}
	m.fresh = m.fresh[:0]
	for e, r := range m.ragdolls.All() {
		if r.built {
			m.pose(t, e, r)
		} else {
			m.fresh = append(m.fresh, e)
		}
	}
	for _, e := range m.fresh {
		m.build(t, e)
	}
}

// pose puts a model's bones where its limbs are.
func (m *Module) pose(t *game.Tick, e game.Entity, r *Ragdoll) {
	file, pose := model.Info(t, game.Read[scene.Model](t, e).Asset), game.Get[scene.Pose](t, e)
	if file == nil || pose == nil || pose.Nodes.Len() != len(file.Nodes) {
		return
	}
	m.byNode = append(m.byNode[:0], make([]game.Entity, len(file.Nodes))...)
	for i, body := range r.Limbs.Items(t) {
		limb := game.Read[Limb](t, body)
		if limb == nil || limb.node < 0 || int(limb.node) >= len(file.Nodes) {
			continue
		}
		m.byNode[limb.node] = body
		if i == 0 {
			game.Get[game.Transform](t, e).Position = t.Placement(body).Translation().Add(r.offset)
		}
	}
	m.matrices = append(m.matrices[:0], make([]geom.Mat4, len(file.Nodes))...)
	nodes, place := pose.Nodes.Items(t), t.Placement(e)
	for _, i := range file.Scene {
		above := place
		if parent := file.Nodes[i].Parent; parent >= 0 {
			above = m.matrices[parent]
		}
		if at := game.Read[game.Transform](t, m.byNode[i]); at != nil {
			follow(&nodes[i], above, at)
		}
		m.matrices[i] = above.Mul(geom.Mat4TRS(nodes[i].Position, nodes[i].Rotation, nodes[i].Scale))
	}
}

// follow places a node, whose parent is at a matrix, at a transform of the world.
func follow(node *model3d.Placement, above geom.Mat4, at *game.Transform) {
	_, rotation, _ := above.Decompose()
	node.Position, node.Rotation = above.Inverse().Point(at.Position), rotation.Inverse().Mul(at.Rotation).Normalize()
}
