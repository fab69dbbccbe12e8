// Package gltf loads 3D models, and lets a game or a tool build its own. A model has the parts of a glTF 2.0
// file, whichever format it was read from.
//
// Indices into a [Model]'s lists are the file's own, and -1 means none.
package gltf

import (
	"image"

	gltffile "github.com/ogkernel/ogkernel/internal/asset/gltf"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Models loads .gltf, .glb and .obj files, with the files that they name.
var Models = modelfile.Models

// Encode writes a model as a .glb file. It reads Nodes, Meshes, Skins and Clips, and the materials and
// images that those use; cameras and lights are left out. It checks nothing: loading does.
func Encode(m *Model) ([]byte, error) { return gltffile.Encode(m) }

type (
	// Model is a file's default scene: its Nodes, Meshes, Materials, Skins, Clips, Cameras and Bounds.
	Model = model3d.Model
	// Node is a named place in a model, at its Rest in its Parent, which may carry a Mesh, a Skin or a Camera.
	Node = model3d.Node
	// Mesh is the Primitives that a node draws.
	Mesh = model3d.Mesh
	// Primitive is a Geometry in one Material.
	Primitive = model3d.Primitive
	// Geometry is the Indices of triangles, and the Positions, Normals, UVs, Colors, Joints and Weights of vertices.
	Geometry = model3d.Geometry
	// Material is a linear Color, Metallic, Roughness and Emissive, which multiply its Textures.
	Material = model3d.Material
	// Image is the picture of a texture.
	Image = model3d.Image
	// Skin is the Joints that bend a mesh, with their InverseBind matrices.
	Skin = model3d.Skin
	// Clip is an animation: a Name, a Duration in seconds, and Channels.
	Clip = model3d.Clip
	// Channel animates one Property of one Node, by the Times and Values of its keys.
	Channel = model3d.Channel
	// Pose is a placement for each of a model's Nodes, and the Weights of their morph targets.
	Pose = model3d.Pose
	// Placement is the Position, Rotation and Scale of a node in its parent.
	Placement = model3d.Placement
	// Box is a box along the axes, from Min to Max.
	Box = model3d.Box
)

// What a [Channel] animates.
const (
	Translation = model3d.Translation
	Rotation    = model3d.Rotation
	Scale       = model3d.Scale
	Weights     = model3d.Weights
)

// How a [Channel] gets from key to key.
const (
	Linear      = model3d.Linear
	Step        = model3d.Step
	CubicSpline = model3d.CubicSpline // each key has an in-tangent, a value and an out-tangent
)

// The places of a [Material]'s Textures. The colour and emissive ones hold sRGB.
const (
	ColorTexture             = model3d.ColorTexture
	MetallicRoughnessTexture = model3d.MetallicRoughnessTexture
	NormalTexture            = model3d.NormalTexture
	OcclusionTexture         = model3d.OcclusionTexture
	EmissiveTexture          = model3d.EmissiveTexture
)

// What the alpha of a [Material] does.
const (
	Opaque = model3d.Opaque // nothing
	Mask   = model3d.Mask   // cuts holes where it is under the Cutoff
	Blend  = model3d.Blend  // lets what is behind show
)

// Single returns a model of one node that draws some primitives.
func Single(primitives ...Primitive) *Model { return model3d.Single(primitives...) }

// NewNode returns a node that carries nothing, at a point in its parent.
func NewNode(name string, parent int, position geom.Vec3) Node {
	return model3d.NewNode(name, parent, position)
}

// NewMaterial returns a material of one linear colour, with glTF's defaults for the rest.
func NewMaterial(color geom.Vec4, metallic, roughness float32) *Material {
	return model3d.NewMaterial(color, metallic, roughness)
}

// NewImage returns an image of pixels that were made rather than read.
func NewImage(pixels *image.NRGBA) *Image { return model3d.NewImage(pixels) }

// NewBox returns a cube of side 1. Like the other shapes it is centred on the origin, and has normals and
// texture coordinates.
func NewBox() *Geometry { return model3d.NewBox() }

// NewSphere returns a ball of diameter 1, with a number of segments round it.
func NewSphere(segments int) *Geometry { return model3d.NewSphere(segments) }

// NewCylinder returns an upright cylinder of diameter and height 1.
func NewCylinder(segments int) *Geometry { return model3d.NewCylinder(segments) }

// NewCone returns a cone of diameter and height 1 that points up.
func NewCone(segments int) *Geometry { return model3d.NewCone(segments) }
