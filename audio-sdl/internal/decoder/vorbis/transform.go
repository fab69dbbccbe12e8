package vorbis

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// transform is the inverse modified discrete cosine transform for one size of block. It works by way of a
// Fourier transform of a quarter of that size.
type transform struct {
	size          int
	before, after []complex128
	roots         []complex128
	work          []complex128
	slope         []float32 // the rising half of the window
}

func newTransform(size int) *transform {
	t := &transform{size: size, work: make([]complex128, size/4)}
	turn := func(part float64) complex128 { return cmplx.Rect(1, -2*math.Pi*part/float64(size)) }
	for k := range size / 4 {
		t.before = append(t.before, turn(float64(k)+0.25))
		t.after = append(t.after, turn(float64(k)))
		t.roots = append(t.roots, turn(float64(4*k)))
	}
	for i := range size / 2 {
		sine := math.Sin((float64(i) + 0.5) / float64(size) * math.Pi)
		t.slope = append(t.slope, float32(math.Sin(math.Pi/2*sine*sine)))
	}
	return t
}

// invert fills a block from a spectrum of half its length, which it overwrites.
func (t *transform) invert(spectrum, block []float32) {
	half, quarter := t.size/2, t.size/4
	shift := bits.LeadingZeros(uint(quarter - 1))
	for k := range quarter {
		pair := complex(float64(spectrum[2*k]), float64(spectrum[half-1-2*k]))
		t.work[bits.Reverse(uint(k))>>shift] = pair * t.before[k]
	}
	t.butterflies()
	for k, value := range t.work {
		value *= t.after[k]
		spectrum[2*k] = float32(real(value))
		spectrum[half-1-2*k] = float32(-imag(value))
	}
	// That was a cosine transform of type IV. The block is it, shifted by a quarter and mirrored at both ends.
	for i := range quarter {
		block[i] = spectrum[quarter+i]
		block[half-1-i] = -spectrum[quarter+i]
		block[3*quarter-1-i] = -spectrum[i]
		block[3*quarter+i] = -spectrum[i]
	}
}

// butterflies is the fast Fourier transform of values whose indexes have been bit-reversed.
func (t *transform) butterflies() {
	for span := 1; span < len(t.work); span *= 2 {
		step := len(t.work) / (2 * span)
		for start := 0; start < len(t.work); start += 2 * span {
			even, odd := t.work[start:][:span], t.work[start+span:][:span]
			for i := range even {
				turned := odd[i] * t.roots[i*step]
				even[i], odd[i] = even[i]+turned, even[i]-turned
			}
		}
	}
}
