package vorbis

import (
	"math"
	"math/bits"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
)

// maxBookValues bounds the memory of a stream's codebooks. Encoders use about a hundredth of it.
const maxBookValues = 1 << 24

// codebook is a prefix code whose symbols stand for themselves, or for vectors.
type codebook struct {
	code       *bitstream.Code
	dimensions int
	vectors    []float32 // end to end; nil if it has none
}

func (b *codebook) readVector(r *bitstream.Reader) []float32 {
	return b.vectors[r.Symbol(b.code)*b.dimensions:][:b.dimensions]
}

func (r *setupReader) codebook() *codebook {
	const sync = 0x564342
	r.check(r.Read(24) == sync)
	b := &codebook{dimensions: r.Read(16)}
	entries := r.Read(24)
	r.room -= entries * (b.dimensions + 1)
	if !r.check(entries > 0 && b.dimensions > 0 && r.room >= 0) {
		return b
	}
	var err error
	b.code, err = bitstream.NewCode(r.wordLengths(entries))
	r.check(err == nil)
	const none, lattice = 0, 1
	if lookup := r.index(4, 3); lookup != none {
		b.vectors = r.vectors(entries, b.dimensions, lookup == lattice)
	}
	return b
}

func (r *setupReader) wordLengths(entries int) []uint8 {
	lengths := make([]uint8, entries)
	if ordered := r.Flag(); !ordered {
		sparse := r.Flag()
		for i := range lengths {
			if !sparse || r.Flag() {
				lengths[i] = uint8(r.count(5))
			}
		}
		return lengths
	}
	rest := lengths
	for length := r.count(5); len(rest) > 0 && r.check(length <= bitstream.MaxWord); length++ {
		run := r.index(bits.Len(uint(len(rest))), len(rest)+1)
		for i := range run {
			rest[i] = uint8(length)
		}
		rest = rest[run:]
	}
	return lengths
}

// vectors reads a value for each dimension of each entry or, for a lattice, the few values along every axis.
func (r *setupReader) vectors(entries, dimensions int, lattice bool) []float32 {
	least := r.float()
	step := r.float()
	valueSize := r.count(4)
	cumulative := r.Flag()
	count := entries * dimensions
	if lattice {
		count = int(math.Pow(float64(entries)+0.5, 1/float64(dimensions)))
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = least + step*float32(r.Read(valueSize))
	}
	vectors := make([]float32, 0, entries*dimensions)
	for entry := range entries {
		var base float32
		digits := entry
		for range dimensions {
			at := len(vectors)
			if lattice {
				at = digits % count
				digits /= count
			}
			vectors = append(vectors, base+values[at])
			if cumulative {
				base += values[at]
			}
		}
	}
	return vectors
}

// float reads Vorbis's own format of number.
func (r *setupReader) float() float32 {
	const bias = 788
	mantissa := r.Read(21)
	exponent := r.Read(10)
	if r.Flag() {
		mantissa = -mantissa
	}
	return float32(math.Ldexp(float64(mantissa), exponent-bias))
}
