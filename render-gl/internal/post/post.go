// Package post holds the passes that work on a whole picture: bloom, tone mapping,
// palettes, and users' own.
package post

import (
	"cmp"
	_ "embed"
	"image"
	"path"
	"strings"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

//go:embed post.frag
var fragmentSource string

const vertexSource = `out vec2 vUV;
void main() {
	vUV = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
	gl_Position = vec4(2.0 * vUV.x - 1.0, 1.0 - 2.0 * vUV.y, 0.0, 1.0);
}`

// Passes draws on one device. Each method is whole passes; Err reports their failures.
type Passes struct {
	device          device.Device
	layout          device.Layout
	groups          *cache.Cache[cache.Bindings, device.BindGroup]
	palettes        *cache.Cache[*look.Look, cache.Target]
	ring            *device.Ring
	block           *[3]geom.Vec4
	colors          []device.ColorAttachment
	nearest, linear device.Sampler
	pipelines       map[program]device.Pipeline
	customs         *custom.Pipelines[program]
	err             error
}

// program is a variant of post.frag.
type program struct {
	name           string
	bloom, outline bool
}

// pass is one run of a program.
type pass struct {
	program
	label    string
	effect   *frame.Effect
	settings [3]geom.Vec4
	inputs   [3]device.Binding // those left out repeat the first
	to       device.View
	area     image.Rectangle // of to; empty for all of it
}

// New returns the passes of a device.
func New(d device.Device, shaders *custom.Library) *Passes {
	p := &Passes{
		device: d, ring: device.NewRing(d, "Post"), block: new([3]geom.Vec4), pipelines: map[program]device.Pipeline{},
		nearest: d.CreateSampler(device.SamplerDesc{}),
		linear:  d.CreateSampler(device.SamplerDesc{Min: device.Linear, Mag: device.Linear}),
	}
	p.layout, p.groups = cache.Groups(d, device.LayoutDesc{Label: "Post", Entries: []device.LayoutEntry{
		{Name: "Pass", Kind: device.DynamicUniforms},
		{Name: "source", Kind: device.SampledTexture}, {Name: "second", Kind: device.SampledTexture},
		{Name: "third", Kind: device.SampledTexture},
	}})
	p.palettes = cache.New(p.uploadPalette, func(t cache.Target) { d.Destroy(t.Texture) })
	p.customs = custom.NewPipelines(shaders, "post", p.compile)
	return p
}

// BeginFrame frees what has long gone unused.
func (p *Passes) BeginFrame() {
	p.groups.NextFrame()
	p.palettes.NextFrame()
	p.err = nil
}

// Err is the first failure in this frame.
func (p *Passes) Err() error { return p.err }

func (p *Passes) compile(pr program, code *custom.Code) (device.Pipeline, error) {
	desc := device.PipelineDesc{Label: "Post", Layouts: []device.Layout{p.layout}}
	defines := "#define " + pr.name + "\n"
	if pr.bloom {
		defines += "#define BLOOM\n"
	}
	if pr.outline {
		defines += "#define OUTLINE\n"
	}
	if pr.name == "GROW" {
		desc.Blend = device.BlendAdd
	}
	return code.NewPipeline(p.device, vertexSource, code.Fragment()+defines+fragmentSource, desc)
}

func (p *Passes) pipeline(s *pass) device.Pipeline {
	if s.effect != nil {
		if pipeline := p.customs.Bind(s.effect, s.program); pipeline != 0 {
			return pipeline
		}
	}
	if p.pipelines[s.program] == 0 {
		pipeline, err := p.compile(s.program, nil)
		p.pipelines[s.program] = pipeline
		p.err = cmp.Or(p.err, err)
	}
	return p.pipelines[s.program]
}

func (p *Passes) run(s pass) {
	d := p.device
	whole := s.name != "GROW" && s.area.Empty()
	covered := whole && s.effect == nil // a user's shader may discard
	p.colors = append(p.colors[:0], device.ColorAttachment{View: s.to, Clear: whole, Covered: covered})
	d.BeginPass(device.PassDesc{Label: s.label, Colors: p.colors})
	defer d.EndPass()
	if !s.area.Empty() {
		d.SetViewport(device.Rect{X: s.area.Min.X, Y: s.area.Min.Y, Width: s.area.Dx(), Height: s.area.Dy()})
	}
	*p.block = s.settings
	block := device.BytesOf(p.block)
	group := p.groups.Get(cache.Bindings{
		p.ring.Binding(len(block)), s.inputs[0], cmp.Or(s.inputs[1], s.inputs[0]), cmp.Or(s.inputs[2], s.inputs[0]),
	})
	d.SetPipeline(p.pipeline(&s))
	d.SetBindGroup(0, group, p.ring.Push(block))
	d.Draw(3, 1, 0, 0)
}

func (p *Passes) smooth(v device.View) device.Binding {
	return device.Binding{View: v, Sampler: p.linear}
}
func (p *Passes) sharp(v device.View) device.Binding {
	return device.Binding{View: v, Sampler: p.nearest}
}

// Copy draws a picture, pixel by nearest pixel, over an area of another. An empty area is all of it.
func (p *Passes) Copy(label string, from, to device.View, area image.Rectangle) {
	p.run(pass{
		program: program{name: "COPY"},
		label:   label,
		inputs:  [3]device.Binding{p.sharp(from)},
		to:      to,
		area:    area,
	})
}

// Enlarge draws a picture at a size, from the top left of another, which may crop it.
func (p *Passes) Enlarge(from, to device.View, size image.Point, smoothly bool) {
	input := p.sharp(from)
	if smoothly {
		input = p.smooth(from)
	}
	p.run(pass{
		program: program{name: "COPY"},
		label:   "Enlarge",
		inputs:  [3]device.Binding{input},
		to:      to,
		area:    image.Rectangle{Max: size},
	})
}

// Smooth blurs a picture of sRGB values along its edges.
func (p *Passes) Smooth(from, to device.View) {
	p.run(pass{program: program{name: "SMOOTH"}, label: "AntiAlias", inputs: [3]device.Binding{p.smooth(from)}, to: to})
}

// Custom runs a user's pass, which is named after its file. One that has never compiled changes nothing.
func (p *Passes) Custom(e *frame.Effect, from, to device.View) {
	label := strings.TrimSuffix(path.Base(e.Source.Path), path.Ext(e.Source.Path))
	p.run(pass{
		program: program{name: "COPY"},
		label:   label,
		effect:  e,
		inputs:  [3]device.Binding{p.smooth(from)},
		to:      to,
	})
}

// Palette gives each pixel the nearest colour of a look's palette.
func (p *Passes) Palette(l *look.Look, from, to device.View) {
	spread := l.Dither / geom.Pow(float32(max(len(l.Palette)-1, 1)), 1.0/2) // about the gap between its colours
	p.run(pass{
		program: program{name: "PALETTE"}, label: "Palette", settings: [3]geom.Vec4{{X: spread}},
		inputs: [3]device.Binding{p.sharp(from), p.sharp(p.palettes.Get(l).View)}, to: to,
	})
}

func (p *Passes) uploadPalette(l *look.Look) (t cache.Target) {
	var texels [][4]uint8
	for _, c := range l.Palette {
		texels = append(texels, c.Bytes())
	}
	t.Fit(p.device, device.TextureDesc{Label: "Palette", Width: len(texels), Height: 1})
	p.device.WriteTexture(t.Texture, device.Region{}, device.Bytes(texels))
	return t
}
