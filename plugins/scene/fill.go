package scene

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// NineSlice keeps the border of an entity's [Sprite] in shape, whatever its Size.
type NineSlice struct {
	Left, Right, Top, Bottom uint16  // the border, in pixels of the picture
	Scale                    float32 `og:"min=0,default=1"` // units to a pixel of the border
	Repeat                   bool    // the edges and the middle repeat rather than stretch
	_                        [3]byte
}

// Tiling repeats the picture of an entity's [Sprite] over its Size, from the top left.
type Tiling struct {
	Size   geom.Vec2 // of one repeat; zero is one unit for each pixel
	Offset geom.Vec2 // moves the pattern, in units
}

// Gradient tints all that an entity draws in 2D, from one colour to another.
type Gradient struct {
	From, To geom.Vec2  // in the entity's space
	Start    geom.Color `og:"default=[1,1,1,1]"`
	End      geom.Color `og:"default=[1,1,1,1]"`
	Radial   bool       // From is the centre, and To is on the rim
	_        [3]byte
}

// Masked shows all that an entity draws in 2D only where another entity's [Sprite] or [Shape] is opaque.
type Masked struct {
	By      world.Entity // which may be Hidden
	Outside bool         // it shows where that is clear instead
	_       [7]byte
}
