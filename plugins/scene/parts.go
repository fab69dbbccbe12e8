package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Parts draws pieces of one picture, each in its own place, as one thing at an
// entity's Transform. It is ordered as a [Sprite] is. The rig2d module fills it
// in from a skeleton.
type Parts struct {
	Items world.List[Part] // from the back to the front
	// The meshes of the items: their corners, and their triangles in the items' order.
	Vertices  world.List[PartVertex]
	Triangles world.List[[3]uint16]

	Image  asset.Image
	Color  geom.Color `og:"default=[1,1,1,1]"` // a tint
	Layer  int16
	Filter Filter `og:"default=linear"`
	YSort  bool
	Hidden bool
	_      [3]byte
}

// Part is one of [Parts].
type Part struct {
	Place  geom.Affine // into the entity; (0, 0) is the top left of Source, and (1, 1) its bottom right
	Source Region
	Color  geom.Color
	Image  asset.Image // if it is not that of the rest
	// Triangles is how many of [Parts.Triangles] are this part's. With none it is a rectangle.
	Triangles uint16
	Blend     Blend
	_         [5]byte
}

// PartVertex is a corner of a mesh.
type PartVertex struct {
	At geom.Vec2 // before the part's Place
	UV geom.Vec2 // in shares of the part's Source, from its top left
}
