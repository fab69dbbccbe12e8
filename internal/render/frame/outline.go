package frame

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// OutlineOf packs a shape into a quad's Source: its corner radius and its stroke, as fractions
// of half its shorter side, and whether it is an ellipse.
func OutlineOf(s *scene.Shape) scene.Region {
	size := s.Size.Abs()
	fraction := func(length float32) uint16 {
		return uint16(geom.CeilInt(geom.Clamp(2*length/min(size.X, size.Y), 0, 1) * 0xffff))
	}
	r := scene.Region{X: fraction(s.Corner), Y: fraction(s.Stroke)}
	if r.Y == 0xffff {
		r.Y = 0 // an outline that thick leaves no hole
	}
	if s.Ellipse {
		r.W = 1
	}
	return r
}

// OutlineArea is the half size, corner radius and stroke of a packed outline that is drawn at a size.
func OutlineArea(outline scene.Region, size geom.Vec2) geom.Vec4 {
	unit := min(size.X, size.Y) / 2 / 0xffff
	return geom.V4(size.X/2, size.Y/2, float32(outline.X)*unit, float32(outline.Y)*unit)
}

// inOutline reports whether a shape is filled at a point of its unit square. It follows the
// distance function of render-gl's shader.
func inOutline(area geom.Vec4, ellipse bool, at geom.Vec2) bool {
	half := geom.V2(area.X, area.Y)
	radius := area.Z
	stroke := area.W
	p := geom.V2(2*at.X-1, 2*at.Y-1).Abs().Mul(half)
	var distance float32
	if ellipse {
		distance = -min(half.X, half.Y)
		if k := p.Div(half).Len(); k > 0 {
			distance = k * (k - 1) / p.Div(half.Mul(half)).Len()
		}
	} else {
		out := p.Sub(half).Add(geom.V2(radius, radius))
		distance = out.Max(geom.Vec2{}).Len() + min(max(out.X, out.Y), 0) - radius
	}
	return distance <= 0 && (stroke == 0 || distance >= -stroke)
}
