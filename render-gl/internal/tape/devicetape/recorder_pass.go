package devicetape

import (
	"cmp"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// use returns the id of a resource that the frame reads.
func (r *Recorder) use(h device.Resource) string { return r.recording.use(r.resources[h.ID()], true) }

// attach returns the id of a view that a pass draws to. What a pass overwrites whole is not stored.
func (r *Recorder) attach(v device.View, overwritten bool) string {
	res := r.resources[v.ID()]
	if res == nil {
		return ""
	}
	texture := res.needs[0]
	r.recording.use(texture, !overwritten || texture.texture.Layers*texture.texture.Mips > 1)
	return r.recording.use(res, true)
}

// BeginPass implements [device.Device]. Each pass is an encoder of its own, so
// that the writes between passes keep their order under WebGPU's rules too.
func (r *Recorder) BeginPass(d device.PassDesc) {
	if t := r.recording; t != nil {
		t.encoder = r.newID("commandEncoder")
		t.pass = inPass{r.newID("renderPass")}
		c := &beginPass{
			ID:       t.pass.Pass,
			Encoder:  t.encoder,
			Colors:   []string{},
			Resolves: make([]*string, len(d.Colors)),
		}
		c.Desc.Label = d.Label
		c.Desc.Colors = []colorOps{}
		for i, color := range d.Colors {
			c.Desc.Colors = append(c.Desc.Colors, colorOps{loadOps[color.Clear], "store", color.Color})
			c.Colors = append(c.Colors, r.attach(color.View, color.Clear))
			if color.Resolve != 0 {
				c.Resolves[i] = new(r.attach(color.Resolve, true))
			}
		}
		if d.Depth.View != 0 {
			c.Desc.Depth = depthOps{loadOps[d.Depth.Clear], "store", 1}
			c.Depth = r.attach(d.Depth.View, true)
			c.DepthResolve = r.attach(d.Depth.Resolve, true)
		}
		t.add(&note{of: "createCommandEncoder", Encoder: t.encoder})
		t.add(&note{of: "pushDebugGroup", Encoder: t.encoder, Label: cmp.Or(d.Label, "Pass")})
		t.add(c)
	}
	r.Device.BeginPass(d)
}

// EndPass implements [device.Device].
func (r *Recorder) EndPass() {
	if t := r.recording; t != nil {
		t.add(&endPass{t.pass})
		t.add(&note{of: "popDebugGroup", Encoder: t.encoder})
		t.add(&note{of: "finish", Encoder: t.encoder})
		t.add(&note{of: "submit", Encoders: []string{t.encoder}})
	}
	r.Device.EndPass()
}

// SetPipeline implements [device.Device].
func (r *Recorder) SetPipeline(p device.Pipeline) {
	if t := r.recording; t != nil {
		t.add(&setPipeline{t.pass, r.use(p)})
	}
	r.Device.SetPipeline(p)
}

// SetBindGroup implements [device.Device].
func (r *Recorder) SetBindGroup(index int, g device.BindGroup, offset int) {
	if t := r.recording; t != nil {
		t.add(&setBindGroup{t.pass, index, r.use(g), [1]int{offset}})
	}
	r.Device.SetBindGroup(index, g, offset)
}

// SetVertexBuffer implements [device.Device].
func (r *Recorder) SetVertexBuffer(slot int, b device.Buffer, offset int) {
	if t := r.recording; t != nil {
		t.add(&setVertexBuffer{t.pass, slot, r.use(b), offset})
	}
	r.Device.SetVertexBuffer(slot, b, offset)
}

// SetIndexBuffer implements [device.Device].
func (r *Recorder) SetIndexBuffer(b device.Buffer, format device.IndexFormat, offset int) {
	if t := r.recording; t != nil {
		t.add(&setIndexBuffer{t.pass, r.use(b), format, offset})
	}
	r.Device.SetIndexBuffer(b, format, offset)
}

// SetViewport implements [device.Device].
func (r *Recorder) SetViewport(area device.Rect) {
	if t := r.recording; t != nil {
		t.add(&setViewport{t.pass, rect(area), 0, 1})
	}
	r.Device.SetViewport(area)
}

// SetScissor implements [device.Device].
func (r *Recorder) SetScissor(area device.Rect) {
	if t := r.recording; t != nil {
		t.add(&setScissor{t.pass, rect(area)})
	}
	r.Device.SetScissor(area)
}

// Draw implements [device.Device].
func (r *Recorder) Draw(vertices, instances, firstVertex, firstInstance int) {
	if t := r.recording; t != nil {
		t.add(&draw{t.pass, vertices, instances, firstVertex, firstInstance})
	}
	r.Device.Draw(vertices, instances, firstVertex, firstInstance)
}

// DrawIndexed implements [device.Device].
func (r *Recorder) DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int) {
	if t := r.recording; t != nil {
		t.add(&drawIndexed{t.pass, indices, instances, firstIndex, baseVertex, firstInstance})
	}
	r.Device.DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance)
}
