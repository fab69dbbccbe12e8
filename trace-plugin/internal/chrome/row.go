package chrome

import (
	"math"
	"slices"
)

// rowMemory is the fewest spans that a row remembers.
const rowMemory = 1 << 15

// row is a thread of the trace being written. It takes only spans that nest with
// those it has: goroutines and processes share tracks, and a viewer draws spans
// that partly overlap wrongly, or not at all.
type row struct {
	tid     int64
	recent  []interval // by end
	horizon int64      // the last end that has been forgotten
}

func newRow(tid int64) *row { return &row{tid: tid, horizon: math.MinInt64} }

// take adds a span, unless it might cross another. Spans come at about their end,
// so the search meets little but the new one's descendants.
func (r *row) take(s interval) bool {
	if s.start < r.horizon {
		return false
	}
	at := len(r.recent)
	for i, other := range slices.Backward(r.recent) {
		if other.end <= s.start {
			break
		}
		if crosses(other, s) || crosses(s, other) {
			return false
		}
		if other.end > s.end {
			at = i
		}
	}
	r.recent = slices.Insert(r.recent, at, s)
	if len(r.recent) == 2*rowMemory {
		r.horizon = r.recent[rowMemory-1].end
		r.recent = slices.Delete(r.recent, 0, rowMemory)
	}
	return true
}

// crosses reports whether b starts inside a and ends after it.
func crosses(a, b interval) bool { return a.start < b.start && b.start < a.end && a.end < b.end }
