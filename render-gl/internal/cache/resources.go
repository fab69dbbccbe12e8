package cache

import "github.com/ogkernel/ogkernel/render-gl/internal/device"

// Target is a texture with a view of all of it, made again whenever its description changes.
type Target struct {
	device.TextureDesc
	Texture device.Texture
	View    device.View
}

// Fit makes the target match a description, and reports whether it is new.
func (t *Target) Fit(d device.Device, desc device.TextureDesc) bool {
	if t.TextureDesc == desc {
		return false
	}
	d.Destroy(t.Texture)
	texture := d.CreateTexture(desc)
	*t = Target{desc, texture, d.CreateView(texture, device.ViewDesc{})}
	return true
}

// Bindings is the contents of a bind group, as a key. Its tail is zero.
type Bindings [device.MaxBindings]device.Binding

// Groups creates a layout, and returns it with a cache of its bind groups. Handles are
// never reused, so a group whose texture has gone is simply never asked for again.
func Groups(d device.Device, desc device.LayoutDesc) (device.Layout, *Cache[Bindings, device.BindGroup]) {
	layout := d.CreateLayout(desc)
	return layout, New(
		func(b Bindings) device.BindGroup { return d.CreateBindGroup(layout, b[:len(desc.Entries)]...) },
		func(g device.BindGroup) { d.Destroy(g) })
}
