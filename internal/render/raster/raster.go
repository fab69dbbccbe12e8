// Package raster draws frames on the CPU.
package raster

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Paint draws a frame's flat things on the CPU, for a renderer without a GPU. It
// takes the nearest texel for each pixel, and leaves out solids and post passes.
func Paint(f *frame.Frame) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: f.Pixels})
	sky := f.Main.Eye.Background.Bytes()
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{sky[0], sky[1], sky[2], 255}), image.Point{}, draw.Src)
	half := geom.V2(float32(f.Pixels.X), float32(f.Pixels.Y)).Scale(0.5)
	for _, c := range []*frame.Canvas{&f.Main.Canvas, &f.Overlay} {
		for _, batch := range c.Batches {
			toPixel := func(p geom.Vec3) geom.Vec2 {
				clip := c.Spaces[batch.Space].Project(p)
				return geom.V2(1+clip.X, 1-clip.Y).Mul(half)
			}
			for i := range batch.Count {
				q := &c.Quads[batch.First+i]
				origin := toPixel(q.Origin)
				place := geom.Affine{
					X:      toPixel(q.Origin.Add(q.Across.Vec3(0))).Sub(origin),
					Y:      toPixel(q.Origin.Add(q.Down.Vec3(0))).Sub(origin),
					Origin: origin,
				}
				paintQuad(img, place, q, batch.Style, f.Glyphs.Image())
			}
		}
	}
	return img
}

// paintQuad paints a quad, which place takes from the unit square to the image.
func paintQuad(img *image.RGBA, place geom.Affine, q *frame.Quad, style frame.Style, glyphs *image.Alpha) {
	if place.Det() == 0 {
		return
	}
	// Reaching a hair up and to the left closes the seams that rounding would leave between tiles.
	const hair = 1.0 / 512
	box, toUnit := place.Rect(geom.RectXYWH(0, 0, 1, 1)), place.Inverse()
	area := image.Rect(geom.FloorInt(box.Min.X), geom.FloorInt(box.Min.Y), geom.CeilInt(box.Max.X), geom.CeilInt(box.Max.Y)).Intersect(img.Rect)
	slack := geom.V2(hair/place.X.Len(), hair/place.Y.Len())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := toUnit.Vector(geom.V2(float32(x)+0.5, float32(y)+0.5).Sub(place.Origin))
			if p.X >= -slack.X && p.X < 1 && p.Y >= -slack.Y && p.Y < 1 {
				blendPixel(img.Pix[img.PixOffset(x, y):], quadColor(q, style, glyphs, p), style.Blend)
			}
		}
	}
}

// quadColor is the colour of a quad at a point of the unit square.
func quadColor(q *frame.Quad, style frame.Style, glyphs *image.Alpha, p geom.Vec2) geom.Color {
	tint := geom.RGBA8(q.Color[0], q.Color[1], q.Color[2], q.Color[3])
	x, y := int(q.Source.X)+int(p.X*float32(q.Source.W)), int(q.Source.Y)+int(p.Y*float32(q.Source.H))
	switch {
	case style.Kind == frame.GlyphQuads:
		tint.A *= float32(glyphs.AlphaAt(x, y).A) / 255
	case style.Kind == frame.ShapeQuads && !q.InOutline(p):
		tint.A = 0
	case style.Kind == frame.PictureQuads && style.Picture.Pixels != nil:
		texel := style.Picture.Pixels.NRGBAAt(x, y)
		tint = tint.Mul(geom.RGBA8(texel.R, texel.G, texel.B, texel.A))
	}
	return tint
}

func blendPixel(pixel []uint8, c geom.Color, mode scene.Blend) {
	if c.A == 0 {
		return
	}
	for i, part := range [...]float32{c.R, c.G, c.B} {
		over, under := part*c.A, float32(pixel[i])/255
		switch mode {
		case scene.BlendAdd:
			under += over
		case scene.BlendMultiply:
			under *= over + 1 - c.A
		case scene.BlendScreen:
			under += over * (1 - under)
		default:
			under = over + under*(1-c.A)
		}
		pixel[i] = uint8(min(under, 1)*255 + 0.5)
	}
}
