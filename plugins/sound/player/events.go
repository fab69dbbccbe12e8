package player

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/calls"
)

const maxEvents = 200

// events is the last things that happened.
type events struct {
	kept []calls.Event
	seq  uint64
}

func (e *events) add(time float64, kind, detail string) {
	e.seq++
	if len(e.kept) == maxEvents {
		e.kept = e.kept[1:]
	}
	e.kept = append(e.kept, calls.Event{Seq: e.seq, Time: time, Kind: kind, Detail: detail})
}

func (e *events) since(seq uint64) []calls.Event {
	return slices.DeleteFunc(append([]calls.Event{}, e.kept...), func(v calls.Event) bool { return v.Seq <= seq })
}
