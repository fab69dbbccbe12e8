package clip

import "math"

// The resampler is a sinc in a Kaiser window, tabulated at a number of places
// between two input frames and interpolated between those.
const (
	sincLobes  = 24   // on each side
	sincPhases = 256  // rows of the table
	sincCutoff = 0.92 // of the lower Nyquist frequency
	kaiserBeta = 8.6  // about 85 dB of rejection
)

type sincFilter struct {
	taps  int
	table []float32 // sincPhases+1 rows of weights
}

// newSincFilter returns a filter that passes the given share of the input's band.
func newSincFilter(band float64) *sincFilter {
	half := int(math.Ceil(sincLobes / band))
	f := &sincFilter{taps: 2 * half, table: make([]float32, (sincPhases+1)*2*half)}
	cutoff := band * sincCutoff
	peak := besselI0(kaiserBeta)
	for i := range f.table {
		x := float64(i%f.taps-half+1) - float64(i/f.taps)/sincPhases
		weight := cutoff
		if x != 0 {
			weight = math.Sin(math.Pi*cutoff*x) / (math.Pi * x)
		}
		across := x / float64(half)
		f.table[i] = float32(weight * besselI0(kaiserBeta*math.Sqrt(1-across*across)) / peak)
	}
	return f
}

// apply returns the sound at a fraction of the way between the two frames in the middle of a window.
func (f *sincFilter) apply(window []Frame, fraction float64) (sum Frame) {
	phase := fraction * sincPhases
	row := int(phase)
	blend := float32(phase - math.Floor(phase))
	below := f.table[row*f.taps:][:f.taps]
	above := f.table[(row+1)*f.taps:][:f.taps]
	for k, s := range window[:f.taps] {
		weight := below[k] + (above[k]-below[k])*blend
		sum.Left += weight * s.Left
		sum.Right += weight * s.Right
	}
	return sum
}

// around returns a window as long as spare, whose middle comes just after a frame. Beyond its ends the sound is
// continued by turning it about its end point, which keeps value and slope: padding with silence would ring there.
func around(in []Frame, frame int, spare []Frame) []Frame {
	first := frame - len(spare)/2 + 1
	if first >= 0 && first+len(spare) <= len(in) {
		return in[first:]
	}
	within := func(frame int) int { return min(max(frame, 0), len(in)-1) }
	for k := range spare {
		end := within(first + k)
		pivot := in[end]
		mirrored := in[within(2*end-first-k)]
		spare[k] = Frame{2*pivot.Left - mirrored.Left, 2*pivot.Right - mirrored.Right}
	}
	return spare
}

// besselI0 sums the power series of the modified Bessel function of order zero.
func besselI0(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-9*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}
