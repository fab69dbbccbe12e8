package scene

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Sprite draws a picture, or a part of one, at an entity's Transform. Before a
// perspective camera it faces the eye.
//
// Things are drawn by rising Layer, and within a layer by rising Z.
type Sprite struct {
	Image  asset.Image // none draws a plain rectangle
	Source Region      // the part of the picture to draw; zero is all of it
	Size   geom.Vec2   // in world units; zero is one unit for each pixel of Source
	// Pivot is the point that stays at the Transform, from the centre in
	// fractions of Size: (0, -0.5) is the middle of the bottom edge.
	Pivot  geom.Vec2
	Color  geom.Color `og:"default=[1,1,1,1]"` // a tint
	Layer  int16
	Blend  Blend
	Filter Filter // zero follows the Window
	FlipX  bool   // mirrors the sprite about its pivot
	FlipY  bool
	YSort  bool // within the layer, what is lower is in front, whatever its Z
	Hidden bool
}

var _ [56]byte = [unsafe.Sizeof(Sprite{})]byte{}

// Region is a rectangle of a picture, in pixels from its top left.
type Region struct{ X, Y, W, H uint16 }

// Cell is the region at a column and row of a sheet of cells w by h pixels.
func Cell(column, row, w, h int) Region {
	return Region{uint16(column * w), uint16(row * h), uint16(w), uint16(h)}
}
