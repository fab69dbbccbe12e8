package device

import "math/bits"

// TableWidth is how many texels a row of a [Table] has. Shaders count on it.
const TableWidth = 1024

// Table is a list of vec4 values that shaders look up by index, kept in a texture that grows to fit.
type Table struct {
	Label string
	View  View // zero until something is written

	texture Texture
	rows    int
}

// Write replaces the values, which are 16 bytes each. Call it between passes.
func (t *Table) Write(d Device, data []byte) {
	const texel = 16
	const row = TableWidth * texel
	whole := len(data) / row
	rest := len(data) % row
	if whole >= t.rows {
		d.Destroy(t.texture)
		t.rows = min(1<<bits.Len(uint(whole)), max(d.Caps().MaxTextureSize, whole+1))
		t.texture = d.CreateTexture(TextureDesc{Label: t.Label, Width: TableWidth, Height: t.rows, Format: RGBA32F})
		t.View = d.CreateView(t.texture, ViewDesc{})
		d.WriteTexture(t.texture, Region{}, make([]byte, t.rows*row)) // so that a tape holds nothing undefined
	}
	if whole > 0 {
		d.WriteTexture(t.texture, Region{Rect: Rect{Width: TableWidth, Height: whole}}, data[:whole*row])
	}
	if rest > 0 {
		d.WriteTexture(t.texture, Region{Rect: Rect{Y: whole, Width: rest / texel, Height: 1}}, data[whole*row:])
	}
}
