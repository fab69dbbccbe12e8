// Package span is the clock that all of a run's processes share, and the records of where its time went.
//
//	defer k.Spans().Begin("load level").End()
package span

import "github.com/ogkernel/ogkernel/internal/span"

type (
	// Time is nanoseconds on the machine's monotonic clock, the same in every process.
	Time = span.Time
	// Recorder writes spans, counters and marks, with Begin, Span, Count and Mark. It never allocates or blocks.
	Recorder = span.Recorder
	// Open is a span that has begun. End records it.
	Open = span.Open
	// Record is one span, counter value or mark, as an observer gets it.
	Record = span.Record
	// Track is a row of the trace. An observer's batch names each.
	Track = span.Track
	// Kind says what a record is.
	Kind = span.Kind
)

// The kinds of record.
const (
	KindSpan    = span.KindSpan
	KindCounter = span.KindCounter
	KindMark    = span.KindMark
)

// Now returns the present time.
func Now() Time { return span.Now() }
