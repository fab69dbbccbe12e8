package font

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/font/colorglyph"
)

const (
	// Text up to this size is placed to a third of a pixel, which keeps its spacing even. Larger text is placed on
	// whole pixels and on whole sizes.
	smallPixels = 32
	phases      = 3

	// maxColorPixels bounds one generation of colour glyphs, of which two are kept.
	maxColorPixels = 1 << 22
)

// Quad is one glyph to draw: a box in the layout's units, and the pixels that fill it. Those are in the atlas, with
// a clear border so that they may be filtered, unless Page or Color is set.
type Quad struct {
	X, Y, Width, Height float32
	Source              image.Rectangle
	Offset              int32 // of its first character in the text

	Page  string       // the path of a bitmap font's picture, which the text's colour tints
	Color *image.NRGBA // a glyph that has colours of its own
}

// Append adds the quads of a layout to dst. Scale is how many pixels of the screen one unit of the layout covers;
// the text is sharpest when its origin is on a whole pixel. Glyphs that do not fit beside the rest of this frame's
// are left out.
func (a *Atlas) Append(dst []Quad, layout *Layout, scale float32) []Quad {
	if !(layout.Size*scale >= 1) {
		return dst
	}
	p := pen{Atlas: a, size: layout.Size, scale: min(scale, MaxGlyphPixels/layout.Size), steps: 1, exact: scale}
	p.pixels = round(layout.Size * p.scale)
	if layout.Size*scale <= smallPixels {
		p.pixels = round(4*layout.Size*scale) / 4
		p.steps = phases
	}
	for _, g := range layout.glyphs {
		if quad := p.quad(g); !quad.Source.Empty() {
			quad.Offset = g.offset
			dst = append(dst, quad)
		}
	}
	return dst
}

// pen makes the quads of one layout.
type pen struct {
	*Atlas
	size   float32 // of the em, in the layout's units
	pixels float32 // of the em, as it is rasterised
	scale  float32 // of those pixels to a unit
	exact  float32 // of the screen's pixels to a unit
	steps  float32 // places within a pixel
}

func (p *pen) quad(g placedGlyph) Quad {
	if f := g.face.bitmap; f != nil {
		if f.mask(f.Glyphs[rune(g.id)]) == nil {
			return p.pageQuad(g)
		}
	} else if g.face.colored {
		if quad, ok := p.colorQuad(g); ok {
			return quad
		}
	}
	step := round(g.X * p.scale * p.steps)
	x := float32(math.Floor(float64(step / p.steps)))
	y := round(g.Y * p.scale)
	s := p.slot(slotKey{face: g.face, id: g.id, pixels: p.pixels, phase: uint8(step - x*p.steps)})
	if !s.source.Empty() {
		p.pages[s.page].used = p.frame + 1
	}
	return Quad{
		X:      (x + float32(s.offset.X)) / p.scale,
		Y:      (y + float32(s.offset.Y)) / p.scale,
		Width:  float32(s.source.Dx()) / p.scale,
		Height: float32(s.source.Dy()) / p.scale,
		Source: s.source,
	}
}

// pageQuad starts a glyph on a pixel of the screen, so that at a whole multiple of its size it stays sharp.
func (p *pen) pageQuad(g placedGlyph) Quad {
	f := g.face.bitmap
	glyph := f.Glyphs[rune(g.id)]
	unit := p.size / float32(f.Size)
	return Quad{
		X:      round(g.X*p.exact)/p.exact + float32(glyph.Offset.X)*unit,
		Y:      round(g.Y*p.exact)/p.exact + float32(glyph.Offset.Y-f.Base)*unit,
		Width:  float32(glyph.Source.Dx()) * unit,
		Height: float32(glyph.Source.Dy()) * unit,
		Source: glyph.Source,
		Page:   f.Pages[glyph.Page],
	}
}

// colorQuad reports false for a glyph that has only an outline.
func (p *pen) colorQuad(g placedGlyph) (Quad, bool) {
	pixels := max(round(p.pixels), 1)
	drawn := p.colors.get(slotKey{face: g.face, id: g.id, pixels: pixels})
	if drawn.pixels == nil {
		return Quad{}, false
	}
	size := drawn.pixels.Rect.Size()
	return Quad{
		X:      (round(g.X*p.scale) + float32(drawn.offset.X)) / p.scale,
		Y:      (round(g.Y*p.scale) + float32(drawn.offset.Y)) / p.scale,
		Width:  float32(size.X) / p.scale,
		Height: float32(size.Y) / p.scale,
		Source: drawn.pixels.Rect,
		Color:  drawn.pixels,
	}, true
}

// colorCache keeps colour glyphs as [layoutCache] keeps layouts.
type colorCache struct {
	young, old map[slotKey]colorGlyph
	cost       int
}

type colorGlyph struct {
	pixels *image.NRGBA
	offset image.Point // from the glyph's origin
}

func (c *colorCache) get(key slotKey) colorGlyph {
	if g, ok := c.young[key]; ok {
		return g
	}
	g, ok := c.old[key]
	if !ok {
		g.pixels, g.offset = colorglyph.Draw(key.face.Face, key.id, key.pixels)
	}
	if c.young == nil || c.cost > maxColorPixels {
		c.old = c.young
		c.young = map[slotKey]colorGlyph{}
		c.cost = 0
	}
	c.young[key] = g
	c.cost += 64 + int(key.pixels*key.pixels)
	return g
}
