package dynamics

import "math"

// Digest is a running hash of values, which is the same on every machine.
type Digest uint64

// Word mixes in an integer.
func (d Digest) Word(word uint64) Digest {
	d = (d ^ Digest(word)) * 0x9e3779b97f4a7c15
	return d ^ d>>29 + 1
}

// Floats mixes in numbers.
func (d Digest) Floats(numbers ...float32) Digest {
	for ; len(numbers) > 1; numbers = numbers[2:] {
		d = d.Word(uint64(math.Float32bits(numbers[0]))<<32 | uint64(math.Float32bits(numbers[1])))
	}
	if len(numbers) == 1 {
		d = d.Word(uint64(math.Float32bits(numbers[0])))
	}
	return d
}

// Flags mixes in up to 64 flags.
func (d Digest) Flags(flags ...bool) Digest {
	var bits uint64
	for _, flag := range flags {
		bits <<= 1
		if flag {
			bits++
		}
	}
	return d.Word(bits)
}

// Stamp folds the digest to the size that the world keeps.
func (d Digest) Stamp() uint32 { return uint32(d >> 32) }
