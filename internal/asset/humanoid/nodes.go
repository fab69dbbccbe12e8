package humanoid

import (
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// NodeNames lists the names of a model's nodes.
func NodeNames(m *gltf.Model) (names []string) {
	for _, n := range m.Nodes {
		names = append(names, n.Name)
	}
	return names
}

// RestMatrices places each node of a model at rest.
func RestMatrices(m *gltf.Model) []geom.Mat4 {
	var rest gltf.Pose
	m.Rest(&rest)
	return m.Matrices(nil, &rest)
}

// RotationOf is the way that a node's matrix faces.
func RotationOf(m *geom.Mat4) geom.Quat {
	_, q, _ := m.Decompose()
	return q
}
