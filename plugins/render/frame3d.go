package render

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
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
}

// Solid is what the instances of a draw have in common.
type Solid struct {
	Geometry           *gltf.Geometry
	Material           gltf.Material
	Texture, NormalMap *Picture // if set, in place of the material's images
	Reflects           *View    // the picture that it shows, if it is a mirror
	Effect             *Effect
	Skinned            bool
	Mirrored           bool // its instances' matrices turn triangles over

	glass bool // it is a mirror, whether or not one is looked into
	index int  // among the frame's
}

// Instance is one placing of a [Solid]. Its layout is that of a GPU instance.
type Instance struct {
	Rows                    [3]geom.Vec4 // of its matrix to the world
	Color                   geom.Vec4    // linear; it multiplies the material's, as do the next two
	Metallic, Roughness     float32
	FirstJoint, FirstWeight float32 // indices of [Frame.Joints] and [Frame.Weights]
}

var _ [80]byte = [unsafe.Sizeof(Instance{})]byte{}
