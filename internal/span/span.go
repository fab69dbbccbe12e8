// Package span records where time went. Every process of a run writes spans,
// counters and marks, stamped by one monotonic clock, into a ring that the kernel
// drains for the observing plugins.
package span

import (
	"time"
	"unicode/utf8"
)

// Time is nanoseconds on the machine's monotonic clock, the same in every process.
type Time int64

// Now returns the present time.
func Now() Time { return origin + Time(time.Since(started)) }

// Add returns t moved by d.
func (t Time) Add(d time.Duration) Time { return t + Time(d) }

// Sub returns the time from u to t.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t - u) }

// Go's monotonic clock is the cheapest to read, but counts from the process's
// start; origin is where that start lies on the system's.
var started, origin = calibrate()

func calibrate() (at time.Time, system Time) {
	closest := time.Duration(1 << 62)
	for range 5 { // the tightest of a few, in case the thread is preempted
		before := time.Now()
		now := systemClock()
		if gap := time.Since(before); gap < closest {
			closest, at, system = gap, before, now-Time(gap/2)
		}
	}
	return at, system
}

// Track is a row of the trace. The spans of one track must nest.
type Track uint16

// The standard tracks.
const (
	Engine Track = 1 + iota
	Render
	Load
	Cook
	GPU
	Audio
	Net
	Probe

	FirstLane       Track = 16  // lane n is FirstLane + n
	FirstCookWorker Track = 48  // likewise
	FirstPlugin     Track = 128 // third parties' slots, in order of name
)

// Kind says what a record is.
type Kind uint8

// The kinds of record.
const (
	KindSpan Kind = iota
	KindCounter
	KindMark
)

// maxName is the most bytes of a name that are kept.
const maxName = 40

// Record is one span, counter value or mark. Its layout is part of the protocol.
type Record struct {
	Start  Time
	Value  int64  // a span's duration in nanoseconds, or a counter's value
	Number uint32 // the tick or frame that it belongs to
	Track  Track
	Kind   Kind
	length uint8
	name   [maxName]byte
}

// Name returns the record's name.
func (r *Record) Name() string { return string(r.name[:min(r.length, maxName)]) }

// SetName sets the name, cut to 40 bytes between two characters.
func (r *Record) SetName(name string) {
	n := copy(r.name[:], name)
	for n > 0 && n < len(name) && !utf8.RuneStart(name[n]) {
		n--
	}
	r.length = uint8(n)
}

// Recorder writes records to one track. It is safe for concurrent use and never
// allocates or blocks. The zero Recorder records nothing, at almost no cost.
type Recorder struct {
	ring   *Ring
	number uint32
	track  Track
}

// Enabled reports whether anyone observes.
func (r Recorder) Enabled() bool { return r.ring != nil }

// On returns a recorder for another track.
func (r Recorder) On(track Track) Recorder {
	r.track = track
	return r
}

// Numbered returns a recorder whose records belong to a tick or frame.
func (r Recorder) Numbered(n uint64) Recorder {
	r.number = uint32(n)
	return r
}

// Open is a span that has begun.
type Open struct {
	recorder Recorder
	name     string
	start    Time
}

// Begin starts a span now.
func (r Recorder) Begin(name string) Open {
	if r.ring == nil {
		return Open{}
	}
	return Open{r, name, Now()}
}

// End ends the span now and records it.
func (o Open) End() {
	if o.recorder.ring != nil {
		o.recorder.Span(o.name, o.start, Now())
	}
}

// Span records a span whose ends the caller measured.
func (r Recorder) Span(name string, start, end Time) { r.put(KindSpan, name, start, int64(end-start)) }

// Count records a counter's value now.
func (r Recorder) Count(name string, value int64) {
	if r.ring != nil {
		r.put(KindCounter, name, Now(), value)
	}
}

// Mark records that something happened now.
func (r Recorder) Mark(name string) {
	if r.ring != nil {
		r.put(KindMark, name, Now(), 0)
	}
}

func (r Recorder) put(kind Kind, name string, start Time, value int64) {
	if r.ring == nil {
		return
	}
	if slot, at := r.ring.claim(); slot != nil {
		slot.Start, slot.Value, slot.Number, slot.Track, slot.Kind = start, value, r.number, r.track, kind
		slot.SetName(name)
		r.ring.finish(at)
	}
}
