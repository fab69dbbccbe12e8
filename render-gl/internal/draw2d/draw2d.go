// Package draw2d draws a frame.Canvas: one instanced draw call for each batch.
package draw2d

import (
	"cmp"
	_ "embed"
	"image"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

var (
	//go:embed quad.vert
	vertexSource string
	//go:embed quad.frag
	fragmentSource string
)

// Target describes the pass that a canvas is drawn into.
type Target struct {
	Size   image.Point // of the viewport, in pixels
	Depth  bool        // hide quads behind what the depth buffer holds, without writing it
	Linear bool        // it holds linear light rather than sRGB
}

// Painter draws canvases on one device.
type Painter struct {
	Textures

	device    device.Device
	software  bool
	quads     device.Stream
	spaces    *device.Ring
	layout    device.Layout
	group     device.BindGroup
	pipelines map[pipelineKey]device.Pipeline
	customs   *custom.Pipelines[pipelineKey]
	block     *space // a local would escape every time; cgo refuses a field beside pointers
}

// space is the Space uniform block.
type space struct {
	toClip     geom.Mat4
	halfTarget geom.Vec2
	_          [2]float32
}

const spaceBlock = "layout(std140) uniform Space { mat4 toClip; vec2 halfTarget; };\n"

type pipelineKey struct {
	kind          frame.QuadKind
	blend         scene.Blend
	depth, linear bool
	specks        bool
}

// New returns a painter. Its resources last as long as the device.
func New(d device.Device, shaders *custom.Library) *Painter {
	p := &Painter{
		Textures:  newTextures(d),
		device:    d,
		software:  d.Caps().Software,
		block:     new(space),
		quads:     device.Stream{Label: "Quads", Usage: device.VertexBuffer},
		spaces:    device.NewRing(d, "Spaces"),
		layout:    d.CreateLayout(device.LayoutDesc{Label: "Space", Entries: []device.LayoutEntry{{Name: "Space", Kind: device.DynamicUniforms}}}),
		pipelines: map[pipelineKey]device.Pipeline{},
	}
	p.group = d.CreateBindGroup(p.layout, p.spaces.Binding(int(unsafe.Sizeof(space{}))))
	p.customs = custom.NewPipelines(shaders, "surface", p.compile)
	return p
}

// Draw draws a canvas into the open pass. It must have been given to
// [Textures.Prepare] in this frame.
func (p *Painter) Draw(c *frame.Canvas, to Target) error {
	if len(c.Quads) == 0 {
		return nil
	}
	d := p.device
	d.SetVertexBuffer(0, p.quads.Upload(d, device.Bytes(c.Quads)), 0)
	var pipeline device.Pipeline
	current := int32(-1)
	for _, batch := range c.Batches {
		specks := p.software && !to.Linear && batch.Effect == nil && areSpecks(c, batch, to.Size)
		key := pipelineKey{batch.Kind, batch.Blend, to.Depth, to.Linear, specks}
		next, err := p.pipeline(key)
		if err != nil {
			return err
		}
		if batch.Effect != nil {
			next = cmp.Or(p.customs.Bind(batch.Effect, key), next)
		}
		if next != pipeline {
			pipeline = next
			d.SetPipeline(pipeline)
		}
		if batch.Space != current {
			current = batch.Space
			*p.block = space{toClip: c.Spaces[current], halfTarget: geom.V2(float32(to.Size.X)/2, float32(to.Size.Y)/2)}
			d.SetBindGroup(0, p.group, p.spaces.Push(device.BytesOf(p.block)))
		}
		if batch.Kind == frame.PictureQuads || batch.Kind == frame.GlyphQuads {
			batch.Whole = batch.Whole && (!p.software || anyShrunk(c, batch, to.Size))
			batch.Smooth = batch.Smooth && (!p.software || !onPixels(c, batch, to.Size))
			group := p.bindGroup(batch.Style)
			if group == 0 {
				continue // a render target that nothing has drawn yet
			}
			d.SetBindGroup(1, group, 0)
		}
		if specks {
			d.Draw(batch.Count, 1, batch.First, 0)
		} else {
			d.Draw(4, batch.Count, 0, batch.First)
		}
	}
	return nil
}

var kindDefines = map[frame.QuadKind]string{
	frame.ShapeQuads:   "#define SHAPE\n",
	frame.PictureQuads: "#define SAMPLED\n",
	frame.GlyphQuads:   "#define SAMPLED\n#define GLYPH\n",
}

var blends = map[scene.Blend]device.Blend{
	scene.BlendAlpha:    device.BlendOver,
	scene.BlendAdd:      device.BlendAdd,
	scene.BlendMultiply: device.BlendMultiply,
	scene.BlendScreen:   {SrcColor: device.One, DstColor: device.OneMinusSrc, SrcAlpha: device.Zero, DstAlpha: device.One},
}

var quadLayout = device.VertexLayout{
	Stride:      int(unsafe.Sizeof(frame.Quad{})),
	PerInstance: true,
	Attributes: []device.Attribute{
		{Location: 0, Format: device.Float32x3, Offset: int(unsafe.Offsetof(frame.Quad{}.Origin))},
		{Location: 1, Format: device.Float32x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Across))},
		{Location: 2, Format: device.Uint16x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Source))},
		{Location: 3, Format: device.Unorm8x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Color))},
	},
}

// pipeline compiles each variant of the shaders when it is first needed.
func (p *Painter) pipeline(key pipelineKey) (device.Pipeline, error) {
	if pipeline, ok := p.pipelines[key]; ok {
		return pipeline, nil
	}
	pipeline, err := p.compile(key, nil)
	if err == nil {
		p.pipelines[key] = pipeline
	}
	return pipeline, err
}

func (p *Painter) compile(key pipelineKey, code *custom.Code) (device.Pipeline, error) {
	desc := device.PipelineDesc{
		Label:    "Quads",
		Layouts:  []device.Layout{p.layout},
		Buffers:  []device.VertexLayout{quadLayout},
		Topology: device.TriangleStrip,
		Blend:    blends[key.blend],
	}
	defines := kindDefines[key.kind]
	if key.kind == frame.PictureQuads || key.kind == frame.GlyphQuads {
		desc.Layouts = append(desc.Layouts, p.Textures.layout)
	}
	if key.linear {
		defines += "#define LINEAR\n"
	}
	if key.depth {
		desc.Depth.Compare = device.LessEqual
	}
	vertex, fragment := vertexSource, fragmentSource
	if key.specks {
		vertex, fragment = speckVertexSource, speckFragmentSource
		desc.Topology, desc.Buffers[0].PerInstance = device.Points, false
	}
	return code.NewPipeline(p.device, defines+spaceBlock+vertex, defines+code.Fragment()+fragment, desc)
}
