package observe

import (
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// maxTimelineEvents is how many events a timeline holds; the earliest go first.
const maxTimelineEvents = 1 << 16

// Timeline is the events of the ticks that lead to the present one, and of those that follow it in the journal. Unlike
// the log it has each just once, however often its tick runs. It is safe for concurrent use.
type Timeline struct {
	// Ignoring is set while ticks run whose events are not sent, or that will be taken back.
	Ignoring atomic.Bool

	mu      sync.Mutex
	events  []timedEvent // by moment
	reached uint64       // the tick of the effect stream
	known   uint64       // every tick before this has had its events sent
}

// A timedEvent has a moment: twice its tick if an edit sent it, and one more if the step after that tick's edits did.
type timedEvent struct {
	protocol.Event
	moment uint64
}

func afterEdits(tick uint64) uint64 { return 2*tick + 1 }

// index returns where the events from a moment on start.
func (t *Timeline) index(moment uint64) int {
	return sort.Search(len(t.events), func(i int) bool { return t.events[i].moment >= moment })
}

// present takes a batch. The ticks that it covers have sent all their events, which replace any that they had.
func (t *Timeline) present(batch plugins.Batch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	from := t.reached
	t.reached = batch.Tick
	if batch.Jumped || t.Ignoring.Load() {
		return
	}
	if from < batch.Tick {
		t.events = slices.Delete(t.events, t.index(afterEdits(from)), t.index(afterEdits(batch.Tick)))
	}
	if from <= t.known {
		t.known = max(t.known, batch.Tick)
	}
	for _, effect := range batch.Effects {
		event, ok := confirmedEvent(effect)
		if !ok {
			continue
		}
		moment := 2 * event.Tick
		if event.Tick < batch.Tick {
			moment = afterEdits(event.Tick)
		}
		t.events = slices.Insert(t.events, t.index(moment+1), timedEvent{event, moment})
	}
	t.events = t.events[max(0, len(t.events)-maxTimelineEvents):]
}

// Forget empties the timeline, when the world has come from another.
func (t *Timeline) Forget() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.events, t.known = nil, 0
}

// Known returns the first tick from first to last whose events have not been sent, or else last. It drops those that
// lie beyond, in a future that an edit has ended.
func (t *Timeline) Known(first, last uint64) uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.events = t.events[:t.index(afterEdits(last))]
	t.known = min(max(t.known, first), last)
	return t.known
}

// Between returns the events from one tick to another, the edits at the second included.
func (t *Timeline) Between(first, last uint64) []protocol.Event {
	t.mu.Lock()
	defer t.mu.Unlock()
	var events []protocol.Event
	for _, event := range t.events[t.index(2*first):t.index(afterEdits(max(first, last)))] {
		events = append(events, event.Event)
	}
	return events
}
