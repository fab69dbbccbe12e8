package loop

import (
	"iter"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
)

// maxDevices is how many events may wait for their tick.
const maxDevices = 4096

// devices is the events of real devices that wait for their tick, in the order that they came.
type devices struct{ queue []deviceEvent }

type deviceEvent struct {
	at   span.Time
	data []byte
}

// Offer queues a device's event for the tick that follows it. The loop keeps the data.
func (l *Loop) Offer(at span.Time, data []byte) {
	kept := l.devices.queue[max(len(l.devices.queue)+1-maxDevices, 0):]
	l.devices.queue = append(kept, deviceEvent{at, data})
}

// applyDevices gives the game the events that came by a time. It reports false if the game failed.
func (l *Loop) applyDevices(until, now span.Time) bool {
	for event := range l.devices.takeUntil(until, now) {
		outcome := l.Edit(contract.EditInput, event)
		if outcome.Failed {
			return false
		}
		if outcome.Err != nil {
			l.config.Log.Debugf("a device's event was refused: %v", outcome.Err)
		}
	}
	return true
}

// takeUntil removes and yields the events that came by a time. One whose stamp is later than now waits no longer.
func (d *devices) takeUntil(until, now span.Time) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(d.queue) > 0 && (d.queue[0].at <= until || d.queue[0].at > now) {
			event := d.queue[0]
			d.queue = d.queue[1:]
			if !yield(event.data) {
				return
			}
		}
	}
}
