package window

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/plugins/scene"
)

// viewport is the part of a window's pixels that shows the surface.
func viewport(surface, pixels image.Point, scaling scene.Scaling) image.Rectangle {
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

// geometry relates a window's three grids. The mouse reports points, GL draws
// pixels (more of them on a dense display), and the game knows only its surface.
type geometry struct {
	surface, points, pixels image.Point
	scaling                 scene.Scaling
}

func (g geometry) viewport() image.Rectangle { return viewport(g.surface, g.pixels, g.scaling) }

// density is how many pixels make a point.
func (g geometry) density() float32 { return float32(g.pixels.X) / float32(g.points.X) }

// toSurface converts a position in points. One over the bars is off the surface.
func (g geometry) toSurface(x, y float32) (float32, float32) {
	view, density := g.viewport(), g.density()
	return (x*density - float32(view.Min.X)) * float32(g.surface.X) / float32(view.Dx()),
		(y*density - float32(view.Min.Y)) * float32(g.surface.Y) / float32(view.Dy())
}

// toPoints undoes toSurface.
func (g geometry) toPoints(x, y float32) (float32, float32) {
	view, density := g.viewport(), g.density()
	return (x*float32(view.Dx())/float32(g.surface.X) + float32(view.Min.X)) / density,
		(y*float32(view.Dy())/float32(g.surface.Y) + float32(view.Min.Y)) / density
}
