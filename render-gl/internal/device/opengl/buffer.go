package opengl

import (
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

type buffer struct {
	device.BufferDesc
	name uint32
}

// allocate gives the buffer new storage. Draws in flight keep the old.
func (b *buffer) allocate() {
	hint := uint32(gl.STATIC_DRAW)
	if b.Stream {
		hint = gl.STREAM_DRAW
	}
	gl.BufferData(gl.COPY_WRITE_BUFFER, b.Size, nil, hint)
}

// CreateBuffer implements [device.Device].
func (d *Device) CreateBuffer(desc device.BufferDesc) device.Buffer {
	if desc.Size < 0 || desc.Size > device.MaxResourceBytes {
		d.fail("buffer %q: size %d is outside 0..%d", desc.Label, desc.Size, device.MaxResourceBytes)
		return 0
	}
	b := &buffer{BufferDesc: desc}
	gl.GenBuffers(1, &b.name)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	b.allocate()
	d.label(gl.BUFFER, b.name, desc.Label)
	return add(d, d.buffers, b)
}

// WriteBuffer implements [device.Device].
func (d *Device) WriteBuffer(h device.Buffer, offset int, data []byte) {
	b := find(d, d.buffers, h)
	if b == nil || len(data) == 0 {
		return
	}
	if !within(offset, len(data), b.Size) {
		d.fail("buffer %q: writing %d bytes at %d passes its size, %d", b.Label, len(data), offset, b.Size)
		return
	}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	if b.Stream && offset == 0 {
		b.allocate()
		if len(data) >= 2*copyShare && fillMapped(data) {
			return
		}
	}
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, offset, len(data), unsafe.Pointer(&data[0]))
}

// copyShare is enough bytes to be worth another core's copying.
const copyShare = 1 << 20

// fillMapped writes the start of the bound buffer from several cores, where the
// driver would use one. It reports whether the driver allowed that.
func fillMapped(data []byte) bool {
	memory := gl.MapBufferRange(gl.COPY_WRITE_BUFFER, 0, len(data), gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if memory == nil {
		return false
	}
	mapped := unsafe.Slice((*byte)(memory), len(data))
	var copying sync.WaitGroup
	for from := 0; from < len(data); from += copyShare {
		copying.Go(func() { copy(mapped[from:], data[from:min(from+copyShare, len(data))]) })
	}
	copying.Wait()
	return gl.UnmapBuffer(gl.COPY_WRITE_BUFFER)
}

// ReadBuffer implements [device.Device].
func (d *Device) ReadBuffer(h device.Buffer) ([]byte, error) {
	b := find(d, d.buffers, h)
	if b == nil || b.Size == 0 {
		return nil, d.Err()
	}
	data := make([]byte, b.Size)
	gl.BindBuffer(gl.COPY_READ_BUFFER, b.name)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, len(data), unsafe.Pointer(&data[0]))
	return data, d.Err()
}
