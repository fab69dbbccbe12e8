package world

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// A layout is a type's schema flattened into what the bulk operations need.
type layout struct {
	size  int
	shape uint64 // equal for two types that can be read as each other
	// mask is set over the bytes that are state, and clear over padding and the placement of lists.
	// It is repeated to a whole number of words, and nil when every byte counts.
	mask   []uint64
	texts  []int // offsets
	bools  []int
	floats []part
	lists  []part // with the element's layout in field.Elem.layout
}

// A part is a field at an offset from the start of its type.
type part struct {
	offset int
	field  *Field
}

// plain reports whether a value is complete in its own bytes.
func (l *layout) plain() bool { return len(l.lists) == 0 && len(l.texts) == 0 }

func layoutOf(f *Field) *layout {
	l := &layout{size: f.Size, shape: xxh3.Hash(appendShape(nil, f))}
	mask := make([]byte, f.Size)
	l.flatten(f, 0, mask)
	if bytes.IndexByte(mask, 0) >= 0 {
		repeats := 8
		for repeats*len(mask) < 256 {
			repeats *= 2
		}
		l.mask = make([]uint64, repeats*len(mask)/8)
		copy(bytesOf(l.mask), bytes.Repeat(mask, repeats))
	}
	return l
}

func (l *layout) flatten(f *Field, at int, mask []byte) {
	width := f.Size
	switch f.Kind {
	case KindStruct, KindVector:
		for _, c := range f.Fields {
			l.flatten(c, at+c.Offset, mask)
		}
		return
	case KindArray:
		for i := range f.Len {
			l.flatten(f.Elem, at+i*f.Elem.Size, mask)
		}
		return
	case KindList:
		if f.Elem.layout == nil {
			f.Elem.layout = layoutOf(f.Elem)
		}
		l.lists = append(l.lists, part{at, f})
		width = int(unsafe.Sizeof(list{}.len))
	case KindText:
		l.texts = append(l.texts, at)
	case KindBool:
		l.bools = append(l.bools, at)
	case KindFloat:
		l.floats = append(l.floats, part{at, f})
	}
	for i := range width {
		mask[at+i] = 0xff
	}
}

func appendShape(b []byte, f *Field) []byte {
	b = binary.AppendUvarint(append(b, f.Kind...), uint64(f.Size))
	for _, name := range f.Enum {
		b = append(append(b, name...), 0)
	}
	for _, c := range f.Fields {
		b = appendShape(binary.AppendUvarint(append(append(b, c.Name...), 0), uint64(c.Offset)), c)
	}
	if f.Elem != nil {
		b = appendShape(b, f.Elem)
	}
	return append(b, ')')
}

// copyMasked copies whole values from src to dst, with zeros wherever a byte is not state.
func (l *layout) copyMasked(dst, src []byte) {
	if l.mask == nil {
		copy(dst, src)
		return
	}
	dst = dst[:len(src)]
	for period := len(l.mask) * 8; len(src) >= period; dst, src = dst[period:], src[period:] {
		to := view[uint64](dst)[:len(l.mask)]
		from := view[uint64](src)[:len(l.mask)]
		for i, m := range l.mask {
			to[i] = from[i] & m
		}
	}
	mask := bytesOf(l.mask)
	for ; len(src) >= 8; dst, src, mask = dst[8:], src[8:], mask[8:] {
		binary.NativeEndian.PutUint64(dst, binary.NativeEndian.Uint64(src)&binary.NativeEndian.Uint64(mask))
	}
	for i := range src {
		dst[i] = src[i] & mask[i]
	}
}

// eachList calls visit with every list handle directly inside the values in data.
func (l *layout) eachList(data []byte, visit func(at int, handle *list, elem *layout)) {
	if len(l.lists) == 0 {
		return
	}
	for row := 0; row < len(data); row += l.size {
		for _, p := range l.lists {
			visit(row+p.offset, at[list](data, row+p.offset), p.field.Elem.layout)
		}
	}
}

// at returns the T stored at an offset in b.
func at[T any](b []byte, offset int) *T {
	var zero T
	return (*T)(unsafe.Pointer(unsafe.SliceData(b[offset : offset+int(unsafe.Sizeof(zero)) : len(b)])))
}

// view returns b as a slice of T, which must not be empty of fields.
func view[T any](b []byte) []T {
	var zero T
	if len(b) < int(unsafe.Sizeof(zero)) {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/int(unsafe.Sizeof(zero)))
}

func bytesOf[T any](s []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(zero)))
}

// copyValue copies one value, sparing the commonest sizes a call.
func copyValue(dst, src unsafe.Pointer, size uintptr) {
	if size-8 <= 8 {
		*(*[8]byte)(dst) = *(*[8]byte)(src)
		*(*[8]byte)(unsafe.Add(dst, size-8)) = *(*[8]byte)(unsafe.Add(src, size-8))
		return
	}
	copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
}

func sliceAt[T any](p unsafe.Pointer, n int) []T { return unsafe.Slice((*T)(p), n) }
