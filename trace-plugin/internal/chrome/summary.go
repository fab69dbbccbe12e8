package chrome

import (
	"cmp"
	"math"
	"slices"
)

// Summary says where a trace's time went. Times are in milliseconds.
type Summary struct {
	Ms      float64         `json:"ms"` // from the first start to the last end
	Threads []ThreadSummary `json:"threads"`
	Marks   map[string]int  `json:"marks"`
	Dropped uint64          `json:"dropped"`
}

// ThreadSummary is one thread that has spans.
type ThreadSummary struct {
	Tid    int64   `json:"tid"`
	Name   string  `json:"name"`
	BusyMs float64 `json:"busyMs"`
	Spans  []Total `json:"spans"` // by self time, the largest first
}

// Total sums up the spans of one name.
type Total struct {
	Name    string  `json:"name"`
	Count   int     `json:"count"`
	SelfMs  float64 `json:"selfMs"` // not in a child
	TotalMs float64 `json:"totalMs"`
	MeanMs  float64 `json:"meanMs"`
	P95Ms   float64 `json:"p95Ms"`
	MaxMs   float64 `json:"maxMs"`
}

// Percentile is the value at floor((n-1) q) of values that are sorted and not empty.
func Percentile[T any](sorted []T, q float64) T { return sorted[int(float64(len(sorted)-1)*q)] }

func ms(microseconds int64) float64 { return float64(microseconds) / 1000 }

// Summary sums the spans by thread and name.
func (t *Trace) Summary() Summary {
	sum := Summary{Threads: []ThreadSummary{}, Marks: t.marks, Dropped: t.dropped}
	whole := interval{math.MaxInt64, math.MinInt64}
	for _, tid := range t.tids() {
		th := t.threads[tid]
		if len(th.slices) == 0 {
			continue
		}
		var busy int64
		for _, s := range th.slices {
			whole = interval{min(whole.start, s.start), max(whole.end, s.end)}
			if s.top {
				busy += s.end - s.start
			}
		}
		sum.Ms = ms(whole.end - whole.start)
		sum.Threads = append(sum.Threads, ThreadSummary{tid, th.name, ms(busy), totals(th.slices)})
	}
	return sum
}

func totals(spans []slice) (all []Total) {
	lengths := map[string][]int64{}
	covered := map[string]int64{}
	for _, s := range spans {
		name := s.name.Value()
		lengths[name] = append(lengths[name], s.end-s.start)
		covered[name] += s.covered
	}
	for name, each := range lengths {
		slices.Sort(each)
		var total int64
		for _, length := range each {
			total += length
		}
		n := len(each)
		all = append(all, Total{
			Name:    name,
			Count:   n,
			SelfMs:  ms(total - covered[name]),
			TotalMs: ms(total),
			MeanMs:  ms(total) / float64(n),
			P95Ms:   ms(Percentile(each, 0.95)),
			MaxMs:   ms(each[n-1]),
		})
	}
	slices.SortFunc(all, func(a, b Total) int {
		return cmp.Or(cmp.Compare(b.SelfMs, a.SelfMs), cmp.Compare(a.Name, b.Name))
	})
	return all
}
