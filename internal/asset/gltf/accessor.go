package gltf

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unsafe"
)

// component reads one number. Every component type fits a float64 exactly.
func component(data []byte, kind int, normalized bool) float64 {
	var value, full float64
	switch kind {
	case typeInt8:
		value, full = float64(int8(data[0])), math.MaxInt8
	case typeUint8:
		value, full = float64(data[0]), math.MaxUint8
	case typeInt16:
		value, full = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case typeUint16:
		value, full = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	if normalized {
		return max(value/full, -1)
	}
	return value
}

// spend counts numbers against maxValues before they are allocated.
func (r *reader) spend(where string, count, width int) bool {
	if count > (maxValues-r.values)/width {
		r.fail("gltf-limit", "%s takes the model past %d numbers", where, maxValues)
		return false
	}
	r.values += count * width
	return true
}

// numbers decodes an accessor whose elements have width numbers each, or returns nil.
func numbers[T float32 | uint32](r *reader, where string, index, width int) []T {
	if !r.has(where, "accessors", index, len(r.Accessors)) {
		return nil
	}
	a, name := &r.Accessors[index], place("accessors", index)
	_, wantsIntegers := any(T(0)).(uint32)
	unsigned := a.Component == typeUint8 || a.Component == typeUint16 || a.Component == typeUint32
	if typeWidths[a.Type] != width || componentBytes[a.Component] == 0 || a.Count < 1 || wantsIntegers && !unsigned {
		r.fail("gltf-bad-accessor", "%s cannot use %s: %d of %s with componentType %d", where, name, a.Count, a.Type, a.Component)
		return nil
	}
	run := elements{a.Count, width, a.Component, a.Normalized && !wantsIntegers}
	var out []T
	if a.View != nil {
		out = unpack[T](r, name, *a.View, a.Offset, run)
	} else if r.spend(name, a.Count, width) {
		out = make([]T, a.Count*width)
	}
	if a.Sparse == nil || out == nil {
		return out
	}
	s := a.Sparse
	run.count, name = s.Count, name+".sparse"
	places := unpack[uint32](r, name, s.Indices.BufferView, s.Indices.ByteOffset, elements{s.Count, 1, s.Indices.ComponentType, false})
	values := unpack[T](r, name, s.Values.BufferView, s.Values.ByteOffset, run)
	for i, at := range places {
		if values == nil || !r.has(name, "elements", int(at), a.Count) {
			return nil
		}
		copy(out[int(at)*width:], values[i*width:][:width])
	}
	return out
}

// elements is how a run of numbers is stored.
type elements struct {
	count, width, kind int
	normalized         bool
}

func unpack[T float32 | uint32](r *reader, where string, view, offset int, e elements) []T {
	data, stride, ok := r.view(where, view, offset)
	if !ok {
		return nil
	}
	size := componentBytes[e.kind]
	stride = cmp.Or(stride, size*e.width)
	if size == 0 || e.count < 1 || e.count > len(data) || (e.count-1)*stride+size*e.width > len(data) {
		r.fail("gltf-out-of-range", "%s has %d elements, which bufferViews[%d] does not hold", where, e.count, view)
		return nil
	}
	if !r.spend(where, e.count, e.width) {
		return nil
	}
	out := make([]T, 0, e.count*e.width)
	for i := range e.count {
		for k := range e.width {
			value := component(data[i*stride+k*size:], e.kind, e.normalized)
			if math.IsNaN(value) || math.IsInf(value, 0) {
				r.fail("gltf-bad-accessor", "%s has %v in element %d", where, value, i)
				return nil
			}
			out = append(out, T(value))
		}
	}
	return out
}

// vectors decodes an accessor as values of V, which holds only float32s. Those who ask for one accessor share it.
func vectors[V any](r *reader, where string, index int) []V {
	var v V
	width := int(unsafe.Sizeof(v)) / 4
	floats := r.floatsOf[index]
	if floats == nil || typeWidths[r.Accessors[index].Type] != width {
		if floats = numbers[float32](r, where, index, width); floats == nil {
			return nil
		}
		r.floatsOf[index] = floats
	}
	return cast[V](floats)
}

// cast views one slice of plain numbers as another.
func cast[To, From any](from []From) []To {
	var a From
	var b To
	return slices.Clip(unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), len(from)*int(unsafe.Sizeof(a))/int(unsafe.Sizeof(b))))
}
