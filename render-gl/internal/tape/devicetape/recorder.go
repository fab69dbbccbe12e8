// Package devicetape records a device's frame onto a tape, and plays a tape back on a device.
package devicetape

import (
	"cmp"
	"fmt"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// Recorder is a device that can put a frame on tape. Between recordings it only
// remembers how each live resource was created.
type Recorder struct {
	device.Device
	resources map[uint32]*resource
	lastID    int
	recording *recording // nil unless recording
}

// resource is what a tape needs to make a resource again.
type resource struct {
	id      string
	create  call
	needs   []*resource // these outlive their own destruction here
	handle  device.Resource
	texture device.TextureDesc
	views   []device.View
}

// NewRecorder wraps a device that has no resources yet.
func NewRecorder(d device.Device) *Recorder {
	return &Recorder{Device: d, resources: map[uint32]*resource{}}
}

func (r *Recorder) newID(prefix string) string {
	r.lastID++
	return fmt.Sprintf("%s:%d", prefix, r.lastID)
}

// start begins the entry for a new resource.
func (r *Recorder) start(prefix string, h device.Resource) *resource {
	return &resource{id: r.newID(prefix), handle: h}
}

// need notes that res depends on another resource, and returns that one's id.
func (r *Recorder) need(res *resource, h device.Resource) string {
	other := r.resources[h.ID()]
	if other == nil {
		return ""
	}
	res.needs = append(res.needs, other)
	return other.id
}

// finish files a new resource under its handle, unless the device refused to make it.
func (r *Recorder) finish(res *resource, create call) {
	res.create = create
	if res.handle.ID() == 0 {
		return
	}
	r.resources[res.handle.ID()] = res
	if r.recording != nil {
		r.recording.created(res)
	}
}

// CreateBuffer implements [device.Device].
func (r *Recorder) CreateBuffer(d device.BufferDesc) device.Buffer {
	h := r.Device.CreateBuffer(d)
	res := r.start("buffer", h)
	r.finish(res, newCreateBuffer(res.id, d))
	return h
}

// CreateTexture implements [device.Device].
func (r *Recorder) CreateTexture(d device.TextureDesc) device.Texture {
	h := r.Device.CreateTexture(d)
	res := r.start("texture", h)
	res.texture = d.Filled()
	r.finish(res, newCreateTexture(res.id, res.texture))
	return h
}

// CreateView implements [device.Device].
func (r *Recorder) CreateView(t device.Texture, d device.ViewDesc) device.View {
	h := r.Device.CreateView(t, d)
	res := r.start("textureView", h)
	r.finish(res, &createView{r.need(res, t), res.id, viewDesc(d)})
	for _, texture := range res.needs {
		texture.views = append(texture.views, h)
	}
	return h
}

// CreateSampler implements [device.Device].
func (r *Recorder) CreateSampler(d device.SamplerDesc) device.Sampler {
	h := r.Device.CreateSampler(d)
	res := r.start("sampler", h)
	r.finish(res, &createSampler{handle{res.id}, samplerDesc(d)})
	return h
}

// CreateShader implements [device.Device].
func (r *Recorder) CreateShader(d device.ShaderDesc) (device.Shader, error) {
	h, err := r.Device.CreateShader(d)
	res := r.start("shaderModule", h)
	r.finish(res, &createShader{handle: handle{res.id}, Label: d.Label, Stage: d.Stage, GLSL: d.Source})
	return h, err
}

// CreateLayout implements [device.Device].
func (r *Recorder) CreateLayout(d device.LayoutDesc) device.Layout {
	h := r.Device.CreateLayout(d)
	res := r.start("bindGroupLayout", h)
	r.finish(res, newCreateLayout(res.id, d))
	return h
}

// CreateBindGroup implements [device.Device].
func (r *Recorder) CreateBindGroup(layout device.Layout, bindings ...device.Binding) device.BindGroup {
	h := r.Device.CreateBindGroup(layout, bindings...)
	res := r.start("bindGroup", h)
	c := &createBindGroup{handle{res.id}, r.need(res, layout), []groupEntry{}, []string{}}
	for i, b := range bindings {
		if b.Buffer != 0 {
			c.Entries = append(c.Entries, groupEntry{i, "buffer", b.Offset, b.Size})
			c.Resources = append(c.Resources, r.need(res, b.Buffer))
		} else {
			c.Entries = append(c.Entries, groupEntry{Binding: i, Kind: "textureView"}, groupEntry{
				Binding: i + device.MaxBindings,
				Kind:    "sampler",
			})
			c.Resources = append(c.Resources, r.need(res, b.View), r.need(res, b.Sampler))
		}
	}
	r.finish(res, c)
	return h
}

// CreatePipeline implements [device.Device].
func (r *Recorder) CreatePipeline(d device.PipelineDesc) (device.Pipeline, error) {
	h, err := r.Device.CreatePipeline(d)
	layout := r.start("pipelineLayout", pipelineLayout{})
	ids := []string{}
	for _, l := range d.Layouts {
		ids = append(ids, r.need(layout, l))
	}
	layout.create = &createPipelineLayout{handle{layout.id}, ids}
	if r.recording != nil {
		r.recording.created(layout)
	}
	res := r.start("renderPipeline", h)
	res.needs = append(res.needs, layout)
	r.finish(res, &createPipeline{
		handle{res.id}, layout.id, r.need(res, d.Vertex), r.need(res, d.Fragment), newPipelineDesc(d),
	})
	return h, err
}

// Destroy implements [device.Device].
func (r *Recorder) Destroy(h device.Resource) {
	if res := r.resources[h.ID()]; res != nil {
		if r.recording != nil {
			r.recording.destroyed(res)
		}
		delete(r.resources, h.ID())
		for _, v := range res.views {
			delete(r.resources, v.ID())
		}
	}
	r.Device.Destroy(h)
}

// WriteBuffer implements [device.Device].
func (r *Recorder) WriteBuffer(b device.Buffer, offset int, data []byte) {
	if res := r.resources[b.ID()]; r.recording != nil && res != nil {
		discards := offset == 0 && res.create.(*createBuffer).Desc.Stream
		r.recording.add(&writeBuffer{
			handle{r.recording.use(res, !discards)}, offset, r.recording.blob(data), len(data),
		})
	}
	r.Device.WriteBuffer(b, offset, data)
}

// WriteTexture implements [device.Device].
func (r *Recorder) WriteTexture(t device.Texture, at device.Region, data []byte) {
	if res := r.resources[t.ID()]; r.recording != nil && res != nil {
		r.recordWrite(res, at, data)
	}
	r.Device.WriteTexture(t, at, data)
}

func (r *Recorder) recordWrite(res *resource, at device.Region, data []byte) {
	width, height := res.texture.MipSize(at.Mip)
	area := cmp.Or(at.Rect, device.Rect{Width: width, Height: height})
	c := &writeTexture{Hash: r.recording.blob(data), Size: tape.Extent{area.Width, area.Height, 1}}
	c.To.Texture = r.recording.use(res, true)
	c.To.Mip = at.Mip
	c.To.Origin = [3]int{area.X, area.Y, at.Layer}
	c.Layout.RowBytes = area.Width * res.texture.Format.TexelBytes()
	r.recording.add(c)
}

// GenerateMips implements [device.Device]. Tapes have no such event, so its result is recorded as writes.
func (r *Recorder) GenerateMips(t device.Texture) {
	res := r.resources[t.ID()]
	if r.recording == nil || res == nil {
		r.Device.GenerateMips(t)
		return
	}
	r.recording.use(res, true)
	r.Device.GenerateMips(t)
	for at := range images(res.texture) {
		if at.Mip > 0 {
			r.recordWrite(res, at, r.recording.read(res, at))
		}
	}
}
