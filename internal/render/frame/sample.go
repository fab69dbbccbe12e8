package frame

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// TieX and TieY are added to the centre of a pixel before it is sampled. One that lies on an edge
// then belongs to just one of two neighbours, and to the same one as on a GPU.
const (
	TieX = 1.0 / 512
	TieY = 1.0 / 829
)

// Sampler finds the colours of one quad on the CPU, from the nearest texel.
type Sampler struct {
	frame      *Frame
	quad       *Quad
	pixels     *image.NRGBA // nil unless it shows a picture that has some
	tint       geom.Color
	outline    geom.Vec4
	corners    *Corners
	decoration *Decoration
}

// Sampler returns the sampler of a quad in a batch of a canvas.
func (f *Frame) Sampler(c *Canvas, b *Batch, q *Quad) Sampler {
	s := Sampler{frame: f, quad: q, tint: Premultiplied(geom.RGBA8(q.Color[0], q.Color[1], q.Color[2], q.Color[3]))}
	switch q.Flags & Fills {
	case Packed:
		s.pixels = f.Pictures[q.Picture].Pixels
	case Loose:
		s.pixels = b.Loose.Pixels
	case Shape:
		s.outline = OutlineArea(q.Source, geom.V2(q.Across.Len(), q.Down.Len()))
	}
	decoration := int(q.Detail)
	if q.Flags&Triangle != 0 {
		s.corners = &c.Triangles[q.Detail]
		decoration = int(s.corners.Decoration)
	}
	if q.Flags&Decorated != 0 {
		s.decoration = &c.Decorations[decoration]
	}
	return s
}

// Holds reports whether the quad holds a point, given in fractions of its edges.
func (s *Sampler) Holds(at geom.Vec2) bool {
	if s.corners != nil {
		return at.X >= 0 && at.Y >= 0 && at.X+at.Y < 1
	}
	return at.X >= 0 && at.X < 1 && at.Y >= 0 && at.Y < 1
}

// Color is the premultiplied colour at such a point, which is at ndc in normalised device coordinates.
// A glyph fills its whole box: see [Sampler.Ink].
func (s *Sampler) Color(at, ndc geom.Vec2) geom.Color {
	color := s.tint
	switch {
	case s.corners != nil:
		c := &s.corners.Colors
		color = addScaled(addScaled(addScaled(geom.Color{}, c[0], 1-at.X-at.Y), c[1], at.X), c[2], at.Y)
	case s.quad.Flags&Shape != 0 && !inOutline(s.outline, s.quad.Source.W != 0, at):
		return geom.Color{}
	}
	if s.pixels != nil {
		color = color.Mul(Premultiplied(s.Texel(s.pixels, at)))
	}
	if s.decoration != nil {
		color = color.Mul(s.decoration.at(s.frame, ndc))
	}
	return color
}

// Ink is how much of a point is covered, if the quad is a glyph, and otherwise 1.
func (s *Sampler) Ink(at geom.Vec2) float32 {
	if s.quad.Flags&Glyph == 0 {
		return 1
	}
	r := s.quad.Source
	x := int(r.X) + int(at.X*float32(r.W))
	y := int(r.Y) + int(at.Y*float32(r.H))
	return float32(s.frame.Glyphs.Image().AlphaAt(x, y).A) / 255
}

// Texel is the straight colour that the quad would show at a point, if its picture were the one given.
func (s *Sampler) Texel(pixels *image.NRGBA, at geom.Vec2) geom.Color {
	if s.corners != nil {
		uv := &s.corners.UV
		at = uv[0].AddScaled(uv[1].Sub(uv[0]), at.X).AddScaled(uv[2].Sub(uv[0]), at.Y)
		at = at.Sub(at.Floor())
	}
	r := s.quad.Source
	return texel(pixels, geom.V4(float32(r.X), float32(r.Y), float32(r.W), float32(r.H)), at)
}

// texel is the colour at a point of the unit square of an area: its left, top, width and height.
func texel(pixels *image.NRGBA, area geom.Vec4, at geom.Vec2) geom.Color {
	x := geom.Clamp(geom.Int(area.X+min(at.X*area.Z, area.Z-1)), 0, pixels.Rect.Dx()-1)
	y := geom.Clamp(geom.Int(area.Y+min(at.Y*area.W, area.W-1)), 0, pixels.Rect.Dy()-1)
	p := pixels.Pix[y*pixels.Stride+4*x:]
	return geom.RGBA8(p[0], p[1], p[2], p[3])
}

// Premultiplied scales a colour by its alpha.
func Premultiplied(c geom.Color) geom.Color {
	return geom.Color{R: c.R * c.A, G: c.G * c.A, B: c.B * c.A, A: c.A}
}

func addScaled(c, d geom.Color, by float32) geom.Color {
	return geom.Color{R: c.R + d.R*by, G: c.G + d.G*by, B: c.B + d.B*by, A: c.A + d.A*by}
}

// at is the premultiplied colour by which a decoration multiplies a point.
func (d *Decoration) at(f *Frame, ndc geom.Vec2) geom.Color {
	along := d.ToGradient.Point(ndc)
	if d.Radial != 0 {
		along.X = along.Len()
	}
	color := d.Start.Lerp(d.End, geom.Clamp(along.X, 0, 1))
	color = geom.Color{R: max(color.R, 0), G: max(color.G, 0), B: max(color.B, 0), A: max(color.A, 0)}
	if d.Mask == NoMask {
		return color
	}
	var cover float32
	switch unit := d.ToMask.Point(ndc); {
	case !geom.RectXYWH(0, 0, 1, 1).Contains(unit):
	case d.Mask >= SharpMask:
		cover = texel(f.Pictures[int(d.MaskPicture)].Pixels, d.MaskArea, unit).A
	case inOutline(d.MaskArea, d.Mask == EllipseMask, unit):
		cover = 1
	}
	return addScaled(geom.Color{}, color, geom.Abs(d.Outside-cover))
}
