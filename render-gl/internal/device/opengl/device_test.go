package opengl_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl/gltest"
)

// quads draws one anticlockwise rectangle for each instance, in a uniform colour.
type quads struct {
	device.Device
	pipeline device.Pipeline
	group    device.BindGroup
	ring     *device.Ring
	stream   device.Stream
}

func newQuads(t *testing.T, d device.Device) *quads {
	layout := d.CreateLayout(device.LayoutDesc{
		Entries: []device.LayoutEntry{{Name: "Paint", Kind: device.DynamicUniforms}},
	})
	pipeline, err := device.NewPipeline(d, `
		layout(location = 0) in vec4 box;
		void main() { gl_Position = vec4(mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0, 1); }`, `
		layout(std140) uniform Paint { vec4 paint; };
		out vec4 color;
		void main() { color = paint; }`,
		device.PipelineDesc{
			Layouts: []device.Layout{layout}, Topology: device.TriangleStrip, Cull: device.CullBack,
			Buffers: []device.VertexLayout{
				{Stride: 16, PerInstance: true, Attributes: []device.Attribute{{Format: device.Float32x4}}},
			},
		})
	if err != nil {
		t.Fatal(err)
	}
	ring := device.NewRing(d, "paint")
	return &quads{
		d, pipeline, d.CreateBindGroup(layout, ring.Binding(16)), ring, device.Stream{Usage: device.VertexBuffer},
	}
}

func (q *quads) draw(paint [4]float32, first, count int, boxes ...[4]float32) {
	q.SetPipeline(q.pipeline)
	q.SetBindGroup(0, q.group, q.ring.Push(device.BytesOf(&paint)))
	q.SetVertexBuffer(0, q.stream.Upload(q, device.Bytes(boxes)), 0)
	q.Draw(4, count, 0, first)
}

func expectTexels(t *testing.T, d device.Device, texture device.Texture, mip, layer int, want ...byte) {
	t.Helper()
	got, err := d.ReadTexture(texture, mip, layer)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("level %d of layer %d is %v, %v; want %v", mip, layer, got, err, want)
	}
}

func TestPicturesRunFromTheTop(t *testing.T) {
	d := gltest.Open(t)
	d.TimeGPU(true)
	q := newQuads(t, d)
	target := d.CreateTexture(device.TextureDesc{Width: 2, Height: 2, Format: device.R8})
	d.BeginPass(device.PassDesc{
		Label:  "Main",
		Colors: []device.ColorAttachment{{View: d.CreateView(target, device.ViewDesc{}), Clear: true}},
	})
	whole := [4]float32{-1, -1, 1, 1}
	q.draw([4]float32{1}, 1, 1, whole, [4]float32{-1, 0, 0, 1}) // only the second: top left
	q.draw([4]float32{1}, 0, 1, [4]float32{1, -1, -1, 1})       // clockwise, so culled
	d.SetScissor(device.Rect{X: 1, Y: 1, Width: 1, Height: 1})
	q.draw([4]float32{0.2}, 0, 1, whole)
	d.EndPass()
	d.EndFrame()
	expectTexels(t, d, target, 0, 0, 255, 0, 0, 51)

	for _, passes := range [][]device.PassTime{d.Passes(), d.AppendGPUPasses(nil)} {
		if len(passes) != 1 || passes[0].Label != "Main" || passes[0].Draws != 3 || passes[0].Triangles != 6 ||
			passes[0].End.Before(passes[0].Start) {
			t.Errorf("passes are %+v", passes)
		}
	}
}

func TestMultisamplingResolvesCoverage(t *testing.T) {
	d := gltest.Open(t)
	q := newQuads(t, d)
	many := d.CreateTexture(device.TextureDesc{Width: 1, Height: 1, Format: device.R8, Samples: 4})
	one := d.CreateTexture(device.TextureDesc{Width: 1, Height: 1, Format: device.R8})
	d.BeginPass(device.PassDesc{
		Colors: []device.ColorAttachment{
			{View: d.CreateView(many, device.ViewDesc{}), Clear: true, Resolve: d.CreateView(one, device.ViewDesc{})},
		},
	})
	q.draw([4]float32{0.8}, 0, 1, [4]float32{-1, -1, 0, 1})
	d.EndPass()
	expectTexels(t, d, one, 0, 0, 102)
}

func TestLayersAndLevels(t *testing.T) {
	d := gltest.Open(t)
	for _, shape := range []device.Shape{device.Array, device.Cube} {
		texture := d.CreateTexture(device.TextureDesc{
			Width:  2,
			Height: 2,
			Format: device.R8,
			Shape:  shape,
			Layers: 6,
			Mips:   2,
		})
		d.WriteTexture(texture, device.Region{Layer: 3}, []byte{0, 40, 80, 0})
		d.WriteTexture(texture, device.Region{Layer: 3, Rect: device.Rect{X: 1, Y: 1, Width: 1, Height: 1}},
			[]byte{120})
		d.GenerateMips(texture)
		d.BeginPass(device.PassDesc{
			Colors: []device.ColorAttachment{
				{View: d.CreateView(texture, device.ViewDesc{Mip: 1, Layer: 4}), Clear: true, Color: [4]float32{1}},
			},
		})
		d.EndPass()
		expectTexels(t, d, texture, 0, 3, 0, 40, 80, 120)
		expectTexels(t, d, texture, 1, 3, 60)
		expectTexels(t, d, texture, 1, 4, 255)
	}
}

func TestCompileErrorHasItsLine(t *testing.T) {
	d := gltest.Open(t)
	_, err := d.CreateShader(device.ShaderDesc{
		Stage:  device.VertexStage,
		Source: "void main() {\n\n gl_Position = missing;\n}",
	})
	e, ok := errors.AsType[*device.CompileError](err)
	if !ok || e.Line != 3 || !strings.Contains(e.Message, "missing") {
		t.Errorf("got %#v", err)
	}
}

func TestMisuseIsReported(t *testing.T) {
	d := gltest.Open(t)
	q := newQuads(t, d)
	texture := d.CreateTexture(device.TextureDesc{Width: 2, Height: 2})
	pass := device.PassDesc{Colors: []device.ColorAttachment{{View: d.CreateView(texture, device.ViewDesc{})}}}
	for want, misuse := range map[string]func(){
		"do not fill":     func() { d.WriteTexture(texture, device.Region{}, make([]byte, 15)) },
		"is outside":      func() { d.CreateTexture(device.TextureDesc{Width: 1 << 20, Height: 1}) },
		"does not exist":  func() { d.WriteBuffer(999, 0, []byte{1}) },
		"needs a pass":    func() { d.Draw(3, 1, 0, 0) },
		"past the vertex": func() { d.BeginPass(pass); q.draw([4]float32{}, 0, 1<<20, [4]float32{}); d.EndPass() },
	} {
		misuse()
		if err := d.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAsideLeavesTheContextWhole(t *testing.T) {
	d := gltest.Open(t)
	write := func(d device.Device, value byte) device.Texture {
		texture := d.CreateTexture(device.TextureDesc{Width: 1, Height: 1, Format: device.R8})
		d.WriteTexture(texture, device.Region{}, []byte{value})
		return texture
	}
	kept := write(d, 1)
	if err := d.Aside(func(fresh device.Device) error {
		expectTexels(t, fresh, write(fresh, 2), 0, 0, 2)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	expectTexels(t, d, kept, 0, 0, 1)
}
