package session

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// maxEvents is how many events the log lists. It counts them all.
const maxEvents = 16384

// tally counts the events so far, in all and by name.
type tally struct {
	Seq    uint64
	Counts map[string]int `json:",omitempty"`
}

// eventLog is what has happened in the game. A restore does not rewind it.
type eventLog struct {
	arrived chan struct{} // signalled when it grows
	deaf    atomic.Bool   // while ticks are run again only to be looked at

	mu     sync.Mutex
	total  tally
	recent []protocol.Event
}

// Present implements plugins.Presenter.
func (s *Session) Present(_ context.Context, batch plugins.Batch) error {
	for _, effect := range batch.Effects {
		if effect.Kind == plugins.EffectAssets {
			s.viewer.assetsChanged(effect.Data)
		}
		if name, ok := strings.CutPrefix(effect.Kind, inspect.EventPrefix); ok && effect.State == plugins.Confirmed && !s.events.deaf.Load() {
			s.events.add(protocol.Event{Tick: effect.Tick, Name: name, Detail: detail(effect.Data)})
		}
	}
	return nil
}

func detail(data []byte) json.RawMessage {
	if string(data) == "{}" || !json.Valid(data) {
		return nil
	}
	return data
}

func (l *eventLog) add(event protocol.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.total.Counts == nil {
		l.total.Counts = map[string]int{}
	}
	l.total.Seq++
	l.total.Counts[event.Name]++
	event.Seq = l.total.Seq
	l.recent = append(l.recent[max(0, len(l.recent)+1-maxEvents):], event)
	select {
	case l.arrived <- struct{}{}:
	default:
	}
}

// since returns the events after a sequence number that are still listed.
func (l *eventLog) since(seq uint64) []protocol.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	newer := min(l.total.Seq-min(seq, l.total.Seq), uint64(len(l.recent)))
	return append([]protocol.Event{}, l.recent[len(l.recent)-int(newer):]...)
}

// telling returns the last n of the game's own events or, if there are none, of
// the engine's.
func (l *eventLog) telling(n int) []protocol.Event {
	events := l.since(0)
	if own := slices.DeleteFunc(slices.Clone(events), protocol.Event.BuiltIn); len(own) > 0 {
		events = own
	}
	return events[max(0, len(events)-n):]
}

func (l *eventLog) tally() tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	return tally{l.total.Seq, maps.Clone(l.total.Counts)}
}

// resume continues the counts of an earlier process.
func (l *eventLog) resume(from tally) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total = tally{from.Seq, maps.Clone(from.Counts)}
}
