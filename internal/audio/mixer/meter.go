package mixer

import (
	"math"
)

// meterFrames is the window of the level meters.
const meterFrames = 1024

// meter remembers the last frames of a bus.
type meter struct {
	samples [2 * meterFrames]float32
	next    int
	silent  int // samples of silence since the last sound, which are not in the ring yet
}

func (m *meter) add(block []float32, sounded bool) {
	if !sounded {
		m.silent = min(m.silent+len(block), len(m.samples))
		return
	}
	m.settle()
	copy(m.samples[:], block[copy(m.samples[m.next:], block):])
	m.next = (m.next + len(block)) % len(m.samples)
}

func (m *meter) settle() {
	for ; m.silent > 0; m.silent-- {
		m.samples[m.next] = 0
		m.next = (m.next + 1) % len(m.samples)
	}
}

func (m *meter) level() float64 {
	m.settle()
	_, rms := Measure(m.samples[:])
	return rms
}

// Measure returns the largest magnitude and the root mean square of samples.
func Measure(samples []float32) (peak, rms float64) {
	var sum float64
	for _, s := range samples {
		peak = max(peak, math.Abs(float64(s)))
		sum += float64(s) * float64(s)
	}
	return peak, math.Sqrt(sum / float64(max(len(samples), 1)))
}
