package opengl

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

type texture struct {
	device.TextureDesc
	format       texelFormat
	name, target uint32
	levels       [2]int // the first and last level that GL samples now
	views        []device.View
}

type view struct {
	device.ViewDesc
	texture *texture
}

func (v *view) size() (width, height int) { return v.texture.MipSize(v.Mip) }

// bind binds the texture to a unit, and limits sampling to some of its levels.
// GL 3.3 keeps that range in the texture, so one draw sees one range of it.
func (t *texture) bind(unit uint32, mip, mips int) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(t.target, t.name)
	if levels := [2]int{mip, mip + mips - 1}; levels != t.levels && t.Samples == 1 {
		t.levels = levels
		gl.TexParameteri(t.target, gl.TEXTURE_BASE_LEVEL, int32(levels[0]))
		gl.TexParameteri(t.target, gl.TEXTURE_MAX_LEVEL, int32(levels[1]))
	}
}

func (t *texture) edit() { t.bind(scratchUnit, 0, t.Mips) }

// face returns the target that names one layer of a flat or cube texture.
func (t *texture) face(layer int) uint32 {
	if t.Shape == device.Cube {
		return gl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(layer)
	}
	return t.target
}

func (t *texture) has(mip, layer int) bool {
	return within(mip, 1, t.Mips) && within(layer, 1, t.Layers)
}

func (d *Device) checkTexture(t device.TextureDesc) error {
	switch {
	case t.Format.TexelBytes() == 0 || shapes[t.Shape] == 0:
		return fmt.Errorf("format %q with shape %q is unknown", t.Format, t.Shape)
	case min(t.Width, t.Height) < 1 || max(t.Width, t.Height) > d.caps.MaxTextureSize:
		return fmt.Errorf("size %dx%d is outside 1..%d", t.Width, t.Height, d.caps.MaxTextureSize)
	case t.Layers > d.caps.MaxLayers || t.Samples > d.caps.MaxSamples || t.Mips > device.MipCount(t.Width, t.Height):
		return fmt.Errorf("%d layers, %d samples or %d levels is too many", t.Layers, t.Samples, t.Mips)
	case t.Width*t.Height*t.Layers*t.Samples*t.Format.TexelBytes() > device.MaxResourceBytes:
		return fmt.Errorf("it would pass %d bytes", device.MaxResourceBytes)
	case t.Samples > 1 && (t.Shape != device.Flat || t.Mips > 1):
		return errors.New("only a flat texture with one level can be multisampled")
	case t.Shape == device.Cube && t.Width != t.Height:
		return errors.New("a cube's faces must be square")
	}
	return nil
}

// CreateTexture implements [device.Device].
func (d *Device) CreateTexture(desc device.TextureDesc) device.Texture {
	desc = desc.Filled()
	if err := d.checkTexture(desc); err != nil {
		d.fail("texture %q: %w", desc.Label, err)
		return 0
	}
	t := &texture{
		TextureDesc: desc,
		format:      texelFormats[desc.Format],
		target:      shapes[desc.Shape],
		levels:      [2]int{-1, -1},
	}
	if t.Samples > 1 {
		t.target = gl.TEXTURE_2D_MULTISAMPLE
	}
	gl.GenTextures(1, &t.name)
	t.edit()
	f := t.format
	for mip := range t.Mips {
		w, h := t.MipSize(mip)
		switch {
		case t.Samples > 1:
			gl.TexImage2DMultisample(t.target, int32(t.Samples), f.internal, int32(w), int32(h), true)
		case t.Shape == device.Array:
			gl.TexImage3D(t.target, int32(mip), int32(f.internal), int32(w), int32(h), int32(t.Layers), 0, f.channels,
				f.scalar, nil)
		default:
			for layer := range t.Layers {
				gl.TexImage2D(t.face(layer), int32(mip), int32(f.internal), int32(w), int32(h), 0, f.channels, f.scalar,
					nil)
			}
		}
	}
	d.label(gl.TEXTURE, t.name, desc.Label)
	return add(d, d.textures, t)
}

// CreateView implements [device.Device].
func (d *Device) CreateView(h device.Texture, desc device.ViewDesc) device.View {
	t := find(d, d.textures, h)
	if t == nil {
		return 0
	}
	desc.Mips = cmp.Or(desc.Mips, t.Mips-desc.Mip)
	if !t.has(desc.Mip, desc.Layer) || !within(desc.Mip, desc.Mips, t.Mips) {
		d.fail("texture %q has no part %+v", t.Label, desc)
		return 0
	}
	v := add(d, d.views, &view{desc, t})
	t.views = append(t.views, v)
	return v
}

// WriteTexture implements [device.Device].
func (d *Device) WriteTexture(handle device.Texture, at device.Region, data []byte) {
	t := find(d, d.textures, handle)
	if t == nil {
		return
	}
	if !t.has(at.Mip, at.Layer) || t.Samples > 1 {
		d.fail("texture %q: level %d of layer %d cannot be written", t.Label, at.Mip, at.Layer)
		return
	}
	w, h := t.MipSize(at.Mip)
	r := cmp.Or(at.Rect, device.Rect{Width: w, Height: h})
	if !within(r.X, r.Width, w) || !within(r.Y, r.Height, h) || len(data) != r.Width*r.Height*t.Format.TexelBytes() {
		d.fail("texture %q: %d bytes do not fill %+v of %dx%d %s", t.Label, len(data), r, w, h, t.Format)
		return
	}
	t.edit()
	texels := unsafe.Pointer(unsafe.SliceData(data))
	if t.Shape == device.Array {
		gl.TexSubImage3D(t.target, int32(at.Mip), int32(r.X), int32(r.Y), int32(at.Layer), int32(r.Width),
			int32(r.Height), 1, t.format.channels, t.format.scalar, texels)
	} else {
		gl.TexSubImage2D(t.face(at.Layer), int32(at.Mip), int32(r.X), int32(r.Y), int32(r.Width), int32(r.Height),
			t.format.channels, t.format.scalar, texels)
	}
}

// GenerateMips implements [device.Device].
func (d *Device) GenerateMips(h device.Texture) {
	if t := find(d, d.textures, h); t != nil && t.Mips > 1 {
		t.edit()
		gl.GenerateMipmap(t.target)
	}
}

// ReadTexture implements [device.Device].
func (d *Device) ReadTexture(handle device.Texture, mip, layer int) ([]byte, error) {
	t := find(d, d.textures, handle)
	if t == nil {
		return nil, d.Err()
	}
	if !t.has(mip, layer) || t.Samples > 1 {
		return nil, fmt.Errorf("texture %q: level %d of layer %d cannot be read", t.Label, mip, layer)
	}
	w, h := t.MipSize(mip)
	size := w * h * t.Format.TexelBytes()
	first := 0
	images := 1
	if t.Shape == device.Array { // GL reads an array's layers together
		first = layer
		images = t.Layers
	}
	data := make([]byte, size*images)
	t.edit()
	gl.GetTexImage(t.face(layer), int32(mip), t.format.channels, t.format.scalar, unsafe.Pointer(&data[0]))
	return data[first*size:][:size], d.Err()
}

// CreateSampler implements [device.Device].
func (d *Device) CreateSampler(desc device.SamplerDesc) device.Sampler {
	var name uint32
	gl.GenSamplers(1, &name)
	minify := filters[desc.Min]
	if desc.Mip != "" {
		minify = mipFilters[[2]uint32{minify, filters[desc.Mip]}]
	}
	gl.SamplerParameteri(name, gl.TEXTURE_MIN_FILTER, int32(minify))
	gl.SamplerParameteri(name, gl.TEXTURE_MAG_FILTER, int32(filters[desc.Mag]))
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_S, wraps[desc.WrapU])
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_T, wraps[desc.WrapV])
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_R, gl.CLAMP_TO_EDGE)
	if desc.Compare != "" {
		gl.SamplerParameteri(name, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
		gl.SamplerParameteri(name, gl.TEXTURE_COMPARE_FUNC, int32(compares[desc.Compare]))
	}
	if anisotropy := min(desc.Anisotropy, d.caps.MaxAnisotropy); anisotropy > 1 {
		gl.SamplerParameterf(name, gl.TEXTURE_MAX_ANISOTROPY, float32(anisotropy))
	}
	return add(d, d.samplers, name)
}
