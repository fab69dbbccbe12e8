package world_test

import (
	"bytes"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/world"
)

// BenchmarkScale reports what ten times the entities cost: in a query's time, beside what
// plain slices lose to the cache, and in the pages of the region that hold anything.
func BenchmarkScale(b *testing.B) {
	var ours, plain [2]func()
	var pages [2]float64
	for i, n := range []int{crowd, 10 * crowd} {
		w := world.New()
		memory := make([]byte, 256<<20)
		movers := world.NewQuery2[Position, Velocity](w)
		if err := w.Format(memory); err != nil {
			b.Fatal(err)
		}
		for range n {
			w.Spawn(Position{Vec{1, 2}}, Velocity{Vec{1, 2}})
		}
		for page := range slices.Chunk(memory, 4096) {
			if bytes.Count(page, []byte{0}) < len(page) {
				pages[i]++
			}
		}
		positions := make([]Position, n)
		velocities := slices.Repeat([]Velocity{{Vec{1, 2}}}, n)
		plain[i] = func() { advance(positions, velocities) }
		ours[i] = func() {
			for c := range movers.Chunks() {
				advance(c.A, c.B)
			}
		}
	}
	best := [4]time.Duration{time.Hour, time.Hour, time.Hour, time.Hour}
	for b.Loop() {
		for i, work := range [...]func(){ours[0], ours[1], plain[0], plain[1]} {
			work() // each is timed with the cache as it leaves it
			start := time.Now()
			work()
			best[i] = min(best[i], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(best[1])/float64(best[0]), "x-time")
	b.ReportMetric(float64(best[3])/float64(best[2]), "x-time-slices")
	b.ReportMetric(pages[1]/pages[0], "x-memory")
}

// BenchmarkScaleOfLookups reports the time for each of 50,000 entities over that for each of 5,000: 1 is linear.
// Each is named, made the child of the last, found by name and asked for its children; then the root is despawned.
func BenchmarkScaleOfLookups(b *testing.B) {
	sizes := [2]int{5_000, 50_000}
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, n := range sizes {
			w := world.New()
			format(b, w, 32<<20)
			start := time.Now()
			w.Enter(new(world.Scope))
			root := w.Spawn()
			last := root
			children := []world.Entity{}
			for name := range n {
				w.SetParent(w.Spawn(w.Named(strconv.Itoa(name))), last)
				children = w.Children(children[:0], last)
				last = w.Find(strconv.Itoa(name))
			}
			w.Despawn(root)
			w.Leave()
			best[i] = min(best[i], time.Since(start)/time.Duration(n))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(best[1]), "ns/entity")
	b.ReportMetric(float64(best[1])/float64(best[0]), "x-each")
}
