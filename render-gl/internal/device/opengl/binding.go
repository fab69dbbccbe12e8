package opengl

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

type bindGroup struct {
	layout   device.Layout
	entries  []device.LayoutEntry
	bindings []device.Binding
}

// slot is the texture unit or uniform buffer index of a binding.
func slot(group, binding int) uint32 { return uint32(group*device.MaxBindings + binding) }

// CreateLayout implements [device.Device].
func (d *Device) CreateLayout(desc device.LayoutDesc) device.Layout {
	if len(desc.Entries) > device.MaxBindings {
		d.fail("layout %q has %d entries: use %d or fewer", desc.Label, len(desc.Entries), device.MaxBindings)
		return 0
	}
	return add(d, d.layouts, slices.Clone(desc.Entries))
}

// CreateBindGroup implements [device.Device].
func (d *Device) CreateBindGroup(layout device.Layout, bindings ...device.Binding) device.BindGroup {
	entries := find(d, d.layouts, layout)
	if len(bindings) != len(entries) {
		d.fail("a bind group has %d bindings, and its layout %d entries", len(bindings), len(entries))
		return 0
	}
	return add(d, d.groups, &bindGroup{layout, entries, slices.Clone(bindings)})
}

// SetBindGroup implements [device.Device].
func (d *Device) SetBindGroup(index int, h device.BindGroup, offset int) {
	if !within(index, 1, device.MaxGroups) {
		d.fail("bind group index %d is outside 0..%d", index, device.MaxGroups-1)
		return
	}
	d.pass.layouts[index] = 0
	g := find(d, d.groups, h)
	if g == nil {
		return
	}
	for i, b := range g.bindings {
		bind := d.bindUniforms
		switch g.entries[i].Kind {
		case device.DynamicUniforms:
			b.Offset += offset
		case device.SampledTexture:
			bind = d.bindTexture
		}
		if !bind(slot(index, i), b) {
			return
		}
	}
	d.pass.layouts[index] = g.layout
}

func (d *Device) bindTexture(slot uint32, b device.Binding) bool {
	v := find(d, d.views, b.View)
	if v == nil {
		return false
	}
	v.texture.bind(slot, v.Mip, v.Mips)
	gl.BindSampler(slot, find(d, d.samplers, b.Sampler))
	return true
}

func (d *Device) bindUniforms(slot uint32, b device.Binding) bool {
	buffer := find(d, d.buffers, b.Buffer)
	if buffer == nil {
		return false
	}
	size := cmp.Or(b.Size, buffer.Size-b.Offset)
	if !within(b.Offset, size, buffer.Size) || b.Offset%device.UniformAlignment != 0 {
		d.fail("buffer %q: cannot bind %d bytes at %d", buffer.Label, size, b.Offset)
		return false
	}
	gl.BindBufferRange(gl.UNIFORM_BUFFER, slot, buffer.name, b.Offset, size)
	return true
}
