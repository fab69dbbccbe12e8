package raster

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// layer is a picture of light, with no limit to its brightness.
type layer struct {
	size   image.Point
	pixels []geom.Vec3
}

func newLayer(size image.Point) *layer { return &layer{size, make([]geom.Vec3, size.X*size.Y)} }

// blend draws a premultiplied colour that glows, or else only hides what does.
func (l *layer) blend(x, y int, c geom.Color, mode scene.Blend, glows bool) {
	pixel := &l.pixels[y*l.size.X+x]
	if mode == scene.BlendAlpha {
		*pixel = pixel.Scale(1 - c.A)
	}
	if glows && mode != scene.BlendMultiply {
		*pixel = pixel.Add(geom.V3(c.R, c.G, c.B))
	}
}

// at filters the layer at a point, given in fractions of its size.
func (l *layer) at(u, v float32) geom.Vec3 {
	x := u*float32(l.size.X) - 0.5
	y := v*float32(l.size.Y) - 0.5
	i, j := geom.FloorInt(x), geom.FloorInt(y)
	row := func(j int) geom.Vec3 {
		pixels := l.pixels[geom.Clamp(j, 0, l.size.Y-1)*l.size.X:][:l.size.X]
		return pixels[max(i, 0)].Lerp(pixels[min(i+1, l.size.X-1)], x-float32(i))
	}
	return row(j).Lerp(row(j+1), y-float32(j))
}

// add adds another layer of any size, slightly blurred.
func (l *layer) add(from *layer) {
	du := 0.75 / float32(from.size.X)
	dv := 0.75 / float32(from.size.Y)
	at := func(u, v float32) geom.Vec3 { return from.at(geom.Clamp(u, 0, 1), geom.Clamp(v, 0, 1)) }
	for i := range l.pixels {
		u := (float32(i%l.size.X) + 0.5) / float32(l.size.X)
		v := (float32(i/l.size.X) + 0.5) / float32(l.size.Y)
		sum := at(u-du, v-dv).Add(at(u+du, v-dv)).Add(at(u-du, v+dv)).Add(at(u+du, v+dv))
		l.pixels[i] = l.pixels[i].AddScaled(sum, 0.25)
	}
}

// spread returns the sum of the layer at a half, a quarter and so on of its size, for some levels.
func (l *layer) spread(levels int) *layer {
	half := newLayer(image.Pt(max(l.size.X/2, 1), max(l.size.Y/2, 1)))
	half.add(l)
	if levels > 1 {
		half.add(half.spread(levels - 1))
	}
	return half
}

// addHalo adds the layer, spread, to an image of its size.
func (l *layer) addHalo(img *image.RGBA, strength float32) {
	levels := frame.HaloLevels(l.size.Y)
	half := l.spread(1)
	halo := half.spread(levels)
	for i := range l.pixels {
		u := (float32(i%l.size.X) + 0.5) / float32(l.size.X)
		v := (float32(i/l.size.X) + 0.5) / float32(l.size.Y)
		light := halo.at(u, v).Scale(strength / float32(levels))
		blendPixel(img.Pix[4*i:], geom.Color{R: light.X, G: light.Y, B: light.Z}, scene.BlendAdd)
	}
}
