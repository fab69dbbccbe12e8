// Package colorglyph draws the glyphs that have colours of their own, such as emoji: the pictures of the CBDT and
// sbix tables, and the layers and gradients of COLR.
package colorglyph

import (
	"image"
	"math"

	opentype "github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

// maxSide bounds a glyph's picture, in pixels.
const maxSide = 1024

// Possible reports whether a face has any table of colour glyphs.
func Possible(face *opentype.Face) bool {
	if face.COLR != nil {
		return true
	}
	all := face.Cmap.Iter()
	for tried := 0; tried < 64 && all.Next(); tried++ {
		_, id := all.Char()
		if bitmap, ok := face.GlyphDataBitmap(id); ok && isPicture(bitmap) {
			return true
		}
	}
	return false
}

func isPicture(bitmap opentype.GlyphBitmap) bool {
	return bitmap.Format == opentype.PNG || bitmap.Format == opentype.JPG
}

// Draw returns a glyph with an em of so many pixels, and the place of its corner from the glyph's origin, with Y
// down. It returns nil for a glyph that has no colours.
func Draw(face *opentype.Face, id opentype.GID, pixels float32) (*image.NRGBA, image.Point) {
	scale := pixels / float32(face.Upem())
	if glyph, ok := face.GlyphDataColor(id); ok {
		return drawPaint(face, glyph.Paint, scale)
	}
	bitmap, ok := face.GlyphDataBitmap(id)
	extents, measured := face.GlyphExtents(id)
	if !ok || !measured || !isPicture(bitmap) || max(bitmap.Width, bitmap.Height) > maxSide {
		return nil, image.Point{}
	}
	pixel := func(units float32) int { return int(math.Round(float64(units * scale))) }
	box := image.Rect(0, 0, max(pixel(extents.Width), 1), max(pixel(-extents.Height), 1))
	picture, err := asset.DecodeImage("", bitmap.Data)
	if err != nil || max(box.Dx(), box.Dy()) > maxSide {
		return nil, image.Point{}
	}
	scaled := image.NewRGBA(box)
	draw.BiLinear.Scale(scaled, box, picture, picture.Rect, draw.Src, nil)
	return straight(scaled), image.Pt(pixel(extents.XBearing), pixel(-extents.YBearing))
}

func straight(premultiplied *image.RGBA) *image.NRGBA {
	pixels := image.NewNRGBA(premultiplied.Rect)
	draw.Draw(pixels, pixels.Rect, premultiplied, image.Point{}, draw.Src)
	return pixels
}
