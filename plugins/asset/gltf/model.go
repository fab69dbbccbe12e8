// Package gltf reads and writes glTF 2.0 models, and poses them. It is pure Go,
// so a game, the probe and a renderer all compute the same pose.
//
// Indices into a [Model]'s lists are the file's own, and -1 means none.
package gltf

import (
	"image"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits on one model. A file past them is refused.
const (
	MaxNodes   = 1 << 16
	MaxValues  = 1 << 26 // numbers in the accessors that it uses, all together
	MaxUVSets  = 4
	MaxTargets = 256 // morph targets of a mesh
)

// Models loads .gltf and .glb files with [Load].
var Models = asset.NewLoader(Load)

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
	return Node{Name: name, Rest: Placement{position, geom.QuatIdentity(), geom.V3(1, 1, 1)}, Parent: parent, Mesh: -1, Skin: -1, Camera: -1, Light: -1}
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

// AlphaMode is what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // nothing
	Mask                    // cuts holes where it is under the cutoff
	Blend                   // lets what is behind show
)

// Material is a metallic-roughness material. Its colours are linear, and multiply its textures.
type Material struct {
	Name                string
	Color               geom.Vec4
	Metallic, Roughness float32
	Emissive            geom.Vec3
	NormalScale         float32
	Occlusion           float32 // the strength of that texture
	Alpha               AlphaMode
	Cutoff              float32
	DoubleSided, Unlit  bool
	Textures            [TextureSlots]Texture
}

// NewMaterial returns a material of one linear colour, with glTF's defaults for the rest.
func NewMaterial(color geom.Vec4, metallic, roughness float32) *Material {
	m := &Material{Color: color, Metallic: metallic, Roughness: roughness, NormalScale: 1, Occlusion: 1, Cutoff: 0.5}
	for i := range m.Textures {
		m.Textures[i].Transform = geom.AffineIdentity()
	}
	return m
}

// The places of [Material.Textures]. The colour and emissive ones hold sRGB.
const (
	ColorTexture = iota
	MetallicRoughnessTexture
	NormalTexture
	OcclusionTexture
	EmissiveTexture
	TextureSlots
)

// Texture is an image, and how it is laid on a surface.
type Texture struct {
	Image     *Image // nil for no texture
	Sampler   Sampler
	UVSet     int
	Transform geom.Affine // of the texture coordinates
}

// Wrap is what lies outside a texture.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampler says how a texture is filtered. The zero value is smooth, with mipmaps, and repeats.
type Sampler struct {
	NearestMag, NearestMin, NearestMip, NoMips bool
	WrapU, WrapV                               Wrap
}

// Image is a PNG or JPEG, decoded only by a process that needs its pixels.
type Image struct {
	Name string
	Data []byte

	once   sync.Once
	pixels *image.NRGBA
	err    error
}

// Pixels decodes the image, once.
func (i *Image) Pixels() (*image.NRGBA, error) {
	i.once.Do(func() { i.pixels, i.err = asset.DecodeImage(i.Name, i.Data) })
	return i.pixels, i.err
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
