package overlay

import (
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// An icon is drawn on a square of 24 units, Y down, with a round pen.
const (
	iconSide = 24
	iconPen  = 1.4 // its radius
)

// iconPath is a line through x, y pairs. One that is filled ends where it began.
type iconPath struct {
	points []float32
	filled bool
}

func iconLine(xy ...float32) iconPath  { return iconPath{points: xy} }
func iconSolid(xy ...float32) iconPath { return iconPath{append(xy, xy[0], xy[1]), true} }

// iconArc lists points on a circle, clockwise in degrees from the right.
func iconArc(x, y, radius, from, to float32) (xy []float32) {
	const steps = 24
	for i := range steps + 1 {
		p := geom.Direction(geom.Radians(geom.Lerp(from, to, float32(i)/steps))).Scale(radius)
		xy = append(xy, x+p.X, y+p.Y)
	}
	return xy
}

var iconNames = drawn.UIIcons()

// iconPaths returns the paths of an icon, or nil.
func iconPaths(name string) []iconPath {
	type paths = []iconPath
	switch name {
	case "check":
		return paths{iconLine(5, 13, 10, 18, 19, 7)}
	case "clock":
		return paths{iconLine(iconArc(12, 12, 9.3, 0, 360)...), iconLine(12, 7, 12, 12.5, 15.5, 14.5)}
	case "close":
		return paths{iconLine(6, 6, 18, 18), iconLine(18, 6, 6, 18)}
	case "down":
		return paths{iconLine(6, 9.5, 12, 15.5, 18, 9.5)}
	case "heart":
		return paths{
			iconSolid(slices.Concat(iconArc(7.6, 9, 4.5, 135, 345), iconArc(16.4, 9, 4.5, 195, 405),
				[]float32{12, 20})...),
		}
	case "left":
		return paths{iconLine(14.5, 6, 8.5, 12, 14.5, 18)}
	case "lock":
		return paths{
			iconSolid(6, 12, 18, 12, 18, 20, 6, 20),
			iconLine(slices.Concat([]float32{8, 12}, iconArc(12, 7.5, 4, 180, 360), []float32{16, 12})...),
		}
	case "menu":
		return paths{iconLine(4, 6, 20, 6), iconLine(4, 12, 20, 12), iconLine(4, 18, 20, 18)}
	case "minus":
		return paths{iconLine(6, 12, 18, 12)}
	case "music":
		return paths{
			iconLine(9, 18, 9, 6, 19, 4, 19, 16), iconSolid(iconArc(6.8, 18, 2.2, 0, 360)...),
			iconSolid(iconArc(16.8, 16, 2.2, 0, 360)...),
		}
	case "pause":
		return paths{
			iconSolid(6.5, 5.5, 8.5, 5.5, 8.5, 18.5, 6.5, 18.5),
			iconSolid(15.5, 5.5, 17.5, 5.5, 17.5, 18.5, 15.5, 18.5),
		}
	case "play":
		return paths{iconSolid(7.5, 5, 19, 12, 7.5, 19)}
	case "plus":
		return paths{iconLine(6, 12, 18, 12), iconLine(12, 6, 12, 18)}
	case "right":
		return paths{iconLine(9.5, 6, 15.5, 12, 9.5, 18)}
	case "sound":
		return paths{
			iconSolid(3.5, 10, 6.5, 10, 11, 6, 11, 18, 6.5, 14, 3.5, 14), iconLine(iconArc(12, 12, 4.4, -35, 35)...),
			iconLine(iconArc(12, 12, 9, -45, 45)...),
		}
	case "star":
		return paths{
			iconSolid(12, 3, 14.5, 9.2, 21.1, 9.6, 16, 13.9, 17.6, 20.4, 12, 16.8, 6.4, 20.4, 8, 13.9, 2.9, 9.6, 9.5,
				9.2),
		}
	case "up":
		return paths{iconLine(6, 14.5, 12, 8.5, 18, 14.5)}
	}
	return nil
}

// distance is how far p is from the path; 0 inside one that is filled.
func (path iconPath) distance(p geom.Vec2) float32 {
	nearest := float32(iconSide)
	inside := false
	for xy := path.points; len(xy) >= 4; xy = xy[2:] {
		a, b := geom.V2(xy[0], xy[1]), geom.V2(xy[2], xy[3])
		along := geom.Clamp(p.Sub(a).Dot(b.Sub(a))/max(b.Sub(a).LenSq(), 1e-9), 0, 1)
		nearest = min(nearest, p.Dist(a.Lerp(b, along)))
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < geom.Lerp(a.X, b.X, geom.Unlerp(a.Y, b.Y, p.Y)) {
			inside = !inside
		}
	}
	if path.filled && inside {
		return 0
	}
	return nearest
}

func (p *Painter) icon(box geom.Rect, name world.Text) {
	index := slices.Index(iconNames, name.In(p.src.View))
	shown := min(box.Width(), box.Height())
	side := geom.Clamp(geom.RoundInt(shown), 0, font.MaxGlyphPixels)
	if index < 0 || side == 0 {
		return
	}
	var paths []iconPath
	unit := iconSide / float32(side) // for each pixel
	region := p.text.Atlas.Mask(iconMask|uint64(index)<<16|uint64(side), image.Pt(side, side), func(x, y int) float32 {
		if paths == nil {
			paths = iconPaths(iconNames[index])
		}
		at := geom.V2(float32(x)+0.5, float32(y)+0.5).Scale(unit)
		nearest := float32(iconSide)
		for _, path := range paths {
			nearest = min(nearest, path.distance(at))
		}
		return 0.5 + (iconPen-nearest)/unit
	})
	if corner := box.Center().Sub(geom.V2(shown, shown).Scale(0.5)).Round(); !region.Empty() {
		p.clipped(frame.Style{Kind: frame.GlyphQuads}, geom.Rect{
			Min: corner,
			Max: corner.Add(geom.V2(shown, shown)),
		}, region)
	}
}
