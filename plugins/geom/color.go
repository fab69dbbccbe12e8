package geom

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// Color is an sRGB colour with straight alpha; each part runs from 0 to 1.
type Color struct{ R, G, B, A float32 }

// White leaves a picture as it is when used as a tint.
func White() Color { return Color{1, 1, 1, 1} }

// RGB is an opaque colour.
func RGB(r, g, b float32) Color { return Color{r, g, b, 1} }

// RGBA8 is a colour from bytes.
func RGBA8(r, g, b, a uint8) Color {
	return Color{float32(r) / 255, float32(g) / 255, float32(b) / 255, float32(a) / 255}
}

// Hex is the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color { return RGBA8(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb), 255) }

// HSV is an opaque colour; hue is in turns, from red through green and blue.
func HSV(hue, saturation, value float32) Color {
	part := func(offset float32) float32 {
		k := Wrap(offset+6*hue, 6)
		return value * (1 - saturation*Clamp(min(k, 4-k), 0, 1))
	}
	return Color{part(5), part(3), part(1), 1}
}

// ParseColor reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
func ParseColor(text string) (Color, error) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 || len(digits) == 4 {
		doubled := make([]byte, 0, 8)
		for _, d := range []byte(digits) {
			doubled = append(doubled, d, d)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return Color{}, fmt.Errorf("%q is not a colour: write #rrggbb or #rrggbbaa", text)
	}
	return RGBA8(b[0], b[1], b[2], b[3]), nil
}

// Bytes is red, green, blue and alpha, clamped and rounded to 8 bits.
func (c Color) Bytes() [4]uint8 { return [4]uint8{toByte(c.R), toByte(c.G), toByte(c.B), toByte(c.A)} }

func toByte(x float32) uint8 {
	if x > 0 {
		return uint8(Clamp(x, 0, 1)*255 + 0.5)
	}
	return 0 // NaN too
}

// Mul multiplies part by part, as a tint does.
func (c Color) Mul(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B, c.A * d.A} }

// Lerp is c at t = 0 and d at t = 1.
func (c Color) Lerp(d Color, t float32) Color {
	return Color{Lerp(c.R, d.R, t), Lerp(c.G, d.G, t), Lerp(c.B, d.B, t), Lerp(c.A, d.A, t)}
}

// WithAlpha is c with another opacity.
func (c Color) WithAlpha(a float32) Color { return Color{c.R, c.G, c.B, a} }

// Linear converts from sRGB to linear light; alpha stays.
func (c Color) Linear() Color { return Color{toLinear(c.R), toLinear(c.G), toLinear(c.B), c.A} }

// SRGB undoes [Color.Linear].
func (c Color) SRGB() Color { return Color{toSRGB(c.R), toSRGB(c.G), toSRGB(c.B), c.A} }

func toLinear(x float32) float32 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return float32(pow((float64(x)+0.055)/1.055, 2.4))
}

func toSRGB(x float32) float32 {
	if x <= 0.0031308 {
		return x * 12.92
	}
	return float32(1.055*pow(float64(x), 1/2.4) - 0.055)
}
