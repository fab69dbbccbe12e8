package scene

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Caption writes words at an entity's Transform, centred on it from top to bottom.
// It is ordered as a [Sprite] is.
type Caption struct {
	Text world.Text
	// Font lists fonts to try, separated by commas: paths of TTF and OTF files,
	// and the built-in "regular", "bold", "italic" and "mono".
	Font  world.Text
	Size  float32    `og:"min=0"` // of an em, in world units; zero is 24 surface pixels
	Width float32    `og:"min=0"` // at which lines wrap; zero never wraps
	Color geom.Color `og:"default=[1,1,1,1]"`
	Layer int16
	Align Align
	// Screen fixes the text to the surface: its Transform and sizes are then in
	// pixels from the top left corner, whatever the camera does.
	Screen bool
	Hidden bool
	_      [3]byte
}
