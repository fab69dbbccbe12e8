package draw2d

import (
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/render-gl/internal/atlas"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// The entries of the bind group of textures.
const (
	pagesBinding = iota
	placesBinding
	detailsBinding
	glyphsBinding
	looseBinding
	lightBinding // and the next two
)

var bindingNames = [...]string{
	"ogPages", "ogPlaces", "ogDetails", "ogGlyphs", "ogLoose", "ogLight", "ogLightX", "ogLightY",
}

// Textures keeps on the GPU the pictures and glyphs that frames use.
type Textures struct {
	device device.Device
	layout device.Layout
	groups *cache.Cache[cache.Bindings, device.BindGroup]
	blanks cache.Bindings // of a batch that samples nothing

	nearest, linear, mipmapped device.Sampler
	oneLevel                   device.Sampler // for the pages, whose levels the shader blends

	atlas   *atlas.Atlas
	loose   map[*frame.Picture]*looseTexture
	targets map[asset.Image]device.View
	glyphs  cache.Target
	scratch []byte
}

// looseTexture is the texture of a picture that is not packed.
type looseTexture struct {
	cache.Target
	used bool // since the frame began
}

func newTextures(d device.Device) Textures {
	t := Textures{
		device:    d,
		nearest:   d.CreateSampler(device.SamplerDesc{}),
		linear:    d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear}),
		mipmapped: d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear, Mip: device.Linear}),
		oneLevel:  d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear, Mip: device.Nearest}),
		atlas:     atlas.New(d),
		loose:     map[*frame.Picture]*looseTexture{},
		targets:   map[asset.Image]device.View{},
	}
	blank := func(shape device.Shape) device.Binding {
		var clear cache.Target
		clear.Fit(d, device.TextureDesc{Label: "Blank", Width: 1, Height: 1, Shape: shape})
		d.WriteTexture(clear.Texture, device.Region{}, make([]byte, 4))
		return device.Binding{View: clear.View, Sampler: t.nearest}
	}
	desc := device.LayoutDesc{Label: "Textures"}
	flat := blank(device.Flat)
	for i, name := range bindingNames {
		desc.Entries = append(desc.Entries, device.LayoutEntry{Name: name, Kind: device.SampledTexture})
		t.blanks[i] = flat
	}
	t.blanks[pagesBinding] = blank(device.Array)
	t.layout, t.groups = cache.Groups(d, desc)
	return t
}

// BeginFrame uploads the glyphs that are new, and frees the pictures that the builder has let go of.
func (t *Textures) BeginFrame(f *frame.Frame) {
	t.groups.NextFrame()
	t.atlas.BeginFrame(f)
	for picture, texture := range t.loose {
		if !f.Holds(picture) && (picture.Index != 0 || !texture.used) {
			t.device.Destroy(texture.Texture)
			delete(t.loose, picture)
		}
		texture.used = false
	}
	t.uploadGlyphs(f.Glyphs)
}

func (t *Textures) uploadGlyphs(glyphs *font.Atlas) {
	dirty := glyphs.TakeDirty()
	if dirty.Empty() {
		return
	}
	coverage := glyphs.Image()
	if t.glyphs.Fit(t.device, device.TextureDesc{
		Label:  "Glyphs",
		Width:  font.AtlasSize,
		Height: font.AtlasSize,
		Format: device.R8,
	}) {
		dirty = coverage.Rect // a new texture's contents are undefined
	}
	t.scratch = t.scratch[:0]
	for y := dirty.Min.Y; y < dirty.Max.Y; y++ {
		t.scratch = append(t.scratch, coverage.Pix[coverage.PixOffset(dirty.Min.X, y):][:dirty.Dx()]...)
	}
	at := device.Rect{X: dirty.Min.X, Y: dirty.Min.Y, Width: dirty.Dx(), Height: dirty.Dy()}
	t.device.WriteTexture(t.glyphs.Texture, device.Region{Rect: at}, t.scratch)
}

// holdLoose makes sure that a picture that has pixels has a texture of its own.
func (t *Textures) holdLoose(picture *frame.Picture, mipmaps bool) {
	if picture.Pixels == nil {
		return
	}
	texture := t.loose[picture]
	if texture == nil {
		texture = new(looseTexture)
		t.loose[picture] = texture
	}
	texture.used = true
	desc := device.TextureDesc{Label: "Picture", Width: picture.Size.X, Height: picture.Size.Y, Mips: texture.Mips}
	if mipmaps {
		desc.Mips = device.MipCount(desc.Width, desc.Height)
	}
	if texture.Fit(t.device, desc) {
		t.device.WriteTexture(texture.Texture, device.Region{}, atlas.Premultiplied(picture.Pixels, picture.Size))
		t.device.GenerateMips(texture.Texture)
	}
}

// looseView is zero for a camera's target that nothing has drawn yet.
func (t *Textures) looseView(picture *frame.Picture) device.View {
	if texture := t.loose[picture]; texture != nil {
		return texture.View
	}
	return t.targets[picture.ID]
}

// SetTarget has sprites of a drawn picture show a view, which holds sRGB values
// with premultiplied alpha. The zero view forgets the picture.
func (t *Textures) SetTarget(id asset.Image, view device.View) {
	if view == 0 {
		delete(t.targets, id)
		return
	}
	t.targets[id] = view
}

func (t *Textures) bindAtlas(b *cache.Bindings, sampler device.Sampler) {
	pages, places := t.atlas.Views()
	bind(&b[pagesBinding], pages, sampler)
	bind(&b[placesBinding], places, t.nearest)
}

// bind leaves the blank texture where there is no view.
func bind(b *device.Binding, view device.View, sampler device.Sampler) {
	if view != 0 {
		*b = device.Binding{View: view, Sampler: sampler}
	}
}

// Len is the number of pictures on the GPU.
func (t *Textures) Len() int { return t.atlas.Len() + len(t.loose) }
