package webgl

import (
	"image"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// BeginPass implements [device.Device].
func (d *Device) BeginPass(desc device.PassDesc) {
	d.log.Begin(desc.Label)
	for _, c := range desc.Colors {
		attachColor(c.View, c.Resolve, c.Clear, c.Color[0], c.Color[1], c.Color[2], c.Color[3])
	}
	beginPass(desc.Depth.View, desc.Depth.Resolve, desc.Depth.Clear)
}

// SetPipeline implements [device.Device].
func (d *Device) SetPipeline(p device.Pipeline) {
	d.topology = d.topologies[p]
	setPipeline(p)
}

// SetBindGroup implements [device.Device].
func (*Device) SetBindGroup(index int, g device.BindGroup, offset int) {
	setBindGroup(int32(index), g, int32(offset))
}

// SetVertexBuffer implements [device.Device].
func (*Device) SetVertexBuffer(slot int, b device.Buffer, offset int) {
	setVertexBuffer(int32(slot), b, int32(offset))
}

// SetIndexBuffer implements [device.Device].
func (*Device) SetIndexBuffer(b device.Buffer, format device.IndexFormat, offset int) {
	indexBytes := int32(4)
	if format == device.Index16 {
		indexBytes = 2
	}
	setIndexBuffer(b, indexBytes, int32(offset))
}

// SetViewport implements [device.Device].
func (*Device) SetViewport(r device.Rect) {
	setViewport(int32(r.X), int32(r.Y), int32(r.Width), int32(r.Height))
}

// SetScissor implements [device.Device].
func (*Device) SetScissor(r device.Rect) {
	setScissor(int32(r.X), int32(r.Y), int32(max(r.Width, 0)), int32(max(r.Height, 0)))
}

// Draw implements [device.Device].
func (d *Device) Draw(vertices, instances, firstVertex, firstInstance int) {
	if d.count(vertices, instances) {
		draw(int32(vertices), int32(instances), int32(firstVertex), int32(firstInstance))
	}
}

// DrawIndexed implements [device.Device].
func (d *Device) DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int) {
	if d.count(indices, instances) {
		drawIndexed(int32(indices), int32(instances), int32(firstIndex), int32(baseVertex), int32(firstInstance))
	}
}

// count adds a draw to its pass, and reports whether it has anything to draw.
func (d *Device) count(corners, instances int) bool {
	if corners == 0 || instances == 0 {
		return false
	}
	d.log.Count(d.topology, corners, instances)
	return true
}

// EndPass implements [device.Device].
func (d *Device) EndPass() {
	endPass()
	d.log.End()
}

// EndFrame implements [device.Device].
func (d *Device) EndFrame() { d.log.EndFrame() }

// Present shows a picture in an area of the canvas, which it gives a size, on black.
func (*Device) Present(picture device.View, canvas image.Point, area image.Rectangle) {
	present(picture, int32(canvas.X), int32(canvas.Y),
		int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
}
