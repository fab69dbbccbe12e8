package device

import "math/bits"

// BufferUsage says what a buffer is for. The bits are WebGPU's.
type BufferUsage uint32

// Buffer usages.
const (
	IndexBuffer   BufferUsage = 0x10
	VertexBuffer  BufferUsage = 0x20
	UniformBuffer BufferUsage = 0x40
)

// BufferDesc describes a buffer.
type BufferDesc struct {
	Label string
	Size  int
	Usage BufferUsage
	// Stream is for data replaced every frame: a write at offset 0 discards the
	// old contents, so it never waits for draws that still read them.
	Stream bool
}

// Format is a texture format, by its WebGPU name.
type Format string

// Texture formats. Sampling and drawing to the sRGB one convert from and to linear light.
const (
	R8        Format = "r8unorm"
	RGBA8     Format = "rgba8unorm"
	RGBA8SRGB Format = "rgba8unorm-srgb"
	RGBA16F   Format = "rgba16float"
	R32F      Format = "r32float"
	RGBA32F   Format = "rgba32float"
	Depth24   Format = "depth24plus" // read back as 32-bit floats
)

// TexelBytes returns the size of one texel, or 0 for an unknown format.
func (f Format) TexelBytes() int {
	switch f {
	case R8:
		return 1
	case RGBA8, RGBA8SRGB, R32F, Depth24:
		return 4
	case RGBA16F:
		return 8
	case RGBA32F:
		return 16
	}
	return 0
}

// Shape is how shaders see a texture.
type Shape string

// Texture shapes. A cube's layers are its faces: +X, -X, +Y, -Y, +Z, -Z.
const (
	Flat  Shape = "2d"
	Array Shape = "2d-array"
	Cube  Shape = "cube"
)

// TextureDesc describes a texture. Any texture can be drawn to, and any that is
// not multisampled can be written, sampled and read back.
type TextureDesc struct {
	Label         string
	Width, Height int
	Format        Format // RGBA8 if empty
	Shape         Shape  // Flat if empty
	Layers        int    // of an Array; 1 if zero
	Mips          int    // 1 if zero; see [MipCount]
	Samples       int    // 1 if zero
}

// Filled returns d with its defaults written out.
func (d TextureDesc) Filled() TextureDesc {
	if d.Format == "" {
		d.Format = RGBA8
	}
	switch d.Shape {
	case "", Flat:
		d.Shape = Flat
		d.Layers = 1
	case Cube:
		d.Layers = 6
	}
	d.Layers = max(d.Layers, 1)
	d.Mips = max(d.Mips, 1)
	d.Samples = max(d.Samples, 1)
	return d
}

// MipSize returns the size of one level.
func (d TextureDesc) MipSize(mip int) (width, height int) {
	return max(d.Width>>mip, 1), max(d.Height>>mip, 1)
}

// MipCount returns the number of levels from a size down to one texel.
func MipCount(width, height int) int { return bits.Len(uint(max(width, height, 1))) }

// Rect is an area in pixels from the top left corner.
type Rect struct{ X, Y, Width, Height int }

// Region is part of one image of a texture. The zero Rect is the whole image.
type Region struct {
	Rect
	Mip, Layer int
}

// ViewDesc describes a view. The zero value samples the whole texture, and draws
// to its first image.
type ViewDesc struct {
	Mip   int // the level drawn to, and the first one sampled
	Mips  int // levels sampled; all from Mip on if zero
	Layer int // the layer drawn to; sampling always sees every layer
}

// Filter is how texels are blended.
type Filter string

// Filters.
const (
	Nearest Filter = "nearest"
	Linear  Filter = "linear"
)

// Wrap is what lies outside texture coordinates 0..1.
type Wrap string

// Wrap modes.
const (
	Clamp  Wrap = "clamp-to-edge"
	Repeat Wrap = "repeat"
	Mirror Wrap = "mirror-repeat"
)

// SamplerDesc describes a sampler. The zero value is nearest and clamped.
type SamplerDesc struct {
	Min, Mag     Filter
	Mip          Filter // empty samples the view's first level only
	WrapU, WrapV Wrap
	Compare      Compare // set for a GLSL shadow sampler
	Anisotropy   int     // capped at what the device has
}

// BindingKind is what a layout entry holds.
type BindingKind uint8

// Binding kinds.
const (
	Uniforms        BindingKind = iota // a std140 uniform block
	DynamicUniforms                    // the same, moved by SetBindGroup's offset
	SampledTexture                     // a GLSL sampler of any shape
)

// LayoutEntry ties a binding to a GLSL name. A shader need not use it.
type LayoutEntry struct {
	Name string // of the uniform block or sampler
	Kind BindingKind
}

// LayoutDesc describes a bind group layout.
type LayoutDesc struct {
	Label   string
	Entries []LayoutEntry
}

// Binding is either a range of a uniform buffer, or a view with its sampler.
type Binding struct {
	Buffer       Buffer
	Offset, Size int // a zero Size runs to the buffer's end
	View         View
	Sampler      Sampler
}
