package frame

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// MaxViews is how many secondary views are drawn.
const MaxViews = 8

// View is a secondary view in a frame.
type View struct {
	Shot
	Entity   world.Entity
	Pixels   image.Point // the size at which it is drawn
	Every    int
	Mirror   bool
	Target   asset.Image     // of a camera
	Viewport image.Rectangle // in the frame's pixels, for a camera without a Target

	OnSurface image.Rectangle // the same, in the surface's
}
