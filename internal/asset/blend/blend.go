// Package blend has the blend modes of the W3C's Compositing and Blending, and three more. They are worked in 8 bits
// and rounded where Aseprite rounds, so that a frame equals its export to the bit.
package blend

import (
	"image/color"
	"math"
)

// Mode is how a colour mixes with the one behind it.
type Mode int

// The modes, as Aseprite numbers them.
const (
	Normal Mode = iota
	Multiply
	Screen
	Overlay
	Darken
	Lighten
	ColorDodge
	ColorBurn
	HardLight
	SoftLight
	Difference
	Exclusion
	Hue
	Saturation
	Color
	Luminosity
	Add
	Subtract
	Divide
)

// Apply puts source over backdrop. A mode takes effect as far as both are opaque.
func (mode Mode) Apply(backdrop, source color.NRGBA, opacity int) color.NRGBA {
	plain := over(backdrop, source, opacity)
	if mode == Normal || backdrop.A == 0 {
		return plain
	}
	mixed := over(backdrop, mode.Mix(backdrop, source), opacity)
	both := Scale(int(backdrop.A), Scale(int(source.A), opacity))
	return Lerp(Lerp(plain, mixed, int(backdrop.A)), mixed, both)
}

func over(backdrop, source color.NRGBA, opacity int) color.NRGBA {
	top := Scale(int(source.A), opacity)
	if backdrop.A == 0 {
		source.A = uint8(top)
		return source
	}
	alpha := top + int(backdrop.A) - Scale(int(backdrop.A), top)
	channel := func(b, s uint8) uint8 { return uint8(int(b) + (int(s)-int(b))*top/alpha) }
	return color.NRGBA{
		R: channel(backdrop.R, source.R),
		G: channel(backdrop.G, source.G),
		B: channel(backdrop.B, source.B),
		A: uint8(alpha),
	}
}

// Lerp goes a share, out of 255, from one colour to another, and keeps the alpha of the first.
func Lerp(from, to color.NRGBA, share int) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(int(a) + Scale(int(b)-int(a), share)) }
	return color.NRGBA{R: channel(from.R, to.R), G: channel(from.G, to.G), B: channel(from.B, to.B), A: from.A}
}

// Scale returns a*b/255, rounded.
func Scale(a, b int) int {
	product := a*b + 128
	return (product + product>>8) >> 8
}

// ratio is 255*a/b, rounded, and at most 255. Nothing divided by anything is nothing.
func ratio(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (255*a + b/2) / b
}

// Mix returns the colour that the mode makes of two, with the alpha of the source.
func (mode Mode) Mix(backdrop, source color.NRGBA) color.NRGBA {
	if mode < Hue || mode > Luminosity {
		return color.NRGBA{
			R: uint8(mode.channel(int(backdrop.R), int(source.R))),
			G: uint8(mode.channel(int(backdrop.G), int(source.G))),
			B: uint8(mode.channel(int(backdrop.B), int(source.B))),
			A: source.A,
		}
	}
	b, s := rgbOf(backdrop), rgbOf(source)
	var c rgb
	switch mode {
	case Hue:
		c = s.withSaturation(b.saturation()).withLuma(b.luma())
	case Saturation:
		c = b.withSaturation(s.saturation()).withLuma(b.luma())
	case Color:
		c = s.withLuma(b.luma())
	default:
		c = b.withLuma(s.luma())
	}
	channel := func(v float64) uint8 { return uint8(min(max(255*v, 0), 255)) }
	return color.NRGBA{R: channel(c[0]), G: channel(c[1]), B: channel(c[2]), A: source.A}
}

func (mode Mode) channel(b, s int) int {
	switch mode {
	case Multiply:
		return Scale(b, s)
	case Screen:
		return b + s - Scale(b, s)
	case Overlay:
		return HardLight.channel(s, b)
	case Darken:
		return min(b, s)
	case Lighten:
		return max(b, s)
	case ColorDodge:
		return ratio(b, 255-s)
	case ColorBurn:
		return 255 - ratio(255-b, s)
	case HardLight:
		if s < 128 {
			return Scale(b, 2*s)
		}
		return Screen.channel(b, 2*s-255)
	case SoftLight:
		return int(soft(float64(b)/255, float64(s)/255)*255 + 0.5)
	case Difference:
		return max(b-s, s-b)
	case Exclusion:
		return b + s - 2*Scale(b, s)
	case Add:
		return min(b+s, 255)
	case Subtract:
		return max(b-s, 0)
	case Divide:
		return ratio(b, s)
	}
	return s
}

func soft(b, s float64) float64 {
	if s <= 0.5 {
		return b - (1-2*s)*b*(1-b)
	}
	lit := math.Sqrt(b)
	if b <= 0.25 {
		lit = ((16*b-12)*b + 4) * b
	}
	return b + (2*s-1)*(lit-b)
}

// rgb has channels from 0 to 1.
type rgb [3]float64

func rgbOf(c color.NRGBA) rgb { return rgb{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255} }

func (c rgb) luma() float64       { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) saturation() float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

// withLuma shifts a colour, and then draws it towards its grey until it fits.
func (c rgb) withLuma(luma float64) rgb {
	shift := luma - c.luma()
	for i := range c {
		c[i] += shift
	}
	grey := c.luma()
	low := min(c[0], c[1], c[2])
	high := max(c[0], c[1], c[2])
	for i := range c {
		if low < 0 {
			c[i] = grey + (c[i]-grey)*grey/(grey-low)
		}
		if high > 1 {
			c[i] = grey + (c[i]-grey)*(1-grey)/(high-grey)
		}
	}
	return c
}

// withSaturation stretches a colour so that its channels run from 0 to s.
func (c rgb) withSaturation(s float64) rgb {
	low, middle, high := c.ranks()
	if c[high] > c[low] {
		c[middle] = (c[middle] - c[low]) * s / (c[high] - c[low])
		c[high] = s
	} else {
		c[middle], c[high] = 0, 0
	}
	c[low] = 0
	return c
}

// ranks returns the channels that are lowest, in the middle and highest. Where two are equal, Aseprite may give
// one of them two ranks and the other none, which shows in its exports; so the ties here break as its do.
func (c rgb) ranks() (low, middle, high int) {
	const r, g, b = 0, 1, 2
	lesser := func(i, j int) int {
		if c[i] < c[j] {
			return i
		}
		return j
	}
	greater := func(i, j int) int {
		if c[i] > c[j] {
			return i
		}
		return j
	}
	switch {
	case c[r] > c[g] && c[g] <= c[b]:
		middle = lesser(b, r)
	case c[r] <= c[g] && c[g] > c[b]:
		middle = greater(b, r)
	default:
		middle = g
	}
	return lesser(r, lesser(g, b)), middle, greater(r, greater(g, b))
}
