package frame

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// DrawList is instances, in runs.
type DrawList struct {
	Draws     []Draw
	Instances []Instance
}

// Draw is a run of a list's instances that one draw call can draw.
type Draw struct {
	*Solid
	First, Count int
	Pass         SolidPass
}

// SolidPass is what a draw leaves of its solids. Those that are see-through may need more than one.
type SolidPass uint8

// The passes.
const (
	ColorPass SolidPass = iota
	DepthPass           // before a faded model's colours, so that only its nearest faces show
	TintPass            // before glass's own light: it filters the colours behind
)

// Solid is what the instances of a draw have in common.
type Solid struct {
	Geometry           *model3d.Geometry
	Material           model3d.Material
	Texture, NormalMap *Picture // if set, in place of the material's images
	Reflects           *View    // the picture that it shows, if it is a mirror
	Effect             *Effect
	Skinned            bool
	Mirrored           bool // its instances' matrices turn triangles over
	Faded              bool // it is part of a model whose instance has an alpha under 1
	ExactColor         bool // the tone map leaves it alone, as a file's unlit material asks

	Glass bool // it is a mirror, whether or not one is looked into
	Index int  // among the frame's
}

// SeeThrough reports whether the material lets what is behind it show.
func (s *Solid) SeeThrough() bool {
	return s.Material.Alpha == model3d.Blend || s.Material.Transmission > 0
}

// Blended reports whether the solid is drawn over what is behind it, after the opaque ones.
func (s *Solid) Blended() bool { return s.Faded || s.SeeThrough() }

// Instance is one placing of a [Solid]. Its layout is that of a GPU instance.
type Instance struct {
	Rows                    [3]geom.Vec4 // of its matrix to the world
	Color                   geom.Vec4    // linear; it multiplies the material's, as do the next two
	Metallic, Roughness     float32
	FirstJoint, FirstWeight float32 // indices of [Frame.Joints] and [Frame.Weights]
}

var _ [80]byte = [unsafe.Sizeof(Instance{})]byte{}

// Limits on one shot. The lights nearest the camera are kept, and a light whose
// maps do not fit casts no shadow.
const (
	MaxLights     = 32
	MaxShadowMaps = 16 // three for a directional light, six for a point and one for a spot
)

// PlacedLight is a light in the world, with its defaults filled in.
type PlacedLight struct {
	Kind                scene.LightKind
	Position, Direction geom.Vec3
	Color               geom.Vec3 // linear, times its intensity
	Range               float32
	Inner, Outer        float32 // half-angles of a spot's cone, in radians
	// Its stretch of [Shot.Shadows]: cascades from the nearest, or the faces +X, -X, +Y, -Y, +Z, -Z.
	FirstMap, Maps int

	Shadows bool
	Layers  uint32
}

// ShadowMap is the depth of the solids as a light sees them.
type ShadowMap struct {
	Label          string // of its pass
	ViewProjection geom.Mat4
	Texel          float32 // its side in the world; in perspective, one unit from the light
	DrawList

	Finer bool // the map before it is a finer cascade of the same light
}

// Cascades is how many shadow maps a directional light has. They share their direction and depth.
const Cascades = 3

// Linear is a colour in linear light, without its alpha.
func Linear(c geom.Color) geom.Vec3 {
	c = c.Linear()
	return geom.V3(c.R, c.G, c.B)
}
