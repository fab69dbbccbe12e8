package device

import (
	"cmp"
	"math/bits"
)

// Table is a list of values that shaders look up by index. OpenGL 3.3 and WebGL have no buffers for that, so it is
// kept in a texture that grows to fit.
type Table struct {
	Label  string
	Width  int    // texels in a row, which the shader must know too; zero is 1024
	Format Format // of a value; RGBA32F if empty
	View   View   // zero until something is written

	texture Texture
	rows    int
}

// Write replaces the values. Call it between passes.
func (t *Table) Write(d Device, data []byte) {
	width := cmp.Or(t.Width, 1024)
	format := cmp.Or(t.Format, RGBA32F)
	rowBytes := width * format.TexelBytes()
	whole := len(data) / rowBytes
	rest := len(data) % rowBytes / format.TexelBytes()
	if whole >= t.rows {
		t.Free(d)
		t.rows = min(1<<bits.Len(uint(whole)), max(d.Caps().MaxTextureSize, whole+1))
		t.texture = d.CreateTexture(TextureDesc{Label: t.Label, Width: width, Height: t.rows, Format: format})
		t.View = d.CreateView(t.texture, ViewDesc{})
		d.WriteTexture(t.texture, Region{}, make([]byte, t.rows*rowBytes)) // so that a tape holds nothing undefined
	}
	if whole > 0 {
		d.WriteTexture(t.texture, Region{Rect: Rect{Width: width, Height: whole}}, data[:whole*rowBytes])
	}
	if rest > 0 {
		d.WriteTexture(t.texture, Region{Rect: Rect{Y: whole, Width: rest, Height: 1}}, data[whole*rowBytes:])
	}
}

// Free destroys the texture, if there is one.
func (t *Table) Free(d Device) {
	d.Destroy(t.texture)
	t.texture = 0
	t.View = 0
	t.rows = 0
}
