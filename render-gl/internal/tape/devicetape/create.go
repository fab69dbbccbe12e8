package devicetape

import (
	"cmp"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// WebGPU's usage bits for what the device allows of every resource.
const (
	bufferCopies   = 0x04 | 0x08
	textureCopies  = 0x01 | 0x02 | 0x04
	textureDrawnTo = 0x10
	bothStages     = 0x01 | 0x02
)

type createBuffer struct {
	handle
	Desc struct {
		Label  string             `json:"label,omitempty"`
		Size   int                `json:"size"`
		Usage  device.BufferUsage `json:"usage"`
		Stream bool               `json:"stream,omitempty"`
	} `json:"desc"`
}

func newCreateBuffer(id string, d device.BufferDesc) *createBuffer {
	c := &createBuffer{handle: handle{id}}
	c.Desc.Label = d.Label
	c.Desc.Size = d.Size
	c.Desc.Usage = d.Usage | bufferCopies
	c.Desc.Stream = d.Stream
	return c
}

func (*createBuffer) kind() tape.Kind { return "createBuffer" }
func (c *createBuffer) play(p *player) {
	if p.reserve(float64(c.Desc.Size)) {
		p.live[c.ID] = p.CreateBuffer(device.BufferDesc(c.Desc))
	}
}

type createTexture struct {
	handle
	Desc textureDesc `json:"desc"`
}

type textureDesc struct {
	Label   string        `json:"label,omitempty"`
	Size    tape.Extent   `json:"size"`
	Format  device.Format `json:"format"`
	Usage   int           `json:"usage"`
	Mips    int           `json:"mipLevelCount"`
	Samples int           `json:"sampleCount"`
	Shape   device.Shape  `json:"textureBindingViewDimension"`
}

func newCreateTexture(id string, d device.TextureDesc) *createTexture {
	usage := textureDrawnTo
	if d.Samples == 1 {
		usage |= textureCopies
	}
	return &createTexture{
		handle{id},
		textureDesc{d.Label, tape.Extent{d.Width, d.Height, d.Layers}, d.Format, usage, d.Mips, d.Samples, d.Shape},
	}
}

func (*createTexture) kind() tape.Kind { return "createTexture" }
func (c *createTexture) play(p *player) {
	w := c.Desc
	d := device.TextureDesc{
		Label:   w.Label,
		Width:   w.Size[0],
		Height:  w.Size[1],
		Layers:  w.Size[2],
		Format:  w.Format,
		Shape:   w.Shape,
		Mips:    w.Mips,
		Samples: w.Samples,
	}.Filled()
	if min(d.Width, d.Height, d.Format.TexelBytes()) < 1 || d.Mips > device.MipCount(d.Width, d.Height) {
		p.fail("texture %s cannot be %dx%d %s with %d levels", c.ID, d.Width, d.Height, d.Format, d.Mips)
		return
	}
	texels := float64(d.Width) * float64(d.Height) * float64(d.Layers) * float64(d.Samples)
	if p.reserve(texels * float64(d.Format.TexelBytes())) {
		p.live[c.ID] = p.CreateTexture(d)
		p.textures[c.ID] = d
	}
}

type createView struct {
	Texture string   `json:"sourceHandleId"`
	ID      string   `json:"resultHandleId"`
	Desc    viewDesc `json:"desc"`
}

type viewDesc struct {
	Mip   int `json:"baseMipLevel,omitempty"`
	Mips  int `json:"mipLevelCount,omitempty"`
	Layer int `json:"baseArrayLayer,omitempty"`
}

func (*createView) kind() tape.Kind { return "createTextureView" }
func (c *createView) play(p *player) {
	p.live[c.ID] = p.CreateView(lookup[device.Texture](p, c.Texture), device.ViewDesc(c.Desc))
	p.views[c.ID] = c
}

type createSampler struct {
	handle
	Desc samplerDesc `json:"desc"`
}

type samplerDesc struct {
	Min        device.Filter  `json:"minFilter,omitempty"`
	Mag        device.Filter  `json:"magFilter,omitempty"`
	Mip        device.Filter  `json:"mipmapFilter,omitempty"`
	WrapU      device.Wrap    `json:"addressModeU,omitempty"`
	WrapV      device.Wrap    `json:"addressModeV,omitempty"`
	Compare    device.Compare `json:"compare,omitempty"`
	Anisotropy int            `json:"maxAnisotropy,omitempty"`
}

func (*createSampler) kind() tape.Kind  { return "createSampler" }
func (c *createSampler) play(p *player) { p.live[c.ID] = p.CreateSampler(device.SamplerDesc(c.Desc)) }

type createShader struct {
	handle
	Label string       `json:"label,omitempty"`
	Stage device.Stage `json:"stage"`
	GLSL  string       `json:"glslCode"`
	WGSL  string       `json:"wgslCode"`
}

func (*createShader) kind() tape.Kind { return "createShaderModule" }
func (c *createShader) play(p *player) {
	shader, err := p.CreateShader(device.ShaderDesc{Label: c.Label, Stage: c.Stage, Source: c.GLSL})
	p.live[c.ID] = shader
	p.err = cmp.Or(p.err, err)
}

// createLayout has two entries for a texture, as WebGPU does: its view, and
// MaxBindings further on, its sampler.
type createLayout struct {
	handle
	Desc struct {
		Label   string        `json:"label,omitempty"`
		Entries []layoutEntry `json:"entries"`
	} `json:"desc"`
}

type layoutEntry struct {
	Binding    int           `json:"binding"`
	Visibility int           `json:"visibility"`
	Name       string        `json:"glslName"`
	Buffer     *bufferLayout `json:"buffer,omitempty"`
	Texture    *struct{}     `json:"texture,omitempty"`
	Sampler    *struct{}     `json:"sampler,omitempty"`
}

type bufferLayout struct {
	Type    string `json:"type"`
	Dynamic bool   `json:"hasDynamicOffset,omitempty"`
}

func newCreateLayout(id string, d device.LayoutDesc) *createLayout {
	entries := []layoutEntry{}
	for i, e := range d.Entries {
		if e.Kind == device.SampledTexture {
			entries = append(entries,
				layoutEntry{Binding: i, Visibility: bothStages, Name: e.Name, Texture: &struct{}{}},
				layoutEntry{
					Binding:    i + device.MaxBindings,
					Visibility: bothStages,
					Name:       e.Name,
					Sampler:    &struct{}{},
				})
		} else {
			entries = append(entries, layoutEntry{
				Binding:    i,
				Visibility: bothStages,
				Name:       e.Name,
				Buffer:     &bufferLayout{"uniform", e.Kind == device.DynamicUniforms},
			})
		}
	}
	c := &createLayout{handle: handle{id}}
	c.Desc.Label = d.Label
	c.Desc.Entries = entries
	return c
}

func (*createLayout) kind() tape.Kind { return "createBindGroupLayout" }
func (c *createLayout) play(p *player) {
	d := device.LayoutDesc{Label: c.Desc.Label}
	for _, e := range c.Desc.Entries {
		switch {
		case e.Texture != nil:
			d.Entries = append(d.Entries, device.LayoutEntry{Name: e.Name, Kind: device.SampledTexture})
		case e.Buffer != nil && e.Buffer.Dynamic:
			d.Entries = append(d.Entries, device.LayoutEntry{Name: e.Name, Kind: device.DynamicUniforms})
		case e.Buffer != nil:
			d.Entries = append(d.Entries, device.LayoutEntry{Name: e.Name, Kind: device.Uniforms})
		}
	}
	p.live[c.ID] = p.CreateLayout(d)
}

type createBindGroup struct {
	handle
	Layout    string       `json:"layoutHandleId"`
	Entries   []groupEntry `json:"entries"`
	Resources []string     `json:"resourceHandleIds"`
}

type groupEntry struct {
	Binding int    `json:"binding"`
	Kind    string `json:"resourceKind"`
	Offset  int    `json:"bufferOffset,omitempty"`
	Size    int    `json:"bufferSize,omitempty"`
}

func (*createBindGroup) kind() tape.Kind { return "createBindGroup" }
func (c *createBindGroup) play(p *player) {
	if len(c.Entries) != len(c.Resources) {
		p.fail("%s has %d entries for %d resources", c.ID, len(c.Entries), len(c.Resources))
		return
	}
	var bindings []device.Binding
	for i, e := range c.Entries {
		switch id := c.Resources[i]; {
		case e.Kind == "buffer":
			bindings = append(bindings, device.Binding{
				Buffer: lookup[device.Buffer](p, id),
				Offset: e.Offset,
				Size:   e.Size,
			})
		case e.Kind == "textureView":
			bindings = append(bindings, device.Binding{View: lookup[device.View](p, id)})
		case e.Kind == "sampler" && len(bindings) > 0:
			bindings[len(bindings)-1].Sampler = lookup[device.Sampler](p, id)
		default:
			p.fail("%s cannot bind a %s at %d", c.ID, e.Kind, e.Binding)
		}
	}
	p.live[c.ID] = p.CreateBindGroup(lookup[device.Layout](p, c.Layout), bindings...)
}
