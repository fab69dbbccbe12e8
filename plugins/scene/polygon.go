package scene

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Polygon fills an outline, convex or not, or else draws a mesh of triangles. It is ordered as a [Shape] is.
type Polygon struct {
	Points world.List[geom.Vec2] // in the entity's space
	// Indices, three for each triangle, make it a mesh. Without them the Points are an outline.
	Indices world.List[uint16]
	// UV places the Image: for each point, from (0, 0) at its top left to (1, 1). Without it
	// it repeats, a pixel to a unit, as it does past 1.
	UV     world.List[geom.Vec2]
	Colors world.List[geom.Color] // a tint for each point
	Image  asset.Image
	Color  geom.Color `og:"default=[1,1,1,1]"`
	Layer  int16
	Blend  Blend
	Filter Filter // zero follows the Window
	YSort  bool
	Hidden bool
	_      [2]byte
}

// Line draws a thick line through some points. It is ordered as a [Shape] is.
type Line struct {
	Points world.List[geom.Vec2] // in the entity's space
	Width  float32               `og:"min=0,default=1"`
	Color  geom.Color            `og:"default=[1,1,1,1]"`
	Layer  int16
	Blend  Blend
	Closed bool // it returns to its first point
	Round  bool // at its ends and corners
	YSort  bool
	Hidden bool
	_      [5]byte
}

// Arc draws part of a ring or a disc round an entity's Transform. It is ordered as a [Shape] is.
type Arc struct {
	Radius float32    `og:"min=0"`
	Width  float32    `og:"min=0"`    // of the ring, inside the radius; zero fills it to the centre
	From   float32    `og:"unit=deg"` // anticlockwise from +X
	Sweep  float32    `og:"min=-360,max=360,unit=deg"`
	Color  geom.Color `og:"default=[1,1,1,1]"`
	Layer  int16
	Blend  Blend
	YSort  bool
	Hidden bool
	_      [3]byte
}
