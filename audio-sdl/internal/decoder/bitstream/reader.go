// Package bitstream reads the fields and prefix codes of compressed sound.
package bitstream

import (
	"encoding/binary"
	"math/bits"
)

// Reader reads a packet a few bits at a time. Past its end it reads zeros, so that a caller may check once.
type Reader struct {
	Data []byte
	At   int // in bits
	// LowFirst is for Vorbis, which fills each byte from its lowest bit, and sends a field's lowest bit first.
	LowFirst bool
}

// Overrun reports whether more has been read than there is.
func (r *Reader) Overrun() bool { return r.At > 8*len(r.Data) }

// word returns the eight bytes from the one that is being read.
func (r *Reader) word() uint64 {
	at := r.At >> 3
	if at+8 <= len(r.Data) {
		return binary.BigEndian.Uint64(r.Data[at:])
	}
	var padded [8]byte
	copy(padded[:], r.Data[min(at, len(r.Data)):])
	return binary.BigEndian.Uint64(padded[:])
}

// peek returns at least 57 bits, with the next one at the top.
func (r *Reader) peek() uint64 {
	word := r.word()
	if r.LowFirst {
		word = bits.Reverse64(bits.ReverseBytes64(word))
	}
	return word << (r.At & 7)
}

// Read reads a field of up to 56 bits.
func (r *Reader) Read(size int) int {
	next := r.peek()
	r.At += size
	if r.LowFirst {
		return int(bits.Reverse64(next) & (1<<size - 1))
	}
	return int(next >> (64 - size))
}

// Flag reads one bit.
func (r *Reader) Flag() bool { return r.Read(1) != 0 }

// Signed reads a field in two's complement.
func (r *Reader) Signed(size int) int { return r.Read(size) << (64 - size) >> (64 - size) }

// Unary counts the zeros before a one.
func (r *Reader) Unary() (zeros int) {
	const most = 56
	for !r.Overrun() {
		run := min(bits.LeadingZeros64(r.peek()), most)
		zeros += run
		r.At += run
		if run < most {
			r.At++
			break
		}
	}
	return zeros
}
