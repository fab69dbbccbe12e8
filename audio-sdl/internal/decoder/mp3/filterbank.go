package mp3

import (
	"math"
	"sync"
)

// filterBank turns one channel's spectra into samples: an inverse MDCT for each subband, then a polyphase filter.
type filterBank struct {
	tails   [subbands][slots]float32  // the second halves of the last blocks
	history [16][2 * subbands]float32 // a ring
	newest  int
}

// filterTables is what the filter bank multiplies by.
type filterTables struct {
	alias   [8]struct{ cos, sin float32 }
	long    [slots][slots]float32 // a cosine transform of type IV
	short   [12][6]float32        // an inverse MDCT, with its window
	windows [4][2 * slots]float32 // by a granule's shape
	matrix  [subbands][subbands / 2]float32
	window  [16][subbands]float32
}

var filters = sync.OnceValue(func() *filterTables {
	t := &filterTables{}
	cos := func(turns, of int) float32 { return float32(math.Cos(math.Pi * float64(turns) / float64(of))) }
	sin := func(turns, of int) float32 { return float32(math.Sin(math.Pi * float64(turns) / float64(of))) }
	for i, c := range aliasCoefficients {
		t.alias[i].cos = float32(1 / math.Hypot(1, c))
		t.alias[i].sin = float32(c / math.Hypot(1, c))
	}
	for i := range slots * slots {
		row, k := i/slots, i%slots
		t.long[row][k] = cos((2*row+1)*(2*k+1), 72)
	}
	for i := range 12 * 6 {
		row, k := i/6, i%6
		t.short[row][k] = cos((2*row+7)*(2*k+1), 24) * sin(2*row+1, 24)
	}
	for i := range 2 * slots {
		t.windows[0][i] = sin(2*i+1, 72)
		switch {
		case i < 18:
			t.windows[1][i] = t.windows[0][i]
		case i < 24:
			t.windows[1][i] = 1
		case i < 30:
			t.windows[1][i] = sin(2*(i-18)+1, 24)
		}
		t.windows[3][2*slots-1-i] = t.windows[1][i]
	}
	for i := range subbands * subbands / 2 {
		row, k := i/16, i%16
		t.matrix[row][k] = cos(row*(2*k+1), 64)
	}
	for i := range 512 {
		tap := halfWindow[min(i, 512-i)]
		if i > 256 && i%64 != 0 {
			tap = -tap
		}
		t.window[i/subbands][i%subbands] = float32(tap) / (1 << 16)
	}
	return t
})

// synthesise writes a granule's samples to every stride'th place.
func (f *filterBank) synthesise(g *granule, s *spectrum, out []float32, stride int) {
	t := filters()
	longSubbands := [...]int{longBlocks: subbands, shortBlocks: 0, mixedBlocks: 2}[g.kind]
	s.interleaveWindows(g)
	t.reduceAliases(s, longSubbands)
	var samples [slots][subbands]float32
	for subband := range subbands {
		in := (*[slots]float32)(s[subband*slots:])
		var block [2 * slots]float32
		switch {
		case *in == [slots]float32{}:
		case subband >= longSubbands:
			t.invertShort(in, &block)
		case subband < 2 && g.plainLow:
			t.invertLong(in, &t.windows[0], &block)
		default:
			t.invertLong(in, &t.windows[g.shape], &block)
		}
		for i := range slots {
			sample := block[i] + f.tails[subband][i]
			if subband&i&1 != 0 { // odd subbands are mirrored in frequency
				sample = -sample
			}
			samples[i][subband] = sample
		}
		f.tails[subband] = [slots]float32(block[slots:])
	}
	for i := range samples {
		for j, sample := range f.merge(t, &samples[i]) {
			out[(i*subbands+j)*stride] = sample
		}
	}
}

// interleaveWindows puts the three windows' values of each line side by side.
func (s *spectrum) interleaveWindows(g *granule) {
	if g.kind == longBlocks {
		return
	}
	in := *s
	for _, b := range g.bands {
		if b.window == whole {
			continue
		}
		first := b.start - b.window*(b.end-b.start)
		for i, value := range in[b.start:b.end] {
			s[first+3*i+b.window] = value
		}
	}
}

func (t *filterTables) reduceAliases(s *spectrum, longSubbands int) {
	for edge := slots; edge < longSubbands*slots; edge += slots {
		for i, c := range t.alias {
			below, above := s[edge-1-i], s[edge+i]
			s[edge-1-i] = below*c.cos - above*c.sin
			s[edge+i] = above*c.cos + below*c.sin
		}
	}
}

// invertLong uses the block's symmetry: it is the cosine transform, shifted by a quarter and mirrored at both ends.
func (t *filterTables) invertLong(in *[slots]float32, window, block *[2 * slots]float32) {
	const quarter = slots / 2
	for i := range quarter {
		early := dot(in[:], t.long[quarter+i][:])
		late := dot(in[:], t.long[i][:])
		block[i], block[slots-1-i] = early, -early
		block[3*quarter-1-i], block[3*quarter+i] = -late, -late
	}
	for i, gain := range window {
		block[i] *= gain
	}
}

func (t *filterTables) invertShort(in *[slots]float32, block *[2 * slots]float32) {
	for window := range 3 {
		for i := range t.short {
			for k, c := range t.short[i] {
				block[6+6*window+i] += in[3*k+window] * c
			}
		}
	}
}

// merge makes one sample of each subband into as many of the sound.
func (f *filterBank) merge(t *filterTables, in *[subbands]float32) (out [subbands]float32) {
	// The even rows of the cosine transform are symmetric, and the odd ones antisymmetric.
	var folded [2][subbands / 2]float32
	for k := range subbands / 2 {
		folded[0][k] = in[k] + in[subbands-1-k]
		folded[1][k] = in[k] - in[subbands-1-k]
	}
	f.newest = (f.newest + 15) % 16
	vector := &f.history[f.newest]
	for row := range subbands {
		value := dot(folded[row%2][:], t.matrix[row][:])
		vector[48-row] = -value
		if row < 16 {
			vector[48+row] = -value
		} else {
			vector[row-16] = value
		}
	}
	for age := range t.window {
		past := (*[subbands]float32)(f.history[(f.newest+age)%16][age%2*subbands:])
		for j, tap := range &t.window[age] {
			out[j] += tap * past[j]
		}
	}
	return out
}

// dot takes an even number of values. Two sums keep each addition from waiting for the last.
func dot(a, b []float32) float32 {
	var even, odd float32
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		even += a[i-1] * b[i-1]
		odd += a[i] * b[i]
	}
	return even + odd
}
