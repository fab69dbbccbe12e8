// Package text paints captions, and writes glyphs for the other painters.
package text

import (
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Writer lays text out, and keeps its glyphs.
type Writer struct {
	Source *source.Source
	Fonts  *font.Library
	Atlas  font.Atlas

	glyphs     []font.Quad
	lastPage   string
	lastPageID asset.Image
}

// Glyphs returns the glyphs of a layout, of which one unit will cover about scale pixels
// of the target. They are good until the next call.
func (w *Writer) Glyphs(layout *font.Layout, scale float32) []font.Quad {
	w.glyphs = w.Atlas.Append(w.glyphs[:0], layout, scale)
	return w.glyphs
}

// Ink is all that some quads share but their corners and sources.
type Ink struct {
	Order canvas.Order
	Style frame.Style
	Color [4]uint8
	Owner world.Entity
}

// Write adds the glyphs of a layout, which to places at a height z. One unit of the
// layout will cover about scale pixels of the target.
func (w *Writer) Write(pen *canvas.Pen, layout *font.Layout, to geom.Affine, z, scale float32, with Ink) {
	for _, g := range w.Glyphs(layout, scale) {
		color := with.Color
		if g.Color != nil { // it has its own
			color = [4]uint8{255, 255, 255, color[3]}
		}
		pen.Add(with.Order, w.Style(&g, with.Style), with.Owner, frame.Quad{
			Origin: to.Point(geom.V2(g.X, g.Y)).Vec3(z),
			Across: to.X.Scale(g.Width),
			Down:   to.Y.Scale(g.Height),
			Source: frame.RegionOf(g.Source),
			Color:  color,
		})
	}
}

// Style returns the style of a glyph, given that of its text. They differ for one that is not in the atlas.
func (w *Writer) Style(g *font.Quad, style frame.Style) frame.Style {
	switch {
	case g.Page != "":
		style.Kind = frame.PictureQuads
		style.Picture = w.Source.Pictures.Get(w.pageID(g.Page))
		style.Smooth = w.Source.Smooth(scene.FilterDefault)
	case g.Color != nil:
		style.Kind = frame.PictureQuads
		style.Picture = w.Source.Pictures.Generated(g.Color)
		style.Smooth = true
	}
	return style
}

func (w *Writer) pageID(path string) asset.Image {
	if path != w.lastPage {
		w.lastPage = path
		w.lastPageID = asset.Image(w.Source.Assets.Store.Register(path))
	}
	return w.lastPageID
}
