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

// painter draws one frame.
type painter struct {
	frame *frame.Frame
	img   *image.RGBA
	light *lightMap // nil in a frame without lights
	glow  *layer    // nil until something glows
}

// Paint draws a frame's flat things, for a renderer without a GPU. It takes the nearest
// texel for each pixel, and leaves out solids, secondary views and custom shaders.
func Paint(f *frame.Frame) *image.RGBA {
	p := painter{frame: f, img: image.NewRGBA(image.Rectangle{Max: f.Pixels})}
	sky := f.Main.Eye.Background.Bytes()
	draw.Draw(p.img, p.img.Rect, image.NewUniform(color.RGBA{sky[0], sky[1], sky[2], 255}), image.Point{}, draw.Src)
	if f.Lighting.On {
		p.light = newLightMap(f, p.toPixels(&f.Main.Canvas.Spaces[0], 0))
	}
	p.paintCanvas(&f.Main.Canvas)
	if p.glow != nil {
		p.glow.addHalo(p.img, f.Lighting.Glow)
		p.glow = nil
	}
	p.paintCanvas(&f.Overlay)
	return p.img
}

// toPixels takes the plane at a height z in a space to the image.
func (p *painter) toPixels(toClip *geom.Mat4, z float32) geom.Affine {
	half := geom.V2(float32(p.frame.Pixels.X), float32(p.frame.Pixels.Y)).Scale(0.5)
	origin := toClip.MulVec4(geom.V4(0, 0, z, 1))
	scale := geom.V2(half.X, -half.Y).Scale(1 / origin.W)
	return geom.Affine{
		X:      geom.V2(toClip[0], toClip[1]).Mul(scale),
		Y:      geom.V2(toClip[4], toClip[5]).Mul(scale),
		Origin: geom.V2(origin.X, origin.Y).Mul(scale).Add(half),
	}
}

// place takes a quad's unit square to the image.
func (p *painter) place(toClip *geom.Mat4, q *frame.Quad) geom.Affine {
	across, down := q.Edges()
	if toClip[3] == 0 && toClip[7] == 0 {
		return p.toPixels(toClip, q.Origin.Z).Mul(geom.Affine{X: across, Y: down, Origin: q.Origin.XY()})
	}
	// A map that recedes in perspective is drawn a tile at a time, each as a parallelogram.
	at := func(offset geom.Vec2) geom.Vec2 {
		clip := toClip.Project(q.Origin.Add(offset.Vec3(0)))
		return geom.V2((1+clip.X)*float32(p.frame.Pixels.X), (1-clip.Y)*float32(p.frame.Pixels.Y)).Scale(0.5)
	}
	origin := at(geom.Vec2{})
	return geom.Affine{X: at(across).Sub(origin), Y: at(down).Sub(origin), Origin: origin}
}

func (p *painter) paintCanvas(c *frame.Canvas) {
	for i := range c.Batches {
		batch := &c.Batches[i]
		if batch.Shading == frame.Glowing && p.glow == nil {
			p.glow = newLayer(p.frame.Pixels)
		}
		for j := range batch.Count {
			p.paintQuad(c, batch, &c.Quads[batch.First+j])
		}
	}
}

// pixelsIn is the pixels of an image that a box touches.
func pixelsIn(box geom.Rect, size image.Point) image.Rectangle {
	area := image.Rect(geom.FloorInt(box.Min.X), geom.FloorInt(box.Min.Y), geom.CeilInt(box.Max.X),
		geom.CeilInt(box.Max.Y))
	return area.Intersect(image.Rectangle{Max: size})
}

func centerOf(x, y int) geom.Vec2 {
	return geom.V2(float32(x)+0.5+frame.TieX, float32(y)+0.5+frame.TieY)
}

func (p *painter) paintQuad(c *frame.Canvas, batch *frame.Batch, q *frame.Quad) {
	f := p.frame
	place := p.place(&c.Spaces[batch.Space], q)
	if place.Det() == 0 {
		return
	}
	blend := batch.Blend
	if q.Flags&frame.Additive != 0 {
		blend = scene.BlendAdd
	}
	sampler := f.Sampler(c, batch, q)
	toUnit := place.Inverse()
	relief := reliefOf(f, q, place)
	toDevice := geom.V2(2/float32(f.Pixels.X), -2/float32(f.Pixels.Y))
	area := pixelsIn(place.Rect(geom.RectXYWH(0, 0, 1, 1)), f.Pixels)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at := toUnit.Vector(centerOf(x, y).Sub(place.Origin))
			if !sampler.Holds(at) {
				continue
			}
			color := sampler.Color(at, centerOf(x, y).Mul(toDevice).Add(geom.V2(-1, 1)))
			ink := sampler.Ink(at)
			color = color.Mul(geom.Color{R: ink, G: ink, B: ink, A: ink})
			if color.A == 0 {
				continue
			}
			if batch.Shading == frame.Lit {
				color = p.light.shade(x, y, color, relief.normal(&sampler, at))
			}
			blendPixel(p.img.Pix[p.img.PixOffset(x, y):], color, blend)
			if p.glow != nil {
				p.glow.blend(x, y, color, blend, batch.Shading == frame.Glowing)
			}
		}
	}
}

// blendPixel blends a premultiplied colour.
func blendPixel(pixel []uint8, c geom.Color, mode scene.Blend) {
	for i, over := range [...]float32{c.R, c.G, c.B} {
		under := float32(pixel[i]) / 255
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
		pixel[i] = toByte(under)
	}
}

func toByte(x float32) uint8 { return uint8(geom.Clamp(geom.RoundInt(x*255), 0, 255)) }
