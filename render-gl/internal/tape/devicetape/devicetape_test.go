package devicetape_test

import (
	"bytes"
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl/gltest"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// record tapes three draws into a multisampled 4x1 picture: all of it, its left
// half, and its right half. They add the last mip of a texture, times a uniform.
// The resources are made inside the frame if fresh, and before it otherwise.
func record(d *devicetape.Recorder, fresh bool) (*tape.Tape, []byte) {
	var frame func()
	var picture device.Texture
	setUp := func() {
		texture := d.CreateTexture(device.TextureDesc{Width: 2, Height: 1, Mips: 2, Format: device.R8})
		d.WriteTexture(texture, device.Region{}, []byte{40, 120})
		d.GenerateMips(texture)
		layout := d.CreateLayout(device.LayoutDesc{
			Entries: []device.LayoutEntry{
				{Name: "Gain", Kind: device.DynamicUniforms}, {Name: "paint", Kind: device.SampledTexture},
			},
		})
		pipeline := must(device.NewPipeline(d,
			"layout(location = 0) in vec2 span; void main() { gl_Position = vec4(span[gl_VertexID & 1], "+
				"(gl_VertexID & 2) - 1, 0, 1); }",
			"layout(std140) uniform Gain { vec4 gain; }; uniform sampler2D paint; out vec4 color; "+
				"void main() { color = gain * texelFetch(paint, ivec2(0), 1); }",
			device.PipelineDesc{Layouts: []device.Layout{layout}, Topology: device.TriangleStrip,
				Blend: device.BlendAdd,
				Buffers: []device.VertexLayout{
					{Stride: 8, PerInstance: true, Attributes: []device.Attribute{{Format: device.Float32x2}}},
				}}))
		ring := device.NewRing(d, "gains")
		group := d.CreateBindGroup(layout, ring.Binding(16), device.Binding{
			View:    d.CreateView(texture, device.ViewDesc{}),
			Sampler: d.CreateSampler(device.SamplerDesc{Mip: device.Nearest}),
		})
		spans := device.NewBuffer(d, "spans", device.VertexBuffer, device.Bytes([]float32{-1, 1, -1, 0, 0, 1}))
		corners := device.NewBuffer(d, "corners", device.IndexBuffer, device.Bytes([]uint16{0, 1, 2, 3}))
		picture = d.CreateTexture(device.TextureDesc{Width: 4, Height: 1, Format: device.R8})
		target := device.ColorAttachment{Clear: true, Resolve: d.CreateView(picture, device.ViewDesc{}),
			View: d.CreateView(d.CreateTexture(device.TextureDesc{Width: 4, Height: 1, Format: device.R8, Samples: 4}),
				device.ViewDesc{})}
		frame = func() {
			d.BeginPass(device.PassDesc{Label: "Main", Colors: []device.ColorAttachment{target}})
			d.SetPipeline(pipeline)
			d.SetVertexBuffer(0, spans, 0)
			d.SetIndexBuffer(corners, device.Index16, 0)
			for i, gain := range []float32{1, 0.5, 2} {
				d.SetBindGroup(0, group, ring.Push(device.Bytes([]float32{gain, 0, 0, 0})))
				d.DrawIndexed(4, 1, 0, 0, i)
			}
			d.EndPass()
			d.Destroy(spans)
		}
	}
	if !fresh {
		setUp()
	}
	recorded := must(d.Record(func() error {
		if fresh {
			setUp()
		}
		frame()
		return d.Err()
	}))
	return must(tape.Decode(must(tape.Encode(recorded, tape.Gzip)))), must(d.ReadTexture(picture, 0, 0))
}

func TestReplayGivesEachDrawsPixels(t *testing.T) {
	gl := gltest.Open(t)
	for _, fresh := range []bool{false, true} {
		recorded, drawn := record(devicetape.NewRecorder(gl), fresh)
		replay := must(devicetape.Open(recorded))
		must(0, gl.Aside(func(d device.Device) error {
			for work, want := range [][]byte{{80, 80, 80, 80}, {120, 120, 80, 80}, {120, 120, 240, 240}} {
				if got := must(replay.Picture(d, work)).Bytes; !bytes.Equal(got, want) {
					t.Errorf("after draw %d: %v, want %v", work, got, want)
				}
			}
			if got := must(replay.Picture(d, 2)).Bytes; !bytes.Equal(got, drawn) {
				t.Errorf("the replay ends on %v, the frame on %v", got, drawn)
			}
			changes := must(replay.History(d, image.Pt(3, 0), 2))
			if len(changes) != 2 || changes[0].Index != 0 || changes[1].Index != 2 ||
				changes[1].Before[0] != 80.0/255 || changes[1].Label != "Main" {
				t.Errorf("pixel 3 was changed by %+v", changes)
			}
			if _, err := replay.Picture(d, 3); fault.Code(err) != "replay-position-invalid" {
				t.Errorf("draw 3 gives %v", err)
			}
			if mip, err := replay.Resource(d, "texture:1", 1, 0,
				nil); fresh != (fault.Code(err) == "readback-unsupported") || !fresh && mip.Bytes[0] != 80 {
				t.Errorf("before the frame, the texture is %+v, %v", mip, err)
			}
			return d.Err()
		}))
	}
}

func TestOpenChecksWhatDecodingLeaves(t *testing.T) {
	recorded, _ := record(devicetape.NewRecorder(gltest.Open(t)), true)
	for _, c := range []struct{ kind, old, changed, want string }{
		{"drawIndexed", `"indexCount":4`, `"indexCount":"4"`, "cannot unmarshal"},
		{"drawIndexed", `renderPass:`, `renderPass:9`, "is not open"},
		{"setPipeline", `renderPipeline:`, `buffer:`, "is not a live"},
		{"writeBuffer", `"dataHash":"`, `"dataHash":"0`, "no blob"},
		{"createTexture", `[2,1,1]`, `[99999,99999,1]`, "4096 MiB"},
		{"endRenderPass", `endRenderPass`, `finish`, "never ends"},
		{"frameMark", `frameMark`, `clearBuffer`, "never records"},
	} {
		broken := *recorded
		broken.Events = slices.Clone(recorded.Events)
		e := &broken.Events[slices.IndexFunc(broken.Events, func(e tape.Event) bool {
			return string(e.Kind) == c.kind
		})]
		must(0, e.UnmarshalJSON(bytes.Replace(e.JSON, []byte(c.old), []byte(c.changed), 1)))
		_, err := devicetape.Open(&broken)
		if fault.Code(err) != "tape-invalid" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %q", c.changed, err, c.want)
		}
	}
	if _, err := devicetape.Open(&tape.Tape{}); fault.Code(err) != "replay-capability-mismatch" {
		t.Errorf("another engine's tape gives %v", err)
	}
}

// Each number of a tape's events in turn becomes one that is likely to be wrong. Replay
// may refuse it or draw something else, but the driver must never be handed a bad size.
func TestNoNumberBreaksReplay(t *testing.T) {
	gl := gltest.Open(t)
	recorded, _ := record(devicetape.NewRecorder(gl), true)
	refused := 0
	for i, original := range slices.Clone(recorded.Events) {
		for _, at := range regexp.MustCompile(`(?:":|[\[,])(\d+)[,\]}]`).FindAllSubmatchIndex(original.JSON, -1) {
			for _, number := range []string{"-1", "9223372036854775807"} {
				must(0,
					recorded.Events[i].UnmarshalJSON(slices.Concat(original.JSON[:at[2]], []byte(number),
						original.JSON[at[3]:])))
				replay, err := devicetape.Open(recorded)
				if err == nil {
					_, err = replay.Picture(gl, 2)
				}
				if err != nil && fault.Code(err) == "" {
					t.Errorf("%s: %v has no code", recorded.Events[i].JSON, err)
				} else if err != nil {
					refused++
				}
			}
		}
		recorded.Events[i] = original
	}
	if refused < 50 {
		t.Errorf("only %d were refused", refused)
	}
}
