package tape

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"strings"
)

// TexelFormat is how an uncompressed colour format stores a texel.
type TexelFormat struct {
	Channels int    `json:"channels"`
	Type     string `json:"channelType"` // unorm, snorm, uint, sint, float or ufloat
	BGRA     bool   `json:"bgra,omitempty"`
	Packed   string `json:"packed,omitempty"` // the format's name, if its channels share bytes
	Bytes    int    `json:"-"`
}

// TexelFormats holds the formats that can be decoded, by WebGPU name.
var TexelFormats = func() map[string]TexelFormat {
	formats := map[string]TexelFormat{
		"rgba8unorm-srgb": {4, "unorm", false, "", 4},
		"bgra8unorm":      {4, "unorm", true, "", 4},
		"bgra8unorm-srgb": {4, "unorm", true, "", 4},
		"rgb10a2unorm":    {4, "unorm", false, "rgb10a2unorm", 4},
		"rg11b10ufloat":   {3, "ufloat", false, "rg11b10ufloat", 4},
	}
	wide := []string{"uint", "sint", "float"}
	for _, channels := range []string{"r", "rg", "rgba"} {
		for bits, types := range map[int][]string{8: {"unorm", "snorm", "uint", "sint"}, 16: wide, 32: wide} {
			for _, name := range types {
				formats[fmt.Sprintf("%s%d%s", channels, bits, name)] = TexelFormat{
					Channels: len(channels),
					Type:     name,
					Bytes:    len(channels) * bits / 8,
				}
			}
		}
	}
	return formats
}()

// Texel is red, green, blue and alpha as stored.
type Texel [4]float64

// MarshalJSON writes NaN and the infinities, which JSON lacks, as strings.
func (t Texel) MarshalJSON() ([]byte, error) {
	var parts []string
	for _, v := range t {
		format := "%g"
		if math.IsNaN(v) || math.IsInf(v, 0) {
			format = `"%g"`
		}
		parts = append(parts, fmt.Sprintf(format, v))
	}
	return []byte("[" + strings.Join(parts, ",") + "]"), nil
}

// Texel decodes the texel at the start of data, with no conversion from sRGB. One
// channel gives grey, and a missing alpha is 1.
func (f TexelFormat) Texel(data []byte) Texel {
	switch f.Packed {
	case "rgb10a2unorm":
		v := binary.LittleEndian.Uint32(data)
		return Texel{float64(v&1023) / 1023, float64(v>>10&1023) / 1023, float64(v>>20&1023) / 1023, float64(v>>30) / 3}
	case "rg11b10ufloat":
		v := binary.LittleEndian.Uint32(data)
		return Texel{smallFloat(v&2047, 6), smallFloat(v>>11&2047, 6), smallFloat(v>>22, 5), 1}
	}
	texel := Texel{3: 1}
	size := f.Bytes / f.Channels
	for i := range f.Channels {
		texel[i] = f.channel(data[i*size:][:size])
	}
	if f.Channels == 1 {
		texel[1], texel[2] = texel[0], texel[0]
	}
	if f.BGRA {
		texel[0], texel[2] = texel[2], texel[0]
	}
	return texel
}

func (f TexelFormat) channel(data []byte) float64 {
	var bits uint32
	for i, b := range data {
		bits |= uint32(b) << (8 * i)
	}
	unused := 32 - 8*len(data)
	signed := float64(int32(bits<<unused) >> unused)
	switch {
	case f.Type == "unorm":
		return float64(bits) / 255
	case f.Type == "snorm":
		return max(signed/127, -1)
	case f.Type == "uint":
		return float64(bits)
	case f.Type == "sint":
		return signed
	case len(data) == 2:
		return math.Copysign(smallFloat(bits&0x7fff, 10), signed)
	}
	return float64(math.Float32frombits(bits))
}

// smallFloat decodes an unsigned float with a 5-bit exponent.
func smallFloat(bits uint32, mantissaBits int) float64 {
	exponent := int(bits >> mantissaBits)
	fraction := float64(bits&(1<<mantissaBits-1)) / float64(int(1)<<mantissaBits)
	switch {
	case exponent == 0:
		return math.Ldexp(fraction, -14)
	case exponent < 31:
		return math.Ldexp(1+fraction, exponent-15)
	case fraction == 0:
		return math.Inf(1)
	}
	return math.NaN()
}

// Image converts tightly packed rows to 8 bits a channel. Integers clamp to 0..255, the rest to 0..1.
func (f TexelFormat) Image(data []byte, width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	if f == TexelFormats["rgba8unorm"] {
		copy(picture.Pix, data)
		return picture
	}
	integers := strings.HasSuffix(f.Type, "int")
	for i := range min(width*height, len(data)/f.Bytes) {
		for c, value := range f.Texel(data[i*f.Bytes:]) {
			if !integers || c == 3 && f.Channels < 4 {
				value *= 255
			}
			if value > 0 { // NaN is not
				picture.Pix[4*i+c] = uint8(math.Round(min(value, 255)))
			}
		}
	}
	return picture
}

// block is the unit in which a format is stored: one texel, unless it is compressed.
type block struct{ width, height, bytes int }

func (b block) imageBytes(width, height int) int {
	return (width + b.width - 1) / b.width * ((height + b.height - 1) / b.height) * b.bytes
}

func blockOf(format string) (block, bool) {
	if f, ok := TexelFormats[format]; ok {
		return block{1, 1, f.Bytes}, true
	}
	for _, family := range []struct {
		prefix string
		bytes  int
	}{{"bc1-", 8}, {"bc4-", 8}, {"etc2-rgb8", 8}, {"eac-r11", 8}, {"bc", 16}, {"etc2-rgba8", 16}, {"eac-rg11", 16}} {
		if strings.HasPrefix(format, family.prefix) {
			return block{4, 4, family.bytes}, true
		}
	}
	b := block{bytes: 16}
	_, err := fmt.Sscanf(format, "astc-%dx%d", &b.width, &b.height)
	return b, err == nil && min(b.width, b.height) > 0
}
