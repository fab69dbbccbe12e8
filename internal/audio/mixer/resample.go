package mixer

import "math"

// The resampler is a sinc in a Kaiser window, tabulated at a number of places
// between two input frames and interpolated between those.
const (
	sincLobes  = 24   // on each side
	sincPhases = 256  // rows of the table
	sincCutoff = 0.92 // of the lower Nyquist frequency
	kaiserBeta = 8.6  // about 85 dB of rejection
)

// resample stretches a sound to exactly so many frames, so that a loop closes
// without a fraction of a frame left over.
func resample(in []stereo, frames int) []stereo {
	table, taps := sincTable(min(float64(frames)/float64(len(in)), 1))
	out, edge := make([]stereo, frames), make([]stereo, taps)
	for i := range out {
		at := int64(i) * int64(len(in))
		first := int(at/int64(frames)) - taps/2 + 1
		phase := float64(at%int64(frames)) / float64(frames) * sincPhases
		row, blend := int(phase), float32(phase-math.Floor(phase))
		below, above := table[row*taps:][:taps], table[(row+1)*taps:][:taps]

		window := edge
		if first >= 0 && first+taps <= len(in) {
			window = in[first:]
		} else {
			extend(edge, in, first)
		}
		var left, right float32
		for k, s := range window[:taps] {
			weight := below[k] + (above[k]-below[k])*blend
			left += weight * s.left
			right += weight * s.right
		}
		out[i] = stereo{left, right}
	}
	return out
}

// extend fills window with the frames from first on. Beyond its ends the sound
// is continued by turning it about its end point, which keeps value and slope:
// padding with silence would ring there, and a loop would tick.
func extend(window, in []stereo, first int) {
	within := func(frame int) int { return min(max(frame, 0), len(in)-1) }
	for k := range window {
		end := within(first + k)
		pivot, mirrored := in[end], in[within(2*end-first-k)]
		window[k] = stereo{2*pivot.left - mirrored.left, 2*pivot.right - mirrored.right}
	}
}

// sincTable returns sincPhases+1 rows of weights that pass the given share of the input's band.
func sincTable(band float64) (table []float32, taps int) {
	half := int(math.Ceil(sincLobes / band))
	taps = 2 * half
	table = make([]float32, (sincPhases+1)*taps)
	cutoff, peak := band*sincCutoff, besselI0(kaiserBeta)
	for i := range table {
		x := float64(i%taps-half+1) - float64(i/taps)/sincPhases
		weight := cutoff
		if x != 0 {
			weight = math.Sin(math.Pi*cutoff*x) / (math.Pi * x)
		}
		across := x / float64(half)
		table[i] = float32(weight * besselI0(kaiserBeta*math.Sqrt(1-across*across)) / peak)
	}
	return table, taps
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
