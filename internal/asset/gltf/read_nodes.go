package gltf

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// nodeReader reads the tree of nodes, once all that they carry has been read.
type nodeReader struct{ *reader }

func (r nodeReader) read() {
	m := r.model
	for i := range r.Nodes {
		m.Nodes = append(m.Nodes, r.node(place("nodes", i), &r.Nodes[i]))
	}
	r.linkParents()
	if r.failed() {
		return
	}

	var roots []int
	for i, node := range m.Nodes {
		if node.Parent < 0 {
			roots = append(roots, i)
		}
	}
	m.Scene = r.descend(roots)
	if len(m.Scene) < len(m.Nodes) {
		r.reportCycle(m.Scene)
		return
	}
	if len(r.Scenes) > 0 && r.has("scene", "scenes", r.Scene, len(r.Scenes)) {
		shown := slices.DeleteFunc(slices.Clone(r.Scenes[r.Scene].Nodes), func(i int) bool {
			return !r.has(place("scenes", r.Scene), "nodes", i, len(m.Nodes))
		})
		m.Scene = r.descend(shown)
	}
}

func (r nodeReader) linkParents() {
	for i, j := range r.Nodes {
		for _, index := range j.Children {
			if !r.has(place("nodes", i)+".children", "nodes", index, len(r.Nodes)) {
				continue
			}
			child := &r.model.Nodes[index]
			if child.Parent >= 0 {
				r.fail("gltf-cycle", "nodes[%d] %q is a child of both nodes[%d] and nodes[%d]",
					index, child.Name, child.Parent, i)
			}
			child.Parent = i
		}
	}
}

// descend lists some nodes and all under them, each once, parents first.
func (r nodeReader) descend(queue []int) (found []int) {
	seen := make([]bool, len(r.Nodes))
	for ; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node] = true
			found = append(found, node)
			queue = append(queue, r.Nodes[node].Children...)
		}
	}
	return found
}

// reportCycle names a node in a loop, by climbing from one that is not under a root.
func (r nodeReader) reportCycle(underRoots []int) {
	nodes := r.model.Nodes
	reached := make([]bool, len(nodes))
	for _, i := range underRoots {
		reached[i] = true
	}
	i := slices.Index(reached, false)
	for ; !reached[i]; i = nodes[i].Parent {
		reached[i] = true
	}
	r.fail("gltf-cycle", "nodes[%d] %q is its own ancestor", i, nodes[i].Name)
}

func (r nodeReader) node(where string, j *nodeJSON) model3d.Node {
	m := r.model
	n := model3d.NewNode(j.Name, -1, vec3(j.Translation))
	n.Rest.Rotation = quat(valueOr(j.Rotation, [4]float32{3: 1}))
	n.Rest.Scale = vec3(valueOr(j.Scale, [3]float32{1, 1, 1}))
	if j.Matrix != nil {
		n.Rest.Position, n.Rest.Rotation, n.Rest.Scale = geom.Mat4(*j.Matrix).Decompose()
	}
	n.Mesh = r.optional(where, "meshes", j.Mesh, len(m.Meshes))
	n.Skin = r.optional(where, "skins", j.Skin, len(m.Skins))
	n.Camera = r.optional(where, "cameras", j.Camera, len(m.Cameras))
	n.Light = r.optional(where, "lights", j.Extensions.Punctual.Light, len(m.Lights))
	if n.Mesh >= 0 {
		n.Weights = make([]float32, r.placeMesh(where, &n))
		copy(n.Weights, r.Meshes[n.Mesh].Weights)
		copy(n.Weights, j.Weights)
	}
	return n
}

// placeMesh checks a node's mesh against its skin and the limits, and returns how many morph targets it has.
func (r nodeReader) placeMesh(where string, n *model3d.Node) (targets int) {
	for _, p := range r.model.Meshes[n.Mesh].Primitives {
		if !r.spend(where, 16+len(p.Targets), 1) { // each placing of a primitive costs a matrix
			return 0
		}
		targets = max(targets, len(p.Targets))
		if n.Skin < 0 || p.Joints == nil {
			continue
		}
		joints := len(r.model.Skins[n.Skin].Joints)
		if r.spend(where, len(p.Joints)+joints, 4) {
			highest := slices.Max(cast[uint16](p.Joints))
			r.has(where+"'s JOINTS_0", place("skins", n.Skin)+".joints", int(highest), joints)
		}
	}
	return targets
}

// expandInstances hands the mesh of each instanced node to new children, one for each instance.
func (r nodeReader) expandInstances() {
	m := r.model
	for _, i := range slices.Clone(m.Scene) {
		attributes := r.Nodes[i].Extensions.Instancing.Attributes
		parent := m.Nodes[i]
		if parent.Mesh < 0 || len(attributes) == 0 {
			continue
		}
		where := place("nodes", i) + "'s instances"
		placements := r.instances(where, attributes)
		if !r.withinNodeLimit(len(m.Nodes) + len(placements)) {
			return
		}
		for _, placement := range placements {
			child := model3d.NewNode("", i, geom.Vec3{})
			child.Rest = placement
			child.Mesh = parent.Mesh
			child.Weights = parent.Weights
			r.placeMesh(where, &child)
			m.Scene = append(m.Scene, len(m.Nodes))
			m.Nodes = append(m.Nodes, child)
		}
		m.Nodes[i].Mesh = -1
	}
}

func (r nodeReader) instances(where string, attributes map[string]int) []model3d.Placement {
	list := &attributeList{source: r.source, where: where, accessors: attributes}
	positions := attribute[geom.Vec3](list, "TRANSLATION")
	rotations := attribute[[4]float32](list, "ROTATION")
	scales := attribute[geom.Vec3](list, "SCALE")
	placements := make([]model3d.Placement, min(list.count, maxNodes+1))
	for i := range placements {
		placements[i] = model3d.Placement{Rotation: geom.QuatIdentity(), Scale: geom.V3(1, 1, 1)}
		if positions != nil {
			placements[i].Position = positions[i]
		}
		if rotations != nil {
			placements[i].Rotation = quat(rotations[i])
		}
		if scales != nil {
			placements[i].Scale = scales[i]
		}
	}
	return placements
}
