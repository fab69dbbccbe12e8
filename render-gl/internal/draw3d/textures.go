package draw3d

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

type textureKey struct {
	pixels *image.NRGBA
	srgb   bool
}

func (p *Painter) uploadTexture(key textureKey) (t cache.Target) {
	size := key.pixels.Rect.Size()
	desc := device.TextureDesc{Label: "Texture", Width: size.X, Height: size.Y, Mips: device.MipCount(size.X, size.Y)}
	if key.srgb {
		desc.Format = device.RGBA8SRGB
	}
	t.Fit(p.device, desc)
	p.device.WriteTexture(t.Texture, device.Region{}, key.pixels.Pix)
	p.device.GenerateMips(t.Texture)
	return t
}

var (
	wraps = [...]device.Wrap{
		model3d.Repeat: device.Repeat,
		model3d.Clamp:  device.Clamp,
		model3d.Mirror: device.Mirror,
	}
	filters = map[bool]device.Filter{false: device.Linear, true: device.Nearest}

	clamped = model3d.Sampler{NoMips: true, WrapU: model3d.Clamp, WrapV: model3d.Clamp}
)

func (p *Painter) newSampler(s model3d.Sampler) device.Sampler {
	desc := device.SamplerDesc{
		Mag:   filters[s.NearestMag],
		Min:   filters[s.NearestMin],
		WrapU: wraps[s.WrapU],
		WrapV: wraps[s.WrapV],
	}
	if !s.NoMips {
		desc.Mip = filters[s.NearestMip]
	}
	// On a CPU anisotropy costs more than all else, and on some GPUs it overrides a nearest filter.
	if !s.NoMips && !s.NearestMag && !s.NearestMin && !p.device.Caps().Software {
		desc.Anisotropy = 8
	}
	return p.device.CreateSampler(desc)
}

type pictureUse struct {
	id   asset.Image
	srgb bool
}

// supersede frees a picture's earlier version at once: a video has a new one in every frame.
func (p *Painter) supersede(use pictureUse, latest textureKey) {
	if earlier := p.versions[use]; earlier != latest && use.id != 0 {
		p.textures.Drop(earlier)
		p.versions[use] = latest
	}
}

// texture returns the binding for one of a solid's textures, or false if it has none.
func (p *Painter) texture(s *frame.Solid, slot int) (device.Binding, bool) {
	t := &s.Material.Textures[slot]
	key := textureKey{srgb: slot == model3d.ColorTexture || slot == model3d.EmissiveTexture}
	picture := s.Texture
	key.srgb = key.srgb || slot == model3d.MetallicRoughnessTexture && s.Material.Glossy
	if slot == model3d.NormalTexture {
		picture = s.NormalMap
	} else if slot != model3d.ColorTexture {
		picture = nil
	}
	switch {
	case picture != nil && picture.Pixels == nil:
		view := p.pictures.Target(picture.ID)
		return device.Binding{View: view, Sampler: p.samplers.Get(clamped)}, view != 0
	case picture != nil:
		key.pixels = picture.Pixels
		p.supersede(pictureUse{picture.ID, key.srgb}, key)
	case t.Image != nil:
		key.pixels, _ = t.Image.Pixels() // the builder has reported a broken one
	}
	if key.pixels == nil {
		return device.Binding{}, false
	}
	return device.Binding{View: p.textures.Get(key).View, Sampler: p.samplers.Get(t.Sampler)}, true
}
