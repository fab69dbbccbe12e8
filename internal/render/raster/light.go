package raster

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// lightMap is the light at each pixel: what a flat surface gets, and how much more one gets for leaning along X and Y.
type lightMap struct {
	size           image.Point
	ambient        geom.Vec3
	flat, toX, toY []geom.Vec3
}

// newLightMap draws the main camera's lights, given what takes the world to pixels.
func newLightMap(f *frame.Frame, toPixels geom.Affine) *lightMap {
	n := f.Pixels.X * f.Pixels.Y
	ambient := f.Lighting.Ambient
	m := &lightMap{size: f.Pixels, ambient: geom.V3(ambient.R, ambient.G, ambient.B), flat: make([]geom.Vec3, n)}
	if len(f.Lighting.Normals) > 0 {
		m.toX, m.toY = make([]geom.Vec3, n), make([]geom.Vec3, n)
	}
	for i := range f.Main.Lights2D.Sectors {
		m.addSector(f, &f.Main.Lights2D.Sectors[i], toPixels)
	}
	return m
}

func (m *lightMap) addSector(f *frame.Frame, s *frame.Sector, toPixels geom.Affine) {
	center := toPixels.Point(s.Center)
	box := geom.Rect{Min: center, Max: center}.Include(center.Add(toPixels.Vector(s.Left)))
	area := pixelsIn(box.Include(center.Add(toPixels.Vector(s.Right))), m.size)
	toWorld := toPixels.Inverse()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			offset := centerOf(x, y).Sub(center)
			p := toWorld.Vector(offset)
			if s.Right.Cross(p) < 0 || s.Left.Cross(p) >= 0 {
				continue
			}
			light := f.Main.Lights2D.Light(f, s, p)
			i := y*m.size.X + x
			m.flat[i] = m.flat[i].Add(light)
			if m.toX != nil {
				slope := offset.Normalize().Scale(-s.Slope(p))
				m.toX[i] = m.toX[i].AddScaled(light, slope.X)
				m.toY[i] = m.toY[i].AddScaled(light, slope.Y)
			}
		}
	}
}

// shade lights a premultiplied colour at a pixel, whose normal is in the image's axes.
func (m *lightMap) shade(x, y int, c geom.Color, normal geom.Vec3) geom.Color {
	i := y*m.size.X + x
	light := m.flat[i].Scale(normal.Z)
	if m.toX != nil {
		light = light.AddScaled(m.toX[i], normal.X).AddScaled(m.toY[i], normal.Y)
	}
	lit := func(part, ambient, direct float32) float32 { return min(part*(ambient+max(direct, 0)), c.A) }
	return geom.Color{
		R: lit(c.R, m.ambient.X, light.X),
		G: lit(c.G, m.ambient.Y, light.Y),
		B: lit(c.B, m.ambient.Z, light.Z),
		A: c.A,
	}
}

// relief is the normal map of a quad.
type relief struct {
	normals   *frame.Picture // or nil
	right, up geom.Vec2      // of its picture, in the image
}

func reliefOf(f *frame.Frame, q *frame.Quad, place geom.Affine) relief {
	r := relief{normals: f.Lighting.Normals[q.Picture], right: geom.V2(1, 0), up: geom.V2(0, -1)}
	if r.normals != nil && q.Flags&frame.Triangle == 0 {
		r.right = place.X.Normalize()
		r.up = place.Y.Normalize().Neg()
	}
	return r
}

func (r *relief) normal(sampler *frame.Sampler, at geom.Vec2) geom.Vec3 {
	if r.normals == nil {
		return geom.V3(0, 0, 1)
	}
	c := sampler.Texel(r.normals.Pixels, at)
	return r.right.Scale(2*c.R-1).AddScaled(r.up, 2*c.G-1).Vec3(2*c.B - 1)
}
