package decoder

import (
	"errors"
	"math"
)

// In both kinds of ADPCM a block begins with each channel's state, and then has four bits for a sample.

// adpcm is the shape of a block.
type adpcm struct{ channels, frames int }

func clamp16(sample int) int { return min(max(sample, math.MinInt16), math.MaxInt16) }

type msADPCM adpcm

const msHeader = 7 // bytes for each channel, which hold its first two samples

var (
	msPredictors = [][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
	msAdaptation = [16]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}
)

func newMSADPCM(channels, blockSize, frames int) (codec, error) {
	if frames < 2 || 2*blockSize < channels*(2*msHeader+frames-2) {
		return nil, errWAVBlock
	}
	return msADPCM{channels, frames}, nil
}

func (m msADPCM) Decode(out []float32, block []byte) ([]float32, error) {
	at := len(out)
	out = append(out, make([]float32, m.frames*m.channels)...)
	for c := range m.channels {
		if int(block[c]) >= len(msPredictors) {
			return nil, errors.New("an ADPCM block is damaged")
		}
		predictor := msPredictors[block[c]]
		field := func(n int) int { return int(int16(le.Uint16(block[m.channels*(1+2*n)+2*c:]))) }
		step, last, older := field(0), field(1), field(2)
		out[at+c] = float32(older) / fullScale16
		out[at+m.channels+c] = float32(last) / fullScale16
		for i := c; i < (m.frames-2)*m.channels; i += m.channels {
			code := block[msHeader*m.channels+i/2] >> (4 - i%2*4) & 15
			predicted := (last*predictor[0] + older*predictor[1]) / 256
			older = last
			last = clamp16(predicted + step*int(int8(code<<4)>>4))
			step = min(max(step*msAdaptation[code]/256, 16), math.MaxUint16)
			out[at+2*m.channels+i] = float32(last) / fullScale16
		}
	}
	return out, nil
}

type imaADPCM adpcm

// imaWord is the bytes of a channel's state, which holds its first sample, and of each turn that it takes after.
const imaWord = 4

var (
	imaAdaptation = [8]int{-1, -1, -1, -1, 2, 4, 6, 8}
	imaSteps      = [...]int{
		7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
		107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
		876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871,
		5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623,
		27086, 29794, 32767,
	}
)

func newIMAADPCM(channels, blockSize, frames int) (codec, error) {
	if turns := (frames + 6) / 8; frames < 1 || blockSize < channels*imaWord*(1+turns) {
		return nil, errWAVBlock
	}
	return imaADPCM{channels, frames}, nil
}

func (m imaADPCM) Decode(out []float32, block []byte) ([]float32, error) {
	const lastStep = len(imaSteps) - 1
	at := len(out)
	out = append(out, make([]float32, m.frames*m.channels)...)
	for c := range m.channels {
		sample := int(int16(le.Uint16(block[imaWord*c:])))
		index := min(int(block[imaWord*c+2]), lastStep)
		out[at+c] = float32(sample) / fullScale16
		for i := range m.frames - 1 {
			word := imaWord * ((1+i/8)*m.channels + c)
			code := int(le.Uint32(block[word:]) >> (i % 8 * 4) & 15)
			step := imaSteps[index]
			change := step>>3 + code&1*(step>>2) + code>>1&1*(step>>1) + code>>2&1*step
			if code&8 != 0 {
				change = -change
			}
			sample = clamp16(sample + change)
			index = min(max(index+imaAdaptation[code&7], 0), lastStep)
			out[at+(i+1)*m.channels+c] = float32(sample) / fullScale16
		}
	}
	return out, nil
}
