package opengl

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// SetPipeline implements [device.Device].
func (d *Device) SetPipeline(h device.Pipeline) {
	p := find(d, d.pipelines, h)
	if p == d.pass.pipeline {
		return
	}
	d.pass.pipeline = p
	if p == nil {
		return
	}
	p.apply()
	clear(d.pass.pointed[:])
	for location := range uint32(device.MaxAttributes) {
		switch bit := uint32(1) << location; {
		case p.attributes&^d.attributes&bit != 0:
			gl.EnableVertexAttribArray(location)
		case d.attributes&^p.attributes&bit != 0:
			gl.DisableVertexAttribArray(location)
		}
	}
	d.attributes = p.attributes
}

// SetVertexBuffer implements [device.Device].
func (d *Device) SetVertexBuffer(slot int, h device.Buffer, offset int) {
	if !within(slot, 1, device.MaxVertexBuffers) || !within(offset, 0, device.MaxResourceBytes) {
		d.fail("vertex buffer slot %d or offset %d is out of range", slot, offset)
		return
	}
	d.pass.vertices[slot] = bufferRange{find(d, d.buffers, h), offset}
}

// SetIndexBuffer implements [device.Device].
func (d *Device) SetIndexBuffer(h device.Buffer, format device.IndexFormat, offset int) {
	b := find(d, d.buffers, h)
	d.pass.indices = bufferRange{b, offset}
	d.pass.indexBytes = 4
	if format == device.Index16 {
		d.pass.indexBytes = 2
	}
	if b != nil {
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, b.name)
	}
}

// Draw implements [device.Device].
func (d *Device) Draw(vertices, instances, firstVertex, firstInstance int) {
	if d.prepare(vertices, firstVertex, vertices, instances, firstInstance) {
		gl.DrawArraysInstanced(d.pass.pipeline.mode, int32(firstVertex), int32(vertices), int32(instances))
	}
}

// DrawIndexed implements [device.Device].
func (d *Device) DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int) {
	p := &d.pass
	start := p.indices.offset + firstIndex*p.indexBytes
	if p.indices.buffer == nil || !within(start, indices*p.indexBytes, p.indices.buffer.Size) {
		d.fail("pass %q: indices %d to %d are not in an index buffer", p.label, firstIndex, firstIndex+indices)
		return
	}
	if !d.prepare(indices, baseVertex, 1, instances, firstInstance) {
		return
	}
	scalar := uint32(gl.UNSIGNED_INT)
	if p.indexBytes == 2 {
		scalar = gl.UNSIGNED_SHORT
	}
	offset := gl.PtrOffset(start) //nolint:staticcheck // this entry point has no WithOffset form
	gl.DrawElementsInstancedBaseVertex(p.pipeline.mode, int32(indices), scalar, offset, int32(instances),
		int32(baseVertex))
}

// prepare checks that a draw of count corners has all that it reads, and points GL at it.
func (d *Device) prepare(count, firstVertex, vertices, instances, firstInstance int) bool {
	p := &d.pass
	switch {
	case !p.open || p.pipeline == nil:
		d.fail("a draw needs a pass and a pipeline")
		return false
	case !within(0, count, math.MaxInt32) || !within(firstVertex, vertices, math.MaxInt32) ||
		!within(firstInstance, instances, math.MaxInt32):
		d.fail("pass %q: a draw's counts are out of range", p.label)
		return false
	case count == 0 || instances == 0:
		return false
	}
	for i, layout := range p.pipeline.Layouts {
		if p.layouts[i] != layout && len(d.layouts[layout]) > 0 {
			d.fail("pass %q: pipeline %q needs another bind group at index %d", p.label, p.pipeline.Label, i)
			return false
		}
	}
	for i := range p.pipeline.slots {
		s := &p.pipeline.slots[i]
		at := p.vertices[i]
		elements := firstVertex + vertices
		if s.divisor == 1 { // GL 3.3 has no first instance, so the attributes start there
			at.offset += firstInstance * s.stride
			elements = instances
		}
		if at.buffer == nil || !within(at.offset, (elements-1)*s.stride+s.extent, at.buffer.Size) {
			d.fail("pass %q: pipeline %q reads past the vertex buffer in slot %d", p.label, p.pipeline.Label, i)
			return false
		}
		if p.pointed[i] != at {
			p.pointed[i] = at
			s.point(at)
		}
	}
	d.timer.cpu.Count(p.pipeline.Topology, count, instances)
	return true
}

func (s *vertexSlot) point(at bufferRange) {
	gl.BindBuffer(gl.ARRAY_BUFFER, at.buffer.name)
	for _, a := range s.attributes {
		offset := uintptr(at.offset + a.offset)
		if a.integer {
			gl.VertexAttribIPointerWithOffset(a.location, a.count, a.scalar, int32(s.stride), offset)
		} else {
			gl.VertexAttribPointerWithOffset(a.location, a.count, a.scalar, a.scalar != gl.FLOAT, int32(s.stride),
				offset)
		}
		gl.VertexAttribDivisor(a.location, s.divisor)
	}
}
