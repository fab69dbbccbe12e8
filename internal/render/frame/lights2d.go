package frame

import (
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Lighting is how a frame's flat things are lit.
type Lighting struct {
	On             bool // there is a light, or the ambient light is not white
	Ambient        geom.Color
	Glow           float32
	Unlit, Glowing []int16             // layers
	Normals        map[uint16]*Picture // by the index of the picture that each gives relief to
}

// Shading is what light does to a batch.
type Shading uint8

// The shadings.
const (
	Unlit Shading = iota
	Lit
	Glowing
)

// Of returns the shading of a layer.
func (l *Lighting) Of(layer int16) Shading {
	switch {
	case slices.Contains(l.Glowing, layer):
		return Glowing
	case !l.On || slices.Contains(l.Unlit, layer):
		return Unlit
	}
	return Lit
}

// Lights2D is the lights that reach what one camera sees, in the first space of its canvas.
//
// Each light is a fan of sectors, and each sector lists the few edges that can shade it. A point
// then finds how much of the lamp those edges hide, so shadows are exact at any zoom.
type Lights2D struct {
	Sectors []Sector
	Edges   []Edge
	Pixel   float32 // the side of a pixel of the target
}

// Sector is a triangle with one corner at a light. Its layout is that of a GPU instance.
type Sector struct {
	Center      geom.Vec2
	Axis        geom.Vec2 // the light's +X, over its radius
	Left, Right geom.Vec2 // the other corners, from the centre
	Color       geom.Vec3 // times the intensity
	Height      float32   // in radii

	Outer, Inner float32 // cosines of the angles at which a cone starts to show, and is whole
	Lamp         float32 // its radius
	Picture      float32 // an index of [Frame.Pictures], or 0

	FirstEdge, Edges float32
}

// Edge is one side of an occluder, from a light's centre. The occluder is on the left of the way from A to B.
type Edge struct{ A, B geom.Vec2 }

// Light is the light of a sector at a point, given from its centre. The shader has the same function.
func (l *Lights2D) Light(f *Frame, s *Sector, p geom.Vec2) geom.Vec3 {
	unit := geom.V2(s.Axis.Dot(p), s.Axis.Cross(p))
	share := geom.Smoothstep(s.Outer, s.Inner, unit.X/max(unit.Len(), 1e-6))
	color := s.Color
	if s.Picture == 0 {
		fade := max(1-unit.LenSq(), 0)
		share *= fade * fade
	} else if max(geom.Abs(unit.X), geom.Abs(unit.Y)) < 1 {
		picture := f.Pictures[int(s.Picture)]
		area := geom.V4(0, 0, float32(picture.Size.X), float32(picture.Size.Y))
		c := Premultiplied(texel(picture.Pixels, area, geom.V2(1+unit.X, 1-unit.Y).Scale(0.5)))
		color = geom.V3(color.X*c.R, color.Y*c.G, color.Z*c.B)
	} else {
		share = 0
	}
	hidden := float32(0)
	for _, e := range l.Edges[int(s.FirstEdge):][:int(s.Edges)] {
		if share == 0 || hidden >= 1 {
			break
		}
		hidden += e.hides(p, s.Lamp, l.Pixel)
	}
	return color.Scale(share * max(1-hidden, 0))
}

// Slope is how much more of its light a surface at a point gets for leaning towards it, against a flat one.
func (s *Sector) Slope(p geom.Vec2) float32 {
	const steepest = 2
	return min(p.Len()*s.Axis.Len()/max(s.Height, 1e-3), steepest)
}

// HaloLevels is how often a picture of some height, drawn at half size, is halved again to spread a halo.
func HaloLevels(height int) int { return geom.Clamp(bits.Len(uint(height*3/2/64)), 1, 6) }

// hides is the share of a lamp at the origin that an edge hides from a point. Only an edge that faces
// the point hides any, so an occluder is itself lit.
func (e Edge) hides(p geom.Vec2, lamp, pixel float32) float32 {
	// Seen from the point: X runs sideways, and Y from 0 here to 1 at the lamp.
	distance := max(p.Len(), 1e-6)
	away := p.Scale(1 / distance)
	a := geom.V2(away.Cross(e.A), 1-away.Dot(e.A)/distance)
	b := geom.V2(away.Cross(e.B), 1-away.Dot(e.B)/distance)
	if max(a.Y, b.Y) <= 0 || min(a.Y, b.Y) >= 1 || a.Cross(b) >= 0 {
		return 0
	}
	covered := func(end geom.Vec2) float32 {
		y := geom.Clamp(end.Y, 0, 1)
		if y != end.Y {
			end = a.Lerp(b, (y-a.Y)/(b.Y-a.Y))
		}
		width := max(lamp*y+pixel*(1-y)*min(64*y, 1), 1e-12)
		return geom.Smoothstep(-width, width, end.X)
	}
	return max(covered(b)-covered(a), 0)
}
