package main

import (
	_ "embed"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"strings"
)

// ink is a colour, as 0xRRGGBB. Zero is none.
type ink uint32

// ramp is the shades of one material, from dark to light.
type ramp []ink

// at is the shade for a light from 0 to 1.
func (r ramp) at(light float64) ink { return r[min(max(int(light*float64(len(r))), 0), len(r)-1)] }

const outline ink = 0x211828

var (
	leaves = ramp{0x1f4140, 0x2a5c47, 0x3b7d4c, 0x5c9f52, 0x8cbf60}
	grass  = ramp{0x3d7648, 0x4c8a4c, 0x589850, 0x70ad58}
	dirt   = ramp{0x7d5c44, 0x9c7852, 0xb08c60, 0xc4a374}
	wood   = ramp{0x45292b, 0x6b4132, 0x91603c, 0xb98650}
	stone  = ramp{0x3b3a52, 0x565672, 0x73738e, 0x9393a8, 0xb7b6c4}
	water  = ramp{0x27508a, 0x326aa6, 0x4a8cc4, 0xa5d8ec}
	fire   = ramp{0xd9432f, 0xf5822e, 0xffc94a, 0xfff6c2}
	gloom  = ramp{0x2a1b47, 0x452a72, 0x6841a3, 0x9468d1}
)

// canvas is a small picture.
type canvas struct{ *image.NRGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) dot(x, y int, i ink) {
	if i != 0 {
		c.SetNRGBA(x, y, color.NRGBA{uint8(i >> 16), uint8(i >> 8), uint8(i), 255})
	}
}

// paint asks for the colour of each pixel of a box, counted from its corner.
func (c canvas) paint(left, top, width, height int, shade func(x, y int) ink) {
	for i := range width * height {
		c.dot(left+i%width, top+i/width, shade(i%width, i/width))
	}
}

func (c canvas) box(left, top, width, height int, i ink) {
	c.paint(left, top, width, height, func(_, _ int) ink { return i })
}

// blob asks for the colour of each pixel of an ellipse, by its place from -1 to 1.
func (c canvas) blob(x, y, radiusX, radiusY float64, shade func(u, v float64, x, y int) ink) {
	c.paint(0, 0, c.Rect.Dx(), c.Rect.Dy(), func(px, py int) ink {
		u, v := (float64(px)+0.5-x)/radiusX, (float64(py)+0.5-y)/radiusY
		if u*u+v*v > 1 {
			return 0
		}
		return shade(u, v, px, py)
	})
}

// ball is a blob that is lit from the top left, with some grain.
func (c canvas) ball(x, y, radiusX, radiusY float64, r ramp, grain float64) {
	c.blob(x, y, radiusX, radiusY, func(u, v float64, px, py int) ink {
		return r.at(0.5 - 0.2*u - 0.36*v + grain*(noise(px/2, py/2, 1)-0.5))
	})
}

func (c canvas) stamp(other canvas, x, y int) {
	draw.Draw(c, other.Rect.Add(image.Pt(x, y)), other, image.Point{}, draw.Over)
}

// outlined returns the picture with a dark line round it.
func (c canvas) outlined() canvas {
	out := newCanvas(c.Rect.Dx(), c.Rect.Dy())
	out.paint(0, 0, c.Rect.Dx(), c.Rect.Dy(), func(x, y int) ink {
		if c.NRGBAAt(x-1, y).A|c.NRGBAAt(x+1, y).A|c.NRGBAAt(x, y-1).A|c.NRGBAAt(x, y+1).A == 0 {
			return 0
		}
		return outline
	})
	out.stamp(c, 0, 0)
	return out
}

// standing returns the picture outlined, on a shadow of some width at its foot.
func (c canvas) standing(width float64) canvas {
	out, height := newCanvas(c.Rect.Dx(), c.Rect.Dy()), min(width/5, 4)
	out.blob(float64(c.Rect.Dx())/2, float64(c.Rect.Dy())-height, width/2, height, func(_, _ float64, x, y int) ink {
		out.SetNRGBA(x, y, color.NRGBA{0x14, 0x10, 0x28, 0x58})
		return 0
	})
	out.stamp(c.outlined(), 0, 0)
	return out
}

// noise is a number from 0 to 1 that depends only on its arguments.
func noise(x, y, seed int) float64 {
	h := uint32(x*374761393 + y*668265263 + seed*1274126177)
	h = (h ^ h>>13) * 1103515245
	return float64((h^h>>16)&0xffff) / 0x10000
}

// palette gives the colours of a drawing's letters.
type palette map[rune]ink

var common = palette{
	'k': outline, 'w': 0xfff8ea, 's': 0xf6c7a0, 'S': 0xd8967a, 'y': fire[2], 'Y': 0xd08a2e, 'o': fire[1],
	'b': wood[1], 'B': wood[0], 'n': wood[2], 'N': wood[3], 'r': 0xe8484f, 'R': 0xa32a48,
	'm': stone[4], 'M': stone[2], 'z': stone[1], 'e': 0xdfe8f5,
}

//go:embed drawings.txt
var drawings string

// drawing returns one of those in drawings.txt, where a line with its name comes before each.
func drawing(name string, own palette) canvas {
	_, text, _ := strings.Cut(drawings, "= "+name+"\n")
	text, _, _ = strings.Cut(text, "=")
	rows, colors := strings.Fields(text), maps.Clone(common)
	maps.Copy(colors, own)
	c := newCanvas(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, letter := range row {
			c.dot(x, y, colors[letter])
		}
	}
	return c
}

// centred returns a drawing in the middle of a square.
func centred(name string, side int, own palette) canvas {
	c, d := newCanvas(side, side), drawing(name, own)
	c.stamp(d, (side-d.Rect.Dx())/2, (side-d.Rect.Dy())/2)
	return c
}
