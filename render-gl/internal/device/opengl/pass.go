package opengl

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// targets is the attachments of a framebuffer.
type targets struct {
	colors [device.MaxColorTargets]*view
	depth  *view
}

// pass is what has been set since BeginPass.
type pass struct {
	open            bool
	label           string
	drawn, resolved targets
	pipeline        *pipeline
	layouts         [device.MaxGroups]device.Layout // of the groups bound
	vertices        [device.MaxVertexBuffers]bufferRange
	pointed         [device.MaxVertexBuffers]bufferRange // what GL's attributes point at
	indices         bufferRange
	indexBytes      int
}

type bufferRange struct {
	buffer *buffer
	offset int
}

// attachable returns what a view handle names; the zero handle gives nil without a failure.
func (d *Device) attachable(h device.View) *view {
	if h == 0 {
		return nil
	}
	return find(d, d.views, h)
}

// framebuffer returns the framebuffer for some attachments, making it on first use.
func (d *Device) framebuffer(t targets) uint32 {
	name, ok := d.framebuffers[t]
	if ok {
		return name
	}
	gl.GenFramebuffers(1, &name)
	gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	var drawn [device.MaxColorTargets]uint32
	for i, v := range t.colors {
		if v != nil {
			drawn[i] = gl.COLOR_ATTACHMENT0 + uint32(i)
			v.attach(drawn[i])
		}
	}
	if t.depth != nil {
		t.depth.attach(gl.DEPTH_ATTACHMENT)
	}
	gl.DrawBuffers(int32(len(drawn)), &drawn[0])
	gl.ReadBuffer(drawn[0])
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		d.fail("pass %q: its attachments do not go together (status 0x%04x)", d.pass.label, status)
	}
	d.framebuffers[t] = name
	return name
}

func (v *view) attach(point uint32) {
	t := v.texture
	t.edit() // a level outside the sampled range would make the framebuffer incomplete
	if t.Shape == device.Array {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, point, t.name, int32(v.Mip), int32(v.Layer))
	} else {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, point, t.face(v.Layer), t.name, int32(v.Mip))
	}
}

func (d *Device) forgetFramebuffers(v *view) {
	for t, name := range d.framebuffers {
		if t.depth == v || slices.Contains(t.colors[:], v) {
			gl.DeleteFramebuffers(1, &name)
			delete(d.framebuffers, t)
		}
	}
}

// BeginPass implements [device.Device].
func (d *Device) BeginPass(desc device.PassDesc) {
	if d.pass.open || len(desc.Colors) > device.MaxColorTargets {
		d.fail("pass %q begins inside another, or has over %d colour attachments", desc.Label, device.MaxColorTargets)
		return
	}
	p := &d.pass
	*p = pass{label: desc.Label}
	p.drawn.depth = d.attachable(desc.Depth.View)
	p.resolved.depth = d.attachable(desc.Depth.Resolve)
	sized := p.drawn.depth
	for i, c := range desc.Colors {
		p.drawn.colors[i] = find(d, d.views, c.View)
		p.resolved.colors[i] = d.attachable(c.Resolve)
		sized = p.drawn.colors[i]
	}
	if sized == nil {
		d.fail("pass %q has no attachment", desc.Label)
		return
	}
	p.open = true
	if d.caps.DebugLabels && p.label != "" {
		gl.PushDebugGroup(gl.DEBUG_SOURCE_APPLICATION, 0, int32(min(len(p.label), maxLabel)),
			unsafe.StringData(p.label))
	}
	d.timer.begin(p.label)
	gl.BindFramebuffer(gl.FRAMEBUFFER, d.framebuffer(p.drawn))
	gl.Disable(gl.SCISSOR_TEST)
	width, height := sized.size()
	gl.Viewport(0, 0, int32(width), int32(height))
	for i := range desc.Colors {
		if c := &desc.Colors[i]; c.Clear && !c.Covered {
			gl.ClearBufferfv(gl.COLOR, int32(i), &c.Color[0])
		}
	}
	if desc.Depth.Clear {
		gl.DepthMask(true)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
}

// EndPass implements [device.Device].
func (d *Device) EndPass() {
	p := &d.pass
	if !p.open {
		d.fail("no pass is open to end")
		return
	}
	for i, to := range p.resolved.colors {
		if from := p.drawn.colors[i]; from != nil && to != nil {
			d.resolve(targets{colors: [device.MaxColorTargets]*view{from}},
				targets{colors: [device.MaxColorTargets]*view{to}}, to, gl.COLOR_BUFFER_BIT)
		}
	}
	if to := p.resolved.depth; p.drawn.depth != nil && to != nil {
		d.resolve(targets{depth: p.drawn.depth}, targets{depth: to}, to, gl.DEPTH_BUFFER_BIT)
	}
	d.timer.end()
	if d.caps.DebugLabels && p.label != "" {
		gl.PopDebugGroup()
	}
	*p = pass{}
}

func (d *Device) resolve(from, to targets, sized *view, mask uint32) {
	source, target := d.framebuffer(from), d.framebuffer(to)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target)
	gl.Disable(gl.SCISSOR_TEST)
	w, h := sized.size()
	gl.BlitFramebuffer(0, 0, int32(w), int32(h), 0, 0, int32(w), int32(h), mask, gl.NEAREST)
}

// SetViewport implements [device.Device].
func (d *Device) SetViewport(r device.Rect) {
	gl.Viewport(int32(r.X), int32(r.Y), int32(r.Width), int32(r.Height))
}

// SetScissor implements [device.Device].
func (d *Device) SetScissor(r device.Rect) {
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(r.X), int32(r.Y), int32(max(r.Width, 0)), int32(max(r.Height, 0)))
}
