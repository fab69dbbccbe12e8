package mixer

import (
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
		peak := float64(max(geom.Abs(s.Left), geom.Abs(s.Right)))
		if l.gain == 1 && peak <= 1 {
			continue
		}
		if l.hold > 0 {
			l.hold--
		} else {
			l.gain = min(l.gain+(1.001-l.gain)*limiterRelease, 1) // aims past 1, so as to get there
		}
		if level := peak * l.gain; level > 1 {
			l.gain = 1 / peak
			l.hold = limiterHold
		} else if level > 0.99 {
			l.hold = limiterHold
		}
		block[2*i] = float32(float64(s.Left) * l.gain)
		block[2*i+1] = float32(float64(s.Right) * l.gain)
	}
}
