package draw2d

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// finestLight is the most rows that a light map has at the size of its target. A taller one is halved.
const finestLight = 600

// LightMap is the textures that one camera's lights are added up in. The zero value is ready.
type LightMap struct {
	// The light that a flat surface gets, and how much more one gets for leaning along X and along Y.
	targets [3]cache.Target
	normals bool // the last two are in use
}

func (m *LightMap) count() int {
	if m.normals {
		return len(m.targets)
	}
	return 1
}

// Free destroys its textures.
func (m *LightMap) Free(d device.Device) {
	for _, t := range m.targets {
		d.Destroy(t.Texture)
	}
}

// lights is what a painter keeps for drawing light maps.
type lights struct {
	sectors device.Stream
	edges   device.Table
	colors  []device.ColorAttachment
}

func newLights() lights {
	return lights{
		sectors: device.Stream{Label: "Sectors", Usage: device.VertexBuffer},
		edges:   device.Table{Label: "Edges"},
	}
}

// Light draws lights into a map, which then lights the canvas that was last prepared. It is a pass of its own.
func (p *Painter) Light(all *frame.Lights2D, into *LightMap, size image.Point) error {
	if len(all.Sectors) == 0 {
		return nil
	}
	d := p.device
	l := &p.lights
	p.light = into
	into.normals = len(p.frame.Lighting.Normals) > 0
	pipeline, err := p.pipelines.lights(into.normals)
	if err != nil {
		return err
	}
	if size.Y > finestLight {
		size = size.Add(image.Pt(1, 1)).Div(2)
	}
	l.colors = l.colors[:0]
	for i := range into.count() {
		t := &into.targets[i]
		t.Fit(d, device.TextureDesc{Label: "Lights", Width: size.X, Height: size.Y, Format: device.RGBA16F})
		l.colors = append(l.colors, device.ColorAttachment{View: t.View, Clear: true})
	}
	bindings := p.blanks
	p.bindAtlas(&bindings, p.linear)
	if len(all.Edges) > 0 {
		l.edges.Write(d, device.Bytes(all.Edges))
		bindings[detailsBinding].View = l.edges.View
	}

	d.BeginPass(device.PassDesc{Label: "Lights", Colors: l.colors})
	defer d.EndPass()
	d.SetPipeline(pipeline)
	p.bindSpace(space{
		toClip:     p.canvas.Spaces[0],
		halfTarget: geom.V2(float32(size.X), float32(size.Y)),
		pixel:      all.Pixel,
	})
	d.SetBindGroup(1, p.groups.Get(bindings), 0)
	d.SetVertexBuffer(0, l.sectors.Upload(d, device.Bytes(all.Sectors)), 0)
	d.Draw(3, len(all.Sectors), 0, 0)
	return nil
}
