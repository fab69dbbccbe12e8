package span

import "testing"

func TestRecordsComeOutInOrderAcrossTheWrapAndTheRestAreCounted(t *testing.T) {
	ring := new(Ring)
	next := int64(0)
	for _, count := range []int{ringRecords - 3, 0, 10, ringRecords + 5} {
		for i := range count {
			ring.Recorder(Engine).Count("n", next+int64(i))
		}
		records, dropped := ring.Drain(make([]Record, 1))
		if len(records)-1 != min(count, ringRecords) || len(records)-1+int(dropped) != count {
			t.Fatalf("of %d, %d came and %d were dropped", count, len(records)-1, dropped)
		}
		for _, r := range records[1:] {
			if r.Value != next || r.Name() != "n" {
				t.Fatalf("got %+v, want %d", r, next)
			}
			next++
		}
	}
}
