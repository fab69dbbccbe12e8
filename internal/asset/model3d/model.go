// Package model3d is a 3D model in memory, whatever file it came from, and its poses. It is pure Go,
// so a game, the probe and a renderer all compute the same pose. It reads no files: package modelfile does.
//
// Indices into a [Model]'s lists are the file's own, and -1 means none.
package model3d

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// MaxUVSets is how many sets of texture coordinates a geometry has. Like [TextureSlots], it may grow.
const MaxUVSets = 4

// Model is a glTF file's default scene, with all that it refers to.
type Model struct {
	Nodes     []Node
	Meshes    []Mesh
	Materials []*Material
	Images    []*Image
	Skins     []Skin
	Clips     []Clip
	Cameras   []Camera
	Lights    []Light

	Scene  []int // the nodes that are shown, parents first
	Bounds Box   // of the scene at rest

	// Warnings are the faults that did not stop the model from loading, such as an OBJ's missing materials.
	Warnings []error

	order []int // every node, parents first
	rest  Pose
}

// Node is a place in the model, which may carry a mesh, a camera or a light.
// Make one with [NewNode].
type Node struct {
	Name                              string
	Rest                              Placement // in its parent
	Parent, Mesh, Skin, Camera, Light int
	Weights                           []float32 // of its mesh's morph targets, at rest

	firstWeight int // in a Pose
}

// NewNode returns a node that carries nothing, at a point in its parent.
func NewNode(name string, parent int, position geom.Vec3) Node {
	return Node{
		Name:   name,
		Rest:   Placement{position, geom.QuatIdentity(), geom.V3(1, 1, 1)},
		Parent: parent,
		Mesh:   -1,
		Skin:   -1,
		Camera: -1,
		Light:  -1,
	}
}

// Single returns a model of one node that draws some primitives.
func Single(primitives ...Primitive) *Model {
	node := NewNode("", -1, geom.Vec3{})
	node.Mesh = 0
	return &Model{Nodes: []Node{node}, Meshes: []Mesh{{Primitives: primitives}}}
}

// Mesh is the primitives that a node draws.
type Mesh struct {
	Name       string
	Primitives []Primitive
}

// Primitive is geometry in one material. Primitives that share their accessors share their Geometry.
type Primitive struct {
	*Geometry
	Material *Material
}

// Skin is the joints that bend a mesh.
type Skin struct {
	Joints      []int       // nodes
	InverseBind []geom.Mat4 // from the mesh's space to each joint's
}

// Camera is a camera that looks along its node's -Z.
type Camera struct {
	Name      string
	Fov       float32 // from top to bottom, in degrees; 0 if orthographic
	Height    float32 // in view, if orthographic
	Near, Far float32 // Far is 0 for no limit
}

// Light is a KHR_lights_punctual light, which shines along its node's -Z.
type Light struct {
	Name         string
	Kind         string    // directional, point or spot
	Color        geom.Vec3 // linear
	Intensity    float32   // lux if directional, otherwise candela
	Range        float32   // 0 for no limit
	Inner, Outer float32   // half-angles of a spot's cone, in radians
}

// IsFile reports whether a path has the extension of a model.
func IsFile(path string) bool {
	return slices.Contains([]string{".gltf", ".glb", ".obj"}, asset.Ext(path))
}

// Node returns the index of the first node with a name, or -1.
func (m *Model) Node(name string) int {
	return slices.IndexFunc(m.Nodes, func(n Node) bool { return n.Name == name })
}

// Clip returns the clip with a name, or nil.
func (m *Model) Clip(name string) *Clip {
	for i := range m.Clips {
		if m.Clips[i].Name == name {
			return &m.Clips[i]
		}
	}
	return nil
}

// Triangles counts the triangles of every mesh once, however often it is drawn.
func (m *Model) Triangles() (count int) {
	for _, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			count += p.Triangles()
		}
	}
	return count
}
