package device

import (
	"math/bits"
	"unsafe"
)

// Bytes returns the memory of pointer-free values, without copying.
func Bytes[T any](values []T) []byte {
	if len(values) == 0 {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// BytesOf returns the memory of one pointer-free value, without copying.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }

// NewBuffer creates a buffer that holds data.
func NewBuffer(d Device, label string, usage BufferUsage, data []byte) Buffer {
	b := d.CreateBuffer(BufferDesc{Label: label, Size: len(data), Usage: usage})
	d.WriteBuffer(b, 0, data)
	return b
}

// NewPipeline compiles two shaders, and creates desc with them.
func NewPipeline(d Device, vertex, fragment string, desc PipelineDesc) (Pipeline, error) {
	var err error
	desc.Vertex, err = d.CreateShader(ShaderDesc{desc.Label, VertexStage, vertex})
	if err != nil {
		return 0, err
	}
	defer d.Destroy(desc.Vertex)
	desc.Fragment, err = d.CreateShader(ShaderDesc{desc.Label, FragmentStage, fragment})
	if err != nil {
		return 0, err
	}
	defer d.Destroy(desc.Fragment)
	return d.CreatePipeline(desc)
}

// Stream is a buffer of vertices or instances that is replaced every frame, and grows to fit.
type Stream struct {
	Label string
	Usage BufferUsage

	buffer Buffer
	size   int
}

// Upload replaces the contents, and returns the buffer that now holds them.
// Draws made before it keep the data that they had.
func (s *Stream) Upload(d Device, data []byte) Buffer {
	if len(data) > s.size || s.buffer == 0 {
		d.Destroy(s.buffer)
		s.size = 1 << bits.Len(uint(max(len(data), 4096)-1))
		s.buffer = d.CreateBuffer(BufferDesc{Label: s.Label, Size: s.size, Usage: s.Usage, Stream: true})
	}
	d.WriteBuffer(s.buffer, 0, data)
	return s.buffer
}

const ringBytes = 256 << 10

// Ring hands out short-lived uniform blocks from one buffer, for [DynamicUniforms] entries.
type Ring struct {
	device Device
	buffer Buffer
	next   int
}

// NewRing creates a ring.
func NewRing(d Device, label string) *Ring {
	return &Ring{
		device: d,
		buffer: d.CreateBuffer(BufferDesc{Label: label, Size: ringBytes, Usage: UniformBuffer, Stream: true}),
	}
}

// Binding returns the binding for blocks of the given size.
func (r *Ring) Binding(size int) Binding { return Binding{Buffer: r.buffer, Size: size} }

// Push writes a block and returns its offset for SetBindGroup. The block is good
// for draws made before the next Push, so blocks bound together need a ring each.
func (r *Ring) Push(block []byte) (offset int) {
	if r.next+len(block) > ringBytes {
		r.next = 0
	}
	offset = r.next
	r.device.WriteBuffer(r.buffer, offset, block)
	r.next += (len(block) + UniformAlignment - 1) &^ (UniformAlignment - 1)
	return offset
}
