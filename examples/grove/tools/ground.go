package main

import (
	"image"
	"image/color"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The island's measures, in metres, as assets/island.toml has them.
const (
	side    = 256
	tallest = 48
)

// hash is a fixed number from 0 to 1 for each point of a lattice.
func hash(x, y, z int) float32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(z)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// noise rolls between 0 and 1, with features a unit wide and finer ones on them. It repeats after period.
func noise(p geom.Vec2, period, octaves int) (sum float32) {
	total := float32(0)
	for octave, weight := 0, float32(1); octave < octaves; octave, weight = octave+1, weight/2 {
		x, y := geom.FloorInt(p.X), geom.FloorInt(p.Y)
		u, v := geom.Smoothstep(0, 1, p.X-float32(x)), geom.Smoothstep(0, 1, p.Y-float32(y))
		at := func(i, j int) float32 { return hash((x+i)&(period-1), (y+j)&(period-1), octave) }
		sum += weight * geom.Lerp(geom.Lerp(at(0, 0), at(1, 0), u), geom.Lerp(at(0, 1), at(1, 1), u), v)
		p, period, total = p.Scale(2), 2*period, total+weight
	}
	return sum / total
}

// patch is 1 within one distance of a point, and 0 beyond another.
func patch(p geom.Vec2, x, z, inner, outer float32) float32 {
	return 1 - geom.Smoothstep(inner, outer, p.Dist(geom.V2(x, z)))
}

func elevation(p geom.Vec2) float32 {
	rolling := noise(p.Scale(1.0/36), 64, 4)
	ridge := func(width float32) float32 { return 1 - geom.Abs(2*noise(p.Scale(1/width), 64, 2)-1) }
	crags := 0.55*ridge(24)*ridge(24) + 0.3*ridge(11) + 0.15*ridge(5)
	peaks := max(patch(p, -22, -78, 0, 52), 0.72*patch(p, 36, -72, 0, 44))
	h := 1.5 + 8*rolling + peaks*(10+28*crags)
	h = geom.Lerp(h, 6.2, patch(p, 0, 38, 5, 22))                                // the meadow where the fox wakes
	h = geom.Lerp(h, 8, patch(p, -2, 4, 8, 22))                                  // the shrine's hill
	h = geom.Lerp(h, 0.4, patch(p, 30, 12, 8, 19+12*rolling))                    // the lake
	h = geom.Lerp(h, 3.8, patch(p, 31, 9, 1.5, 6))                               // and its islet
	return h * (1 - geom.Smoothstep(82, 124, p.Len()+24*(rolling-0.5)-14*peaks)) // the coast
}

func heights() image.Image {
	picture := image.NewGray16(image.Rect(0, 0, side+1, side+1))
	for z := range side + 1 {
		for x := range side + 1 {
			h := elevation(geom.V2(float32(x-side/2), float32(z-side/2)))
			picture.SetGray16(x, z, color.Gray16{Y: uint16(geom.Clamp(h/tallest, 0, 1) * 0xffff)})
		}
	}
	return picture
}

// paint has the path in red, sunny turf in green, and in blue the clearings where no tree grows.
func paint() image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, 2*side+1, 2*side+1))
	level := func(x float32) uint8 { return uint8(x*15+0.5) * 17 } // few levels make a small file
	for i := range len(picture.Pix) / 4 {
		p := geom.V2(float32(i%(2*side+1)), float32(i/(2*side+1))).Scale(0.5).Sub(geom.V2(side/2, side/2))
		along := geom.Clamp(p.Y, 4, 70)
		bend := 2.6 * geom.Sin((along-35)/6.5) * geom.Smoothstep(8, 20, along)
		off := p.Dist(geom.V2(bend-1, along)) + 1.2*noise(p.Scale(0.6), 256, 2)
		path := max(1-geom.Smoothstep(1.3, 2.1, off), patch(p, -2, 4, 6, 8))
		glades := max(patch(p, -3, 31, 9, 12), patch(p, -2, 4, 11, 14), patch(p, 14, 24, 8, 12))
		clearing := max(1-geom.Smoothstep(7, 10, off), glades)
		mottle := geom.Smoothstep(0.4, 0.65, noise(p.Scale(1.0/9), 64, 3))
		copy(picture.Pix[4*i:], []uint8{level(path), level(mottle), level(clearing), 255})
	}
	return picture
}

// grain is a grey picture that tiles, for a layer's colour to multiply.
func grain(shade func(p geom.Vec2) float32) image.Image {
	const size = 128
	picture := image.NewGray(image.Rect(0, 0, size, size))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(255 * geom.Clamp(shade(geom.V2(float32(i%size), float32(i/size)).Scale(1.0/size)), 0, 1))
	}
	return picture
}

func turf() image.Image {
	return grain(func(p geom.Vec2) float32 {
		return 0.74 + 0.14*noise(p.Scale(4), 4, 2) + 0.16*noise(p.Scale(32), 32, 2)
	})
}

func grit() image.Image {
	return grain(func(p geom.Vec2) float32 {
		return 0.76 + 0.24*noise(p.Scale(8), 8, 3) - 0.14*geom.Smoothstep(0.72, 0.8, noise(p.Scale(32), 32, 1))
	})
}
