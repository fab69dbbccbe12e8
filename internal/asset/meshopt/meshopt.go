// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// View says what some compressed bytes hold, in the words of the extension.
type View struct {
	Count  int    // of elements
	Stride int    // the bytes of each
	Mode   string // ATTRIBUTES, TRIANGLES or INDICES
	Filter string // of attributes: OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR, NONE or ""
}

var (
	le = binary.LittleEndian

	errHeader = errors.New("its first byte is not that of its mode")
	errLength = errors.New("its length does not suit its count")
)

// maxRatio bounds how many bytes one compressed byte can stand for, so that a false count costs no memory.
const maxRatio = 1024

// Decode returns the Count times Stride bytes of a view.
func Decode(data []byte, v View) ([]byte, error) {
	var decode func(out, data []byte, stride int) error
	indexSized := v.Stride == 2 || v.Stride == 4
	switch {
	case v.Mode == "ATTRIBUTES" && v.Stride > 0 && v.Stride <= 256 && v.Stride%4 == 0:
		decode = decodeAttributes
	case v.Mode == "TRIANGLES" && indexSized && v.Count%3 == 0:
		decode = decodeTriangles
	case v.Mode == "INDICES" && indexSized:
		decode = decodeIndices
	default:
		return nil, fmt.Errorf("mode %q cannot have %d elements of %d bytes", v.Mode, v.Count, v.Stride)
	}
	if len(data) == 0 || v.Count < 0 || v.Count > len(data)*maxRatio/v.Stride {
		return nil, errLength
	}
	out := make([]byte, v.Count*v.Stride)
	if err := decode(out, data, v.Stride); err != nil {
		return nil, err
	}
	if err := unfilter(out, v); err != nil {
		return nil, err
	}
	return out, nil
}

// source is the bytes that are left to read. Past their end it gives zeros, and remembers that it did.
type source struct {
	data    []byte
	overrun bool
}

func (s *source) take(n int) []byte {
	if n > len(s.data) {
		s.overrun = true
		return make([]byte, n)
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

func (s *source) byte() byte { return s.take(1)[0] }

// varint reads at most five bytes.
func (s *source) varint() (value uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.byte()
		value |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return value
}

// finish checks that exactly all the bytes were read.
func (s *source) finish() error {
	if s.overrun || len(s.data) > 0 {
		return errLength
	}
	return nil
}

// unzigzag turns 0, 1, 2, 3 into 0, -1, 1, -2.
func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
