package draco

import (
	"encoding/binary"
	"errors"
	"math"
)

var errTruncated = errors.New("it ends early")

// stream reads little-endian numbers. It keeps the first error, and from then on reads zeros.
type stream struct {
	data []byte
	err  error
}

func (s *stream) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.data = nil
}

// bytes returns the next n bytes, or nil.
func (s *stream) bytes(n int) []byte {
	if n > len(s.data) {
		s.fail(errTruncated)
		return nil
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

// unsigned reads a number of up to four bytes.
func (s *stream) unsigned(size int) uint32 { return littleEndian(s.bytes(size)) }

func (s *stream) uint8() int       { return int(s.unsigned(1)) }
func (s *stream) int8() int        { return int(int8(s.unsigned(1))) }
func (s *stream) int32() int32     { return int32(s.unsigned(4)) }
func (s *stream) float32() float32 { return math.Float32frombits(s.unsigned(4)) }

// count reads a varint that fits 31 bits.
func (s *stream) count() int {
	value, size := binary.Uvarint(s.data)
	if size <= 0 || value > math.MaxInt32 {
		s.fail(errTruncated)
		return 0
	}
	s.data = s.data[size:]
	return int(value)
}

func littleEndian(data []byte) (value uint32) {
	for i, b := range data {
		value |= uint32(b) << (8 * i)
	}
	return value
}

// bitReader reads bits from the lowest of each byte up. Past the end it reads zeros.
type bitReader struct {
	data []byte
	at   int // in bits
}

// read returns up to 32 bits.
func (b *bitReader) read(bits int) uint32 {
	var window [8]byte
	copy(window[:], b.data[min(b.at/8, len(b.data)):])
	value := binary.LittleEndian.Uint64(window[:]) >> (b.at % 8)
	b.at += bits
	return uint32(value & (1<<bits - 1))
}

// bytesRead counts a byte that was begun as whole.
func (b *bitReader) bytesRead() int { return (b.at + 7) / 8 }
