package mp3

import (
	"math"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
)

const maxBands = 39

// scaleFactors has one for each of a granule's bands. In the right channel of intensity stereo they are positions.
type scaleFactors struct {
	values [maxBands]int
	sizes  [maxBands]int // in bits
}

func (f *scaleFactors) readMPEG1(r *bitstream.Reader, g *granule) {
	low, high := factorBits[g.compress][0], factorBits[g.compress][1]
	f.read(r, g, mpeg1Grouping, [4]int{low, low, high, high})
}

func (f *scaleFactors) readMPEG2(r *bitstream.Reader, g *granule, positions bool) {
	n := g.compress
	if positions {
		n /= 2
	}
	switch {
	case positions && n < 180:
		f.read(r, g, mpeg2Groupings[3], [4]int{n / 36, n / 6 % 6, n % 6})
	case positions && n < 244:
		n -= 180
		f.read(r, g, mpeg2Groupings[4], [4]int{n / 16, n / 4 % 4, n % 4})
	case positions:
		n -= 244
		f.read(r, g, mpeg2Groupings[5], [4]int{n / 3, n % 3})
	case n < 400:
		f.read(r, g, mpeg2Groupings[0], [4]int{n / 80, n / 16 % 5, n / 4 % 4, n % 4})
	case n < 500:
		n -= 400
		f.read(r, g, mpeg2Groupings[1], [4]int{n / 20, n / 4 % 5, n % 4})
	default:
		n -= 500
		g.emphasised = true
		f.read(r, g, mpeg2Groupings[2], [4]int{n / 3, n % 3})
	}
}

func (f *scaleFactors) read(r *bitstream.Reader, g *granule, groups grouping, sizes [4]int) {
	at := 0
	for group, count := range groups[g.kind] {
		reused := g.kind == longBlocks && g.reused&(8>>group) != 0
		for range count {
			if !reused {
				f.values[at] = r.Read(sizes[group])
			}
			f.sizes[at] = sizes[group]
			at++
		}
	}
	clear(f.values[at:]) // the highest band has none
}

// apply brings each band of a spectrum to its level.
func (f *scaleFactors) apply(g *granule, s *spectrum) {
	const unityGain = 210
	for i, b := range g.bands {
		factor := f.values[i]
		quarters := g.gain - unityGain // of a doubling
		if b.window != whole {
			quarters -= 8 * g.windowGain[b.window]
		} else if g.emphasised {
			factor += preEmphasis[i]
		}
		if g.coarse {
			factor *= 2
		}
		gain := float32(math.Exp2(float64(quarters-2*factor) / 4))
		for line := b.start; line < b.end; line++ {
			s[line] *= gain
		}
	}
}
