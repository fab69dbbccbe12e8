package observe

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// maxEvents is how many events the log lists. It counts them all.
const maxEvents = 16384

// Tally counts the events so far, in all and by name.
type Tally struct {
	Tick   uint64 // that the stream has reached
	Seq    uint64
	Counts map[string]int `json:",omitempty"`
	Gaps   int            `json:",omitempty"` // stretches of ticks whose events were lost
}

// EventLog is what has happened in the game. A restore does not rewind it. It is safe for concurrent use.
type EventLog struct {
	// Grew is signalled when there is a new event.
	Grew chan struct{}
	// Ignoring is set while ticks are run again only to be looked at.
	Ignoring atomic.Bool

	mu     sync.Mutex
	total  Tally
	recent []protocol.Event
}

func newEventLog() *EventLog {
	return &EventLog{Grew: make(chan struct{}, 1), total: Tally{Counts: map[string]int{}}}
}

func (l *EventLog) present(batch plugins.Batch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total.Tick = batch.Tick
	if l.Ignoring.Load() {
		return
	}
	for _, effect := range batch.Effects {
		if event, ok := confirmedEvent(effect); ok {
			l.add(event)
		}
	}
}

// confirmedEvent returns the game's event that an effect carries, unless it carries none or may yet be taken back.
func confirmedEvent(effect plugins.Effect) (protocol.Event, bool) {
	name, isEvent := strings.CutPrefix(effect.Kind, inspect.EventPrefix)
	if !isEvent || effect.State != plugins.Confirmed {
		return protocol.Event{}, false
	}
	event := protocol.Event{Tick: effect.Tick, Name: name}
	if string(effect.Data) != "{}" && json.Valid(effect.Data) {
		event.Detail = slices.Clone(effect.Data)
	}
	return event, true
}

func (l *EventLog) add(event protocol.Event) {
	l.total.Seq++
	l.total.Counts[event.Name]++
	event.Seq = l.total.Seq
	l.recent = append(l.recent[max(0, len(l.recent)+1-maxEvents):], event)
	select {
	case l.Grew <- struct{}{}:
	default:
	}
}

// Since returns the events after a sequence number that are still listed.
func (l *EventLog) Since(seq uint64) []protocol.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	newer := min(l.total.Seq-min(seq, l.total.Seq), uint64(len(l.recent)))
	return append([]protocol.Event{}, l.recent[len(l.recent)-int(newer):]...)
}

// Latest returns the last n of the game's own events or, if there are none, of the engine's.
func (l *EventLog) Latest(n int) []protocol.Event {
	events := l.Since(0)
	if own := slices.DeleteFunc(slices.Clone(events), answers.IsBuiltIn); len(own) > 0 {
		events = own
	}
	return events[max(0, len(events)-n):]
}

// Tally returns the counts so far.
func (l *EventLog) Tally() Tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	tally := l.total
	tally.Counts = maps.Clone(tally.Counts)
	return tally
}

// Resume continues the counts of an earlier process.
func (l *EventLog) Resume(from Tally) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total.Tick, l.total.Seq, l.total.Gaps = from.Tick, from.Seq, from.Gaps
	maps.Copy(l.total.Counts, from.Counts)
}

// NoteGap says that some events were never counted, so that no count across this moment is believed.
func (l *EventLog) NoteGap() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total.Gaps++
}
