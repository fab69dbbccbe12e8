package player

import (
	"slices"
)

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
