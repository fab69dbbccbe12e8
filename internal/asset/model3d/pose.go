package model3d

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Placement is where a node is in its parent.
type Placement struct {
	Position geom.Vec3
	Rotation geom.Quat
	Scale    geom.Vec3
}

// Pose is a placement for each node of a model, and the weights of all their
// morph targets. Reuse one, and posing allocates nothing.
type Pose struct {
	Nodes   []Placement
	Weights []float32 // node by node: see [Model.Weights]
}

// Rest puts p in the model's rest pose.
func (m *Model) Rest(p *Pose) {
	p.Nodes = append(p.Nodes[:0], m.rest.Nodes...)
	p.Weights = append(p.Weights[:0], m.rest.Weights...)
}

// Weights is the part of a pose's weights that belongs to a node.
func (m *Model) Weights(p *Pose, node int) []float32 {
	return p.Weights[m.Nodes[node].firstWeight:][:len(m.Nodes[node].Weights)]
}

// Blend moves p towards another pose of the same model: none of the way at 0, all of it at 1.
func (p *Pose) Blend(to *Pose, t float32) {
	for i, b := range to.Nodes {
		if a := &p.Nodes[i]; *a != b {
			*a = Placement{a.Position.Lerp(b.Position, t), a.Rotation.Slerp(b.Rotation, t), a.Scale.Lerp(b.Scale, t)}
		}
	}
	for i, w := range to.Weights {
		p.Weights[i] = geom.Lerp(p.Weights[i], w, t)
	}
}

// Matrices returns, in the memory of into, each node's matrix to the model's space.
func (m *Model) Matrices(into []geom.Mat4, p *Pose) []geom.Mat4 {
	into = slices.Grow(into[:0], len(m.Nodes))[:len(m.Nodes)]
	for _, i := range m.order {
		at := &p.Nodes[i]
		into[i] = geom.Mat4TRS(at.Position, at.Rotation, at.Scale)
		if parent := m.Nodes[i].Parent; parent >= 0 {
			into[i] = into[parent].Mul(into[i])
		}
	}
	return into
}

// Joints appends the matrices that take a skinned mesh to the model's space, given
// the result of [Model.Matrices]. The mesh's own node plays no part.
func (m *Model) Joints(joints []geom.Mat4, skin int, matrices []geom.Mat4) []geom.Mat4 {
	s := &m.Skins[skin]
	for i, node := range s.Joints {
		joints = append(joints, matrices[node].Mul(s.InverseBind[i]))
	}
	return joints
}

// Posed yields each primitive that the scene draws, with its positions in the
// model's space. They are good until the next is yielded.
func (m *Model) Posed(p *Pose) iter.Seq2[Primitive, []geom.Vec3] {
	return func(yield func(Primitive, []geom.Vec3) bool) {
		matrices := m.Matrices(nil, p)
		var positions []geom.Vec3
		for _, i := range m.Scene {
			node := &m.Nodes[i]
			if node.Mesh < 0 {
				continue
			}
			var joints []geom.Mat4
			if node.Skin >= 0 {
				joints = m.Joints(nil, node.Skin, matrices)
			}
			for _, primitive := range m.Meshes[node.Mesh].Primitives {
				positions = primitive.Deform(positions[:0], m.Weights(p, i), joints)
				if joints == nil || primitive.Joints == nil {
					for k, at := range positions {
						positions[k] = matrices[i].Point(at)
					}
				}
				if !yield(primitive, positions) {
					return
				}
			}
		}
	}
}
