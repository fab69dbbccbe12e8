package player

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
)

// historySeconds is how far back listen can hear.
const historySeconds = 2

// history is the last output.
type history struct {
	ring   [2 * historySeconds * mixer.Rate]float32
	total  int // samples so far
	silent int // of those, at the end
}

func (h *history) add(samples []float32, sounded bool) {
	if sounded {
		h.silent = 0
	}
	if h.silent < len(h.ring) { // else the ring is all zeros already
		copy(h.ring[:], samples[copy(h.ring[h.total%len(h.ring):], samples):])
	}
	h.total += len(samples)
	if !sounded {
		h.silent += len(samples)
	}
}

// last returns the last frames, or as many as there are.
func (h *history) last(frames int) []float32 {
	at := h.total % len(h.ring)
	return slices.Concat(h.ring[at:], h.ring[:at])[len(h.ring)-min(2*frames, h.total):]
}
