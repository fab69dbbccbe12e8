package meshopt

import (
	"fmt"
	"math/bits"
)

// Attributes come in blocks of elements. A block has the first byte of each of its elements, then the second, and
// so on, as differences from the element before, packed in groups of 16.
const (
	attributesV0 = 0xa0
	attributesV1 = 0xa1
	groupSize    = 16
	maxBlock     = 256 // elements
)

// How version 1 stores one byte of every element in a block.
const (
	narrowGroups = iota
	wideGroups
	allZero
	literal
)

// How the differences of four bytes are taken.
const (
	byteDeltas = iota
	shortDeltas
	rotatedXOR
)

func decodeAttributes(out, data []byte, stride int) error {
	version1 := data[0] == attributesV1
	if !version1 && data[0] != attributesV0 {
		return errHeader
	}
	// The tail has the element before the first, and in version 1 how each channel of four bytes differs from it.
	tail := stride
	padded := 32
	if version1 {
		tail = stride + stride/4
		padded = 24
	}
	end := len(data) - max(tail, padded)
	if end < 1 {
		return errLength
	}
	baseline := data[len(data)-tail:][:stride]
	channels := make([]byte, stride/4)
	copy(channels, data[len(data)-tail+stride:])

	in := &source{data: data[1:end]}
	blockBytes := min(8192/stride&^(groupSize-1), maxBlock) * stride
	for at := 0; at < len(out) && !in.overrun; at += blockBytes {
		unpackBlock(out[at:min(at+blockBytes, len(out))], in, stride, version1)
	}
	if err := in.finish(); err != nil {
		return err
	}
	return accumulate(out, baseline, channels)
}

// unpackBlock fills a block with its differences.
func unpackBlock(block []byte, in *source, stride int, version1 bool) {
	var controls []byte
	if version1 {
		controls = in.take(stride / 4)
	}
	count := len(block) / stride
	for offset := range stride {
		var deltas [maxBlock]byte
		switch {
		case !version1:
			unpackGroups(&deltas, count, in, [4]int{0, 2, 4, 8})
		case twoBits(controls, offset) == narrowGroups:
			unpackGroups(&deltas, count, in, [4]int{0, 1, 2, 4})
		case twoBits(controls, offset) == wideGroups:
			unpackGroups(&deltas, count, in, [4]int{1, 2, 4, 8})
		case twoBits(controls, offset) == literal:
			copy(deltas[:], in.take(count))
		}
		for i, delta := range deltas[:count] {
			block[i*stride+offset] = delta
		}
	}
}

func twoBits(packed []byte, i int) int { return int(packed[i/4] >> (i % 4 * 2) & 3) }

// unpackGroups reads groups whose headers choose among four widths, in bits.
func unpackGroups(deltas *[maxBlock]byte, count int, in *source, widths [4]int) {
	groups := (count + groupSize - 1) / groupSize
	headers := in.take((groups + 3) / 4)
	for g := range groups {
		unpackGroup(deltas[g*groupSize:][:groupSize], in, widths[twoBits(headers, g)])
	}
}

// unpackGroup reads 16 values. One whose bits are all set did not fit, and follows as a byte.
func unpackGroup(group []byte, in *source, width int) {
	packed := in.take(groupSize * width / 8)
	if width == 0 || width == 8 {
		copy(group, packed)
		return
	}
	escape := byte(1<<width - 1)
	for i := range group {
		shift := 8 - width - i*width%8
		if width == 1 {
			shift = i % 8
		}
		group[i] = packed[i*width/8] >> shift & escape
		if group[i] == escape {
			group[i] = in.byte()
		}
	}
}

// accumulate turns differences into values.
func accumulate(out, before, channels []byte) error {
	stride := len(before)
	for at := 0; at < len(out); at += stride {
		element := out[at:][:stride]
		for c, channel := range channels {
			value := element[4*c:][:4]
			last := before[4*c:][:4]
			switch {
			case channel == byteDeltas:
				for k := range value {
					value[k] = last[k] + unzigzag(value[k])
				}
			case channel == shortDeltas:
				le.PutUint16(value, le.Uint16(last)+unzigzag(le.Uint16(value)))
				le.PutUint16(value[2:], le.Uint16(last[2:])+unzigzag(le.Uint16(value[2:])))
			case channel&0xf == rotatedXOR:
				le.PutUint32(value, le.Uint32(last)^bits.RotateLeft32(le.Uint32(value), -int(channel>>4)))
			default:
				return fmt.Errorf("a channel has the unknown mode %#x", channel)
			}
		}
		before = element
	}
	return nil
}
