package platform

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Viewport is the part of a window's pixels that shows the surface.
func Viewport(surface, pixels image.Point, scaling scene.Scaling) image.Rectangle {
	if scaling == scene.ScaleStretch {
		return image.Rectangle{Max: pixels}
	}
	scale := min(float64(pixels.X)/float64(surface.X), float64(pixels.Y)/float64(surface.Y))
	if scaling == scene.ScaleWhole && scale > 1 {
		scale = math.Floor(scale)
	}
	size := image.Pt(max(1, int(math.Round(float64(surface.X)*scale))),
		max(1, int(math.Round(float64(surface.Y)*scale))))
	return image.Rectangle{Max: size}.Add(pixels.Sub(size).Div(2))
}

// Geometry relates a window's three grids. The mouse reports points, GL draws
// pixels (more of them on a dense display), and the game knows only its surface.
type Geometry struct {
	Surface, Points, Pixels image.Point
	Scaling                 scene.Scaling
}

// Viewport is the part of the pixels that shows the surface.
func (g Geometry) Viewport() image.Rectangle { return Viewport(g.Surface, g.Pixels, g.Scaling) }

// density is how many pixels make a point.
func (g Geometry) density() float32 { return float32(g.Pixels.X) / float32(g.Points.X) }

// ToSurface converts a position in points. One over the bars is off the surface.
func (g Geometry) ToSurface(x, y float32) (float32, float32) {
	view, density := g.Viewport(), g.density()
	return (x*density - float32(view.Min.X)) * float32(g.Surface.X) / float32(view.Dx()),
		(y*density - float32(view.Min.Y)) * float32(g.Surface.Y) / float32(view.Dy())
}

// ToPoints undoes ToSurface.
func (g Geometry) ToPoints(x, y float32) (float32, float32) {
	view, density := g.Viewport(), g.density()
	return (x*float32(view.Dx())/float32(g.Surface.X) + float32(view.Min.X)) / density,
		(y*float32(view.Dy())/float32(g.Surface.Y) + float32(view.Min.Y)) / density
}

// Size is the event that tells a game how large the window is.
func (g Geometry) Size() input.Event {
	return input.Event{Kind: input.KindResize, Width: g.Points.X, Height: g.Points.Y, Scale: g.density()}
}

// Resolution is the size at which to draw a surface for the window. With
// fine, that is all the pixels that it will cover, whatever the scaling.
func (g Geometry) Resolution(surface image.Point, scaling scene.Scaling, fine bool) image.Point {
	size := Viewport(surface, g.Pixels, scaling).Size()
	if scaling == scene.ScaleWhole && size.X > surface.X && !fine {
		return surface
	}
	return size
}
