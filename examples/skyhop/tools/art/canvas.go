package main

import (
	"image"
	"image/color"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// paint gives the colour at each point.
type paint func(p geom.Vec2) geom.Color

func flat(rgb uint32) paint { return translucent(rgb, 1) }

func translucent(rgb uint32, alpha float32) paint {
	return func(geom.Vec2) geom.Color { return geom.Hex(rgb).WithAlpha(alpha) }
}

// gradient runs through evenly spaced colours from top to bottom.
func gradient(top, bottom float32, rgb ...uint32) paint {
	return func(p geom.Vec2) geom.Color {
		t := geom.Clamp(geom.Unlerp(top, bottom, p.Y), 0, 0.9999) * float32(len(rgb)-1)
		return geom.Hex(rgb[int(t)]).Lerp(geom.Hex(rgb[int(t)+1]), t-geom.Floor(t))
	}
}

// material is how a solid thing is coloured, lit from the upper left.
type material struct{ light, base, shade, line uint32 }

// canvas is a rectangle of a picture, with its own origin.
type canvas struct {
	picture *image.NRGBA
	area    image.Rectangle
}

func newCanvas(width, height int) canvas {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	return canvas{picture, picture.Rect}
}

func (c canvas) part(x, y, width, height int) canvas {
	return canvas{c.picture, image.Rect(x, y, x+width, y+height).Add(c.area.Min)}
}

func (c canvas) fill(s shape, with paint) { c.blur(s, 1, with) }

// blur fills a shape whose edge fades over the given width.
func (c canvas) blur(s shape, width float32, with paint) {
	b := s.bounds.Grow(width + 1)
	area := image.Rect(int(b.Min.X), int(b.Min.Y), int(b.Max.X)+1, int(b.Max.Y)+1)
	area = area.Add(c.area.Min).Intersect(c.area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := geom.V2(float32(x-c.area.Min.X)+0.5, float32(y-c.area.Min.Y)+0.5)
			if cover := geom.Smoothstep(-0.6*width, 0.6*width, -s.distance(p)); cover > 0 {
				c.blend(x, y, with(p), cover)
			}
		}
	}
}

func (c canvas) blend(x, y int, over geom.Color, cover float32) {
	old := c.picture.NRGBAAt(x, y)
	under := geom.RGBA8(old.R, old.G, old.B, old.A)
	alpha := over.A * cover
	if total := alpha + under.A*(1-alpha); total > 0 {
		b := under.Lerp(over, alpha/total).WithAlpha(total).Bytes()
		c.picture.SetNRGBA(x, y, color.NRGBA{b[0], b[1], b[2], b[3]})
	}
}

// outline is the width of the line around every solid thing.
const outline = 2.2

// solid draws a shape with its outline, a shaded underside of the given depth,
// and a rim of light.
func (c canvas) solid(s shape, m material, depth float32) {
	c.fill(s.grow(outline), flat(m.line))
	c.fill(s, flat(m.base))
	c.fill(s.minus(s.move(-depth/2, -depth)), flat(m.shade))
	c.fill(s.minus(s.move(depth/4, depth/2)), flat(m.light))
}

// The palette.
var (
	fur    = material{0xffffff, 0xfff6ec, 0xe6cfd6, 0x4a2c4e}
	scarf  = material{0xff8a70, 0xf2494f, 0xc22f4e, 0x4a2c4e}
	gold   = material{0xfff3a8, 0xffcf3d, 0xf29c1f, 0x8a4a1c}
	leaf   = material{0x9be870, 0x52c25b, 0x2f9a5a, 0x1f5f4d}
	lawn   = material{0xc4f57a, 0x7fd957, 0x4db356, 0x1f5f4d}
	bloom  = material{0xffe0ea, 0xffaac6, 0xee7fae, 0x8a3a6a}
	wood   = material{0xf5c688, 0xd99857, 0xb06f42, 0x5a3232}
	bark   = material{0xb8805a, 0x966045, 0x74463c, 0x4a2a30}
	soil   = material{0xd49a68, 0xb97850, 0x965a46, 0x55303a}
	pebble = material{0xdcab7e, 0xcc9266, 0xc2865c, 0xa2644a}
	stone  = material{0xf0f3fa, 0xc2c9de, 0x929bbd, 0x454a70}
	shell  = material{0xc9a0ff, 0x9660e8, 0x6f42c0, 0x33204f}
	coal   = material{0x6a5a86, 0x4b3d66, 0x3a2e52, 0x271c3a}
)

const ink = 0x33203f // eyes and small details
