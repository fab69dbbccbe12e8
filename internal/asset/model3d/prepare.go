package model3d

// Prepare works out what posing and culling need: the order of the nodes, the rest pose and all bounds.
// A reader calls it last, on a model whose indices it has checked and whose nodes form no loop.
func Prepare(m *Model) {
	m.order = parentsFirst(m.Nodes)
	for i := range m.Nodes {
		node := &m.Nodes[i]
		node.firstWeight = len(m.rest.Weights)
		m.rest.Nodes = append(m.rest.Nodes, node.Rest)
		m.rest.Weights = append(m.rest.Weights, node.Weights...)
	}

	measured := map[*Geometry]bool{}
	for _, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			if !measured[p.Geometry] {
				measured[p.Geometry] = true
				p.measure()
			}
		}
	}
	m.Bounds = m.restBounds()
}

func parentsFirst(nodes []Node) []int {
	order := make([]int, 0, len(nodes))
	children := make([][]int, len(nodes))
	for i, node := range nodes {
		if node.Parent < 0 {
			order = append(order, i)
		} else {
			children[node.Parent] = append(children[node.Parent], i)
		}
	}
	for next := 0; next < len(order); next++ {
		order = append(order, children[order[next]]...)
	}
	return order
}

// restBounds is the box round the scene at rest, or the zero box if it draws nothing.
func (m *Model) restBounds() Box {
	bounds := EmptyBox()
	matrices := m.Matrices(nil, &m.rest)
	for _, i := range m.Scene {
		node := &m.Nodes[i]
		if node.Mesh < 0 {
			continue
		}
		for _, p := range m.Meshes[node.Mesh].Primitives {
			if node.Skin >= 0 && p.Joints != nil {
				bounds = bounds.Union(p.SkinnedBounds(m.Joints(nil, node.Skin, matrices)))
			} else {
				bounds = bounds.Union(p.Bounds.Transform(&matrices[i]))
			}
		}
	}
	if bounds.Empty() {
		return Box{}
	}
	return bounds
}
