package player

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/sound/mixer"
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
	if h.total += len(samples); !sounded {
		h.silent += len(samples)
	}
}

// last returns the last frames, or as many as there are.
func (h *history) last(frames int) []float32 {
	at := h.total % len(h.ring)
	return slices.Concat(h.ring[at:], h.ring[:at])[len(h.ring)-min(2*frames, h.total):]
}

const maxEvents = 200

type event struct {
	Seq    uint64  `json:"seq"`
	Time   float64 `json:"time"` // milliseconds of world time
	Kind   string  `json:"kind"`
	Detail string  `json:"detail,omitempty"`
}

// events is the last things that happened.
type events struct {
	kept []event
	seq  uint64
}

func (e *events) add(time float64, kind, detail string) {
	e.seq++
	e.kept = append(e.kept[max(len(e.kept)-maxEvents+1, 0):], event{e.seq, time, kind, detail})
}

func (e *events) since(seq uint64) []event {
	return slices.DeleteFunc(append([]event{}, e.kept...), func(v event) bool { return v.Seq <= seq })
}
