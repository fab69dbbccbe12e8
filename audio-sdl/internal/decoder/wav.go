package decoder

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
)

const fullScale16 = 1 << 15

var (
	le = binary.LittleEndian

	errWAVBlock = errors.New("its blocks are not of a size that its format can have")
)

// newWAV reads a fmt chunk that package soundfile has accepted.
func newWAV(format []byte, channels int) (codec, error) {
	blockSize := int(le.Uint16(format[12:]))
	width := blockSize / channels
	plain := pcm{width: width}
	switch tag := soundfile.WAVFormat(format); {
	case tag == soundfile.WAVMSADPCM:
		return newMSADPCM(channels, blockSize, int(le.Uint16(format[18:])))
	case tag == soundfile.WAVIMAADPCM:
		return newIMAADPCM(channels, blockSize, int(le.Uint16(format[18:])))
	case width*channels != blockSize:
	case tag == soundfile.WAVPCM && width == 1:
		plain.sample = func(b []byte) float32 { return float32(int(b[0])-128) / 128 }
	case tag == soundfile.WAVPCM && width <= 4:
		plain.sample = integerSample
	case tag == soundfile.WAVFloat && width == 4:
		plain.sample = func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	case tag == soundfile.WAVALaw && width == 1:
		plain.sample = aLawSample
	case tag == soundfile.WAVMuLaw && width == 1:
		plain.sample = muLawSample
	}
	if plain.sample == nil {
		return nil, errWAVBlock
	}
	return plain, nil
}

// pcm is the formats in which each sample has bytes of its own.
type pcm struct {
	width  int
	sample func([]byte) float32
}

func (p pcm) Decode(out []float32, data []byte) ([]float32, error) {
	out = slices.Grow(out, len(data)/p.width)
	for ; len(data) >= p.width; data = data[p.width:] {
		out = append(out, p.sample(data[:p.width]))
	}
	return out, nil
}

// integerSample needs no depth, since the bits that a sample lacks are its lowest.
func integerSample(b []byte) float32 {
	var top uint32
	for _, next := range b {
		top = top>>8 | uint32(next)<<24
	}
	return float32(int32(top)) / (1 << 31)
}

// The two laws of ITU-T G.711 have a sign, three bits of exponent and four of mantissa.

func aLawSample(b []byte) float32 {
	code := b[0] ^ 0x55
	value := int(code&15)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		value = (value + 0x100) << (exponent - 1)
	}
	if code&0x80 == 0 {
		value = -value
	}
	return float32(value) / fullScale16
}

func muLawSample(b []byte) float32 {
	const bias = 0x84
	code := ^b[0]
	value := (int(code&15)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		value = -value
	}
	return float32(value) / fullScale16
}
