package gltf

import (
	"cmp"
	"math"
	"unsafe"
)

// elements is how a run of numbers is stored.
type elements struct {
	count, width, kind int
	normalized         bool
}

// component reads one number. Every component type fits a float64 exactly.
func component(data []byte, kind int) float64 {
	switch kind {
	case typeInt8:
		return float64(int8(data[0]))
	case typeUint8:
		return float64(data[0])
	case typeInt16:
		return float64(int16(le.Uint16(data)))
	case typeUint16:
		return float64(le.Uint16(data))
	case typeUint32:
		return float64(le.Uint32(data))
	}
	return float64(math.Float32frombits(le.Uint32(data)))
}

// normalize takes an integer of a component type to the range from -1, or 0, to 1.
func normalize(value float64, kind int) float64 {
	switch kind {
	case typeInt8:
		return max(value/math.MaxInt8, -1)
	case typeUint8:
		return value / math.MaxUint8
	case typeInt16:
		return max(value/math.MaxInt16, -1)
	case typeUint16:
		return value / math.MaxUint16
	}
	return value
}

// numbers decodes an accessor whose elements have width numbers each, or returns nil.
func numbers[T float32 | uint32](s *source, where string, index, width int) []T {
	if !s.has(where, "accessors", index, len(s.Accessors)) {
		return nil
	}
	a := &s.Accessors[index]
	name := place("accessors", index)
	_, wantsIntegers := any(T(0)).(uint32)
	unsigned := a.Component == typeUint8 || a.Component == typeUint16 || a.Component == typeUint32
	if typeWidths[a.Type] != width || componentBytes[a.Component] == 0 || a.Count < 1 || wantsIntegers && !unsigned {
		s.fail("gltf-bad-accessor", "%s cannot use %s: %d of %s with componentType %d",
			where, name, a.Count, a.Type, a.Component)
		return nil
	}
	layout := elements{a.Count, width, a.Component, a.Normalized && !wantsIntegers}
	var out []T
	if a.View != nil {
		out = unpack[T](s, name, *a.View, a.Offset, layout)
	} else if s.spend(name, a.Count, width) {
		out = make([]T, a.Count*width)
	}
	if a.Sparse == nil || out == nil {
		return out
	}

	sparse := a.Sparse
	name += ".sparse"
	layout.count = sparse.Count
	indexLayout := elements{count: sparse.Count, width: 1, kind: sparse.Indices.ComponentType}
	places := unpack[uint32](s, name, sparse.Indices.BufferView, sparse.Indices.ByteOffset, indexLayout)
	values := unpack[T](s, name, sparse.Values.BufferView, sparse.Values.ByteOffset, layout)
	for i, at := range places {
		if values == nil || !s.has(name, "elements", int(at), a.Count) {
			return nil
		}
		copy(out[int(at)*width:], values[i*width:][:width])
	}
	return out
}

func unpack[T float32 | uint32](s *source, where string, view, offset int, e elements) []T {
	data, stride, ok := s.view(where, view, offset)
	if !ok {
		return nil
	}
	size := componentBytes[e.kind]
	stride = cmp.Or(stride, size*e.width)
	if size == 0 || e.count < 1 || e.count > len(data) || (e.count-1)*stride+size*e.width > len(data) {
		s.fail("gltf-out-of-range", "%s has %d elements, which bufferViews[%d] does not hold", where, e.count, view)
		return nil
	}
	if !s.spend(where, e.count, e.width) {
		return nil
	}
	out := make([]T, 0, e.count*e.width)
	for i := range e.count {
		for k := range e.width {
			value := component(data[i*stride+k*size:], e.kind)
			if !s.finite(where, value, i) {
				return nil
			}
			if e.normalized {
				value = normalize(value, e.kind)
			}
			out = append(out, T(value))
		}
	}
	return out
}

func (s *source) finite(where string, value float64, element int) bool {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		s.fail("gltf-bad-accessor", "%s has %v in element %d", where, value, element)
		return false
	}
	return true
}

// floats decodes an accessor, or returns nil. Those who ask for one accessor share it.
func (s *source) floats(where string, index, width int) []float32 {
	if shared := s.decoded[index]; shared != nil && typeWidths[s.Accessors[index].Type] == width {
		return shared
	}
	floats := numbers[float32](s, where, index, width)
	if floats != nil {
		s.decoded[index] = floats
	}
	return floats
}

// vectors decodes an accessor as values of V, which holds only float32s.
func vectors[V any](s *source, where string, index int) []V {
	return cast[V](s.floats(where, index, widthOf[V]()))
}

// widthOf is how many float32s a V holds.
func widthOf[V any]() int { return int(unsafe.Sizeof(*new(V))) / 4 }

// cast views one slice of plain numbers as another. It keeps nil.
func cast[To, From any](from []From) []To {
	bytes := len(from) * int(unsafe.Sizeof(*new(From)))
	first := (*To)(unsafe.Pointer(unsafe.SliceData(from)))
	return unsafe.Slice(first, bytes/int(unsafe.Sizeof(*first)))
}
