// Package draw2d draws a frame.Canvas, with one instanced draw call for each batch, and its lights.
package draw2d

import (
	"image"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Target describes the pass that a canvas is drawn into.
type Target struct {
	Size   image.Point // of the viewport, in pixels
	Depth  bool        // hide quads behind what the depth buffer holds, without writing it
	Linear bool        // it holds linear light rather than sRGB
	Glow   bool        // draw only what glows, and in black whatever hides that
}

// Painter draws canvases on one device.
type Painter struct {
	Textures

	device    device.Device
	software  bool
	pipelines *pipelines
	lights    lights

	quads   device.Stream
	details device.Table
	joined  []byte // the triangles and the decorations

	spaces     *device.Ring
	spaceGroup device.BindGroup
	block      *space // a local would escape every time; cgo refuses a field beside pointers

	// Of the canvas that was last prepared.
	frame   *frame.Frame
	canvas  *frame.Canvas
	buffer  device.Buffer
	flags   []frame.Flags // of each batch, less a filter that would change nothing
	mipmaps []bool        // likewise
	light   *LightMap     // nil if it has no lights
}

// space is the Space uniform block.
type space struct {
	toClip          geom.Mat4
	halfTarget      geom.Vec2
	firstDecoration float32
	pixel           float32
	ambient         geom.Color
}

// New returns a painter. Its resources last as long as the device.
func New(d device.Device, shaders *custom.Library) *Painter {
	p := &Painter{
		Textures: newTextures(d),
		device:   d,
		software: d.Caps().Software,
		block:    new(space),
		quads:    device.Stream{Label: "Quads", Usage: device.VertexBuffer},
		details:  device.Table{Label: "Details"},
		spaces:   device.NewRing(d, "Spaces"),
	}
	entries := []device.LayoutEntry{{Name: "Space", Kind: device.DynamicUniforms}}
	layout := d.CreateLayout(device.LayoutDesc{Label: "Space", Entries: entries})
	p.spaceGroup = d.CreateBindGroup(layout, p.spaces.Binding(int(unsafe.Sizeof(space{}))))
	p.pipelines = newPipelines(d, shaders, layout, p.layout)
	p.lights = newLights()
	return p
}

// Prepare uploads all that a canvas of a frame needs, for a target of some size. Call it between passes.
func (p *Painter) Prepare(f *frame.Frame, c *frame.Canvas, size image.Point) {
	p.frame = f
	p.canvas = c
	p.light = nil
	p.flags, p.mipmaps = p.flags[:0], p.mipmaps[:0]
	packedMipmaps := false
	for i := range c.Batches {
		batch := &c.Batches[i]
		flags := batch.Flags
		mipmaps := batch.Flags&frame.Smooth != 0
		if p.software && mipmaps {
			flags, mipmaps = leastFiltering(c, batch, size)
		}
		p.flags = append(p.flags, flags)
		p.mipmaps = append(p.mipmaps, mipmaps)
		packedMipmaps = packedMipmaps || mipmaps && flags&frame.Packed != 0
		if batch.Loose != nil {
			p.holdLoose(batch.Loose, mipmaps)
		}
	}
	p.atlas.Hold(f, c.Shown, packedMipmaps)
	if len(c.Triangles)+len(c.Decorations) > 0 {
		p.joined = append(append(p.joined[:0], device.Bytes(c.Triangles)...), device.Bytes(c.Decorations)...)
		p.details.Write(p.device, p.joined)
	}
	if len(c.Quads) > 0 {
		p.buffer = p.quads.Upload(p.device, device.Bytes(c.Quads))
	}
}

// Draw draws the canvas that was last prepared into the open pass.
func (p *Painter) Draw(to Target) error {
	d, c := p.device, p.canvas
	if len(c.Quads) == 0 {
		return nil
	}
	d.SetVertexBuffer(0, p.buffer, 0)
	var bound struct {
		pipeline device.Pipeline
		textures device.BindGroup
		space    space
	}
	glowed := false
	for i := range c.Batches {
		batch := &c.Batches[i]
		glowed = glowed || batch.Shading == frame.Glowing
		if to.Glow && (!glowed || batch.Blend == scene.BlendMultiply) {
			continue
		}
		key := p.variant(i, to)
		pipeline, err := p.pipelines.quads(key, batch.Effect)
		if err != nil {
			return err
		}
		if pipeline != bound.pipeline {
			bound.pipeline = pipeline
			d.SetPipeline(pipeline)
		}
		if block := p.spaceOf(batch, to); block != bound.space {
			bound.space = block
			p.bindSpace(block)
		}
		if group := p.groups.Get(p.bindings(i, key)); group != bound.textures {
			bound.textures = group
			d.SetBindGroup(1, group, 0)
		}
		d.Draw(4, batch.Count, 0, batch.First)
	}
	return nil
}

func (p *Painter) variant(index int, to Target) variant {
	batch := &p.canvas.Batches[index]
	v := variant{flags: p.flags[index], blend: batch.Blend, depth: to.Depth, linear: to.Linear, glow: to.Glow}
	if v.flags&(frame.Smooth|frame.Decorated) == 0 {
		v.flags &^= frame.Sharp // which the samplers are, so the shader need not care
	}
	v.mipmaps = p.mipmaps[index]
	v.lit = batch.Shading == frame.Lit && !to.Glow
	v.normals = v.lit && p.light != nil && p.light.normals && v.flags&frame.Packed != 0
	return v
}

func (p *Painter) spaceOf(batch *frame.Batch, to Target) space {
	block := space{
		toClip:          p.canvas.Spaces[batch.Space],
		halfTarget:      geom.V2(float32(to.Size.X), float32(to.Size.Y)).Scale(0.5),
		firstDecoration: float32(len(p.canvas.Triangles) * int(unsafe.Sizeof(frame.Corners{})) / 16),
		ambient:         p.frame.Lighting.Ambient.WithAlpha(1),
	}
	if to.Glow && batch.Shading != frame.Glowing {
		block.ambient.A = 0
	}
	return block
}

func (p *Painter) bindSpace(block space) {
	*p.block = block
	p.device.SetBindGroup(0, p.spaceGroup, p.spaces.Push(device.BytesOf(p.block)))
}

// bindings is the textures that a batch samples.
func (p *Painter) bindings(index int, v variant) cache.Bindings {
	sampler := p.nearest
	switch {
	case v.mipmaps:
		sampler = p.mipmapped
		if v.flags&frame.Loose == 0 {
			sampler = p.oneLevel
		}
	case v.flags&(frame.Smooth|frame.Decorated) != 0:
		sampler = p.linear
	}
	b := p.blanks
	if v.flags&(frame.Packed|frame.Decorated) != 0 {
		p.bindAtlas(&b, sampler)
	}
	if v.flags&(frame.Triangle|frame.Decorated) != 0 {
		b[detailsBinding].View = p.details.View
	}
	if v.flags&frame.Glyph != 0 {
		bind(&b[glyphsBinding], p.glyphs.View, p.linear)
	}
	if loose := p.canvas.Batches[index].Loose; loose != nil {
		bind(&b[looseBinding], p.looseView(loose), sampler)
	}
	for i := 0; v.lit && p.light != nil && i < p.light.count(); i++ {
		bind(&b[lightBinding+i], p.light.targets[i].View, p.linear)
	}
	return b
}
