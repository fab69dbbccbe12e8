// Package assembly lays a model out as a flat list of what it draws.
package assembly

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Assembly is a model laid out as a flat list of what it draws.
type Assembly struct {
	*model3d.Model
	Parts        []Part
	Shapes       int // how many different parts there are
	LightNodes   []int
	RestMatrices []geom.Mat4 // of each node
	Bends        bool        // a part is skinned or morphed
	Convex       bool        // no face that it shows can hide another
	LightUnit    float32     // see [model3d.LightUnit]
}

// Part is one primitive at one node.
type Part struct {
	model3d.Primitive
	Node, Skin int
	Shape      int  // shared by the parts that can be drawn together
	AtOrigin   bool // at rest, its node's matrix changes nothing
}

// New lays out a model.
func New(m *model3d.Model) *Assembly {
	var pose model3d.Pose
	m.Rest(&pose)
	a := &Assembly{Model: m, RestMatrices: m.Matrices(nil, &pose), LightUnit: model3d.LightUnit(m.Lights)}
	type shape struct {
		model3d.Primitive
		skinned bool
	}
	shapes := map[shape]int{}
	for _, i := range m.Scene {
		node := &m.Nodes[i]
		if node.Light >= 0 {
			a.LightNodes = append(a.LightNodes, i)
		}
		if node.Mesh < 0 {
			continue
		}
		for _, primitive := range m.Meshes[node.Mesh].Primitives {
			p := Part{Primitive: primitive, Node: i, Skin: -1, AtOrigin: a.RestMatrices[i] == geom.Mat4Identity()}
			if primitive.Joints != nil {
				p.Skin = node.Skin
			}
			key := shape{primitive, p.Skin >= 0}
			if _, known := shapes[key]; !known {
				shapes[key] = len(shapes)
			}
			p.Shape = shapes[key]
			a.Parts = append(a.Parts, p)
			a.Bends = a.Bends || p.Skin >= 0 || len(p.Targets) > 0
		}
	}
	a.Shapes = len(shapes)
	return a
}

// Single returns the assembly of one primitive, such as a box.
func Single(p model3d.Primitive) *Assembly {
	return &Assembly{
		Model: &model3d.Model{Bounds: p.Bounds}, Shapes: 1, RestMatrices: []geom.Mat4{geom.Mat4Identity()},
		Parts: []Part{{Primitive: p, Skin: -1, AtOrigin: true}}, Convex: true,
	}
}
