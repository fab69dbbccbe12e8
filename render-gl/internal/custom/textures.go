package custom

import (
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// textures keeps on the GPU the pictures that effects sample. They repeat, and their alpha is straight.
type textures struct {
	device        device.Device
	uploaded      map[*frame.Picture]*texture
	white         cache.Target
	sharp, smooth device.Sampler
	sampler       device.Sampler // as the Window's filter has it
}

type texture struct {
	cache.Target
	used bool // in this frame
}

func newTextures(d device.Device) textures {
	desc := device.SamplerDesc{WrapU: device.Repeat, WrapV: device.Repeat}
	t := textures{device: d, uploaded: map[*frame.Picture]*texture{}, sharp: d.CreateSampler(desc)}
	desc.Min = device.Linear
	desc.Mag = device.Linear
	desc.Mip = device.Linear
	t.smooth = d.CreateSampler(desc)
	t.white.Fit(d, device.TextureDesc{Label: "White", Width: 1, Height: 1})
	d.WriteTexture(t.white.Texture, device.Region{}, []byte{255, 255, 255, 255})
	return t
}

// beginFrame uploads the pictures of a frame's effects, and frees those that the builder has let go of.
func (t *textures) beginFrame(f *frame.Frame) {
	t.sampler = t.sharp
	if f.Window.Filter == scene.FilterLinear {
		t.sampler = t.smooth
	}
	for _, effect := range f.Effects {
		for _, picture := range effect.Textures {
			if picture != nil && picture.Pixels != nil {
				t.hold(picture)
			}
		}
	}
	for picture, texture := range t.uploaded {
		if !texture.used && !f.Holds(picture) {
			t.device.Destroy(texture.Texture)
			delete(t.uploaded, picture)
		}
		texture.used = false
	}
}

func (t *textures) hold(picture *frame.Picture) {
	held := t.uploaded[picture]
	if held == nil {
		held = new(texture)
		size := picture.Size
		held.Fit(t.device, device.TextureDesc{
			Label:  "Texture",
			Width:  size.X,
			Height: size.Y,
			Mips:   device.MipCount(size.X, size.Y),
		})
		t.device.WriteTexture(held.Texture, device.Region{}, picture.Pixels.Pix)
		t.device.GenerateMips(held.Texture)
		t.uploaded[picture] = held
	}
	held.used = true
}

// binding is white for no picture, and for a camera's target.
func (t *textures) binding(picture *frame.Picture) device.Binding {
	if held := t.uploaded[picture]; held != nil {
		return device.Binding{View: held.View, Sampler: t.sampler}
	}
	return device.Binding{View: t.white.View, Sampler: t.sharp}
}
