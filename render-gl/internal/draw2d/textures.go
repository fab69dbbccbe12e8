package draw2d

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Textures keeps on the GPU the pictures and glyphs that frames use.
type Textures struct {
	device   device.Device
	layout   device.Layout
	samplers [samplings]device.Sampler

	pictures map[*frame.Picture]*texture
	targets  map[asset.Image]*texture
	glyphs   texture
	frame    int
	scratch  []byte
}

type sampling int

const (
	nearest sampling = iota
	linear
	mipmapped
	samplings
)

type texture struct {
	handle  device.Texture // zero when the view is borrowed
	view    device.View
	groups  [samplings]device.BindGroup // made on first use
	hasMips bool
	used    int // frame
}

func newTextures(d device.Device) Textures {
	return Textures{
		device: d,
		layout: d.CreateLayout(device.LayoutDesc{Label: "Picture", Entries: []device.LayoutEntry{{Name: "sheet", Kind: device.SampledTexture}}}),
		samplers: [samplings]device.Sampler{
			nearest:   d.CreateSampler(device.SamplerDesc{}),
			linear:    d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear}),
			mipmapped: d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear, Mip: device.Linear}),
		},
		pictures: map[*frame.Picture]*texture{},
		targets:  map[asset.Image]*texture{},
	}
}

// BeginFrame uploads the glyphs that are new, and frees what has long been unused.
func (t *Textures) BeginFrame(glyphs *font.Atlas) {
	t.frame++
	for picture, tex := range t.pictures {
		if t.frame-tex.used > cache.KeepFrames {
			t.free(tex)
			delete(t.pictures, picture)
		}
	}
	dirty := glyphs.TakeDirty()
	if dirty.Empty() {
		return
	}
	if t.glyphs.handle == 0 {
		t.glyphs = t.create(device.TextureDesc{Label: "Glyphs", Width: font.AtlasSize, Height: font.AtlasSize, Format: device.R8})
		dirty = glyphs.Image().Rect // a new texture's contents are undefined
	}
	coverage := glyphs.Image()
	t.scratch = t.scratch[:0]
	for y := dirty.Min.Y; y < dirty.Max.Y; y++ {
		t.scratch = append(t.scratch, coverage.Pix[coverage.PixOffset(dirty.Min.X, y):][:dirty.Dx()]...)
	}
	at := device.Rect{X: dirty.Min.X, Y: dirty.Min.Y, Width: dirty.Dx(), Height: dirty.Dy()}
	t.device.WriteTexture(t.glyphs.handle, device.Region{Rect: at}, t.scratch)
}

// Prepare uploads the pictures of a canvas. Call it between passes.
func (t *Textures) Prepare(c *frame.Canvas) {
	for _, batch := range c.Batches {
		if batch.Picture == nil || batch.Picture.Pixels == nil {
			continue
		}
		tex, mips := t.pictures[batch.Picture], batch.Smooth && batch.Whole
		if tex == nil || mips && !tex.hasMips {
			tex = t.upload(batch.Picture, mips)
		}
		tex.used = t.frame
	}
}

// upload makes the texture of a picture, in place of any of its earlier versions.
func (t *Textures) upload(picture *frame.Picture, mips bool) *texture {
	for old, tex := range t.pictures {
		if old == picture || old.ID == picture.ID && tex.used != t.frame {
			t.free(tex)
			delete(t.pictures, old)
		}
	}
	desc := device.TextureDesc{Label: "Picture", Width: picture.Size.X, Height: picture.Size.Y}
	if mips {
		desc.Mips = device.MipCount(desc.Width, desc.Height)
	}
	tex := t.create(desc)
	t.device.WriteTexture(tex.handle, device.Region{}, premultiplied(picture.Pixels))
	if tex.hasMips = mips; mips {
		t.device.GenerateMips(tex.handle)
	}
	t.pictures[picture] = &tex
	return &tex
}

// premultiplied scales colours by their alpha, so that filtering leaves no dark fringe.
func premultiplied(img *image.NRGBA) []byte {
	out := make([]byte, len(img.Pix))
	for i := 0; i < len(out); i += 4 {
		pixel := img.Pix[i : i+4]
		for c, value := range pixel[:3] {
			out[i+c] = uint8((int(value)*int(pixel[3]) + 127) / 255)
		}
		out[i+3] = pixel[3]
	}
	return out
}

// SetTarget has sprites of a drawn picture show a view, which holds sRGB values
// with premultiplied alpha. The zero view forgets the picture.
func (t *Textures) SetTarget(id asset.Image, view device.View) {
	if old := t.targets[id]; old != nil {
		if old.view == view {
			return
		}
		t.free(old)
		delete(t.targets, id)
	}
	if view != 0 {
		t.targets[id] = &texture{view: view}
	}
}

// bindGroup returns what a batch samples, or zero if there is nothing yet.
func (t *Textures) bindGroup(s frame.Style) device.BindGroup {
	tex, how := &t.glyphs, linear
	if s.Kind == frame.PictureQuads {
		if tex = t.pictures[s.Picture]; tex == nil {
			tex = t.targets[s.Picture.ID]
		}
		switch {
		case !s.Smooth:
			how = nearest
		case s.Whole && tex != nil && tex.hasMips:
			how = mipmapped
		}
	}
	if tex == nil || tex.view == 0 {
		return 0
	}
	if tex.groups[how] == 0 {
		tex.groups[how] = t.device.CreateBindGroup(t.layout, device.Binding{View: tex.view, Sampler: t.samplers[how]})
	}
	return tex.groups[how]
}

func (t *Textures) create(desc device.TextureDesc) texture {
	handle := t.device.CreateTexture(desc)
	return texture{handle: handle, view: t.device.CreateView(handle, device.ViewDesc{})}
}

func (t *Textures) free(tex *texture) {
	for _, group := range tex.groups {
		t.device.Destroy(group)
	}
	t.device.Destroy(tex.handle)
}

// Len is the number of pictures on the GPU.
func (t *Textures) Len() int { return len(t.pictures) }
