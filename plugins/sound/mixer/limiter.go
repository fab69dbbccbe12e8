package mixer

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	limiterHold    = Rate / 40          // frames: longer than half a cycle of the lowest note
	limiterRelease = 1.0 / (Rate * 0.1) // share of the way back, per frame
)

// limiter keeps the output within full scale, and leaves alone a signal that
// is. It does not look ahead, because that would delay every sound.
type limiter struct {
	gain float64
	hold int // frames before the gain may rise
}

func (l *limiter) apply(block []float32) {
	for i, s := range pairs(block) {
		peak := float64(max(geom.Abs(s.left), geom.Abs(s.right)))
		if l.gain == 1 && peak <= 1 {
			continue
		}
		if l.hold > 0 {
			l.hold--
		} else {
			l.gain = min(l.gain+(1.001-l.gain)*limiterRelease, 1) // aims past 1, so as to get there
		}
		if level := peak * l.gain; level > 1 {
			l.gain, l.hold = 1/peak, limiterHold
		} else if level > 0.99 {
			l.hold = limiterHold
		}
		block[2*i], block[2*i+1] = float32(float64(s.left)*l.gain), float32(float64(s.right)*l.gain)
	}
}

// MeterFrames is the window of the level meters.
const MeterFrames = 1024

// meter remembers the last frames of a bus.
type meter struct {
	samples [2 * MeterFrames]float32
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
