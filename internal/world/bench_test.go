package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/world"
)

const crowd = 100_000

type bench struct {
	world.Driver
	movers   *world.Query2[Position, Velocity]
	entities []world.Entity
}

func newBench(b *testing.B) bench {
	w := world.New()
	movers := world.NewQuery2[Position, Velocity](w)
	world.Register[Gone](w)
	format(b, w, 64<<20)
	return bench{w, movers, w.SpawnMany(world.Shared, crowd, Position{}, Velocity{})}
}

// against times ours and a baseline in turns, and reports the best time for each entity and the ratio of the bests.
func (w bench) against(b *testing.B, name string, ours, baseline func()) {
	scope := new(world.Scope)
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, work := range [...]func(){ours, baseline} {
			start := time.Now()
			w.Enter(scope) // as in a system
			work()
			w.Leave()
			best[i] = min(best[i], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(best[0])/crowd, "ns/entity")
	b.ReportMetric(float64(best[0])/float64(best[1]), "x-"+name)
}

//go:noinline
func advance(positions []Position, velocities []Velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		positions[i].At.X += velocities[i].By.X
		positions[i].At.Y += velocities[i].By.Y
	}
}

func plainSlices() func() {
	positions := make([]Position, crowd)
	velocities := slices.Repeat([]Velocity{{Vec{1, 2}}}, crowd)
	return func() { advance(positions, velocities) }
}

func BenchmarkQueryByColumn(b *testing.B) {
	w := newBench(b)
	w.against(b, "slices", func() {
		for c := range w.movers.Chunks() {
			advance(c.A, c.B)
		}
	}, plainSlices())
}

func BenchmarkQueryByRow(b *testing.B) {
	w := newBench(b)
	w.against(b, "slices", func() {
		for p, v := range w.movers.All() {
			p.At.X += v.By.X
			p.At.Y += v.By.Y
		}
	}, plainSlices())
}

func BenchmarkRandomGet(b *testing.B) {
	w := newBench(b)
	rand.New(rand.NewPCG(1, 2)).Shuffle(crowd, func(i, j int) {
		w.entities[i], w.entities[j] = w.entities[j], w.entities[i]
	})
	positions := world.Register[Position](w.World)
	byEntity := map[world.Entity]*Position{}
	for _, e := range w.entities {
		byEntity[e] = new(Position)
	}
	w.against(b, "map", func() {
		for _, e := range w.entities {
			positions.Get(e).At.X++
		}
	}, func() {
		for _, e := range w.entities {
			byEntity[e].At.X++
		}
	})
}

func BenchmarkDespawnAndSpawn(b *testing.B) {
	w := newBench(b)
	w.against(b, "bulk", func() {
		for _, e := range w.entities {
			w.Despawn(e)
		}
		for i := range w.entities {
			w.entities[i] = w.Spawn(Position{}, Velocity{Vec{1, 1}})
		}
	}, func() {
		w.movers.DespawnAll()
		copy(w.entities, w.SpawnMany(world.Shared, crowd, Position{}, Velocity{}))
	})
}

// BenchmarkDespawnInALoop has a loop that writes every row despawn one in a hundred, as a game's would.
func BenchmarkDespawnInALoop(b *testing.B) {
	w := newBench(b)
	w.against(b, "slices", func() {
		n := 0
		for e, row := range w.movers.Rows() {
			row.A.At.X += row.B.By.X
			n++
			if n%100 == 0 {
				w.Despawn(e)
				w.Spawn(Position{}, Velocity{})
			}
		}
	}, plainSlices())
}

func BenchmarkAddAndRemove(b *testing.B) {
	w := newBench(b)
	extras := world.Register[Gone](w.World)
	w.against(b, "bulk", func() {
		for _, e := range w.entities {
			extras.Add(e, Gone{1})
		}
		for _, e := range w.entities {
			extras.Remove(e)
		}
	}, func() {
		w.movers.AddAll(Gone{1})
		w.movers.RemoveAll(Gone{})
	})
}

// The live bytes of a world are its components, handles and slots: all that a snapshot holds.

func BenchmarkSnapshot(b *testing.B) {
	w := newBench(b)
	snapshot := w.Snapshot(nil)
	live := w.Snapshot(nil)
	copied := w.Snapshot(nil)
	w.against(b, "copy", func() { snapshot = w.Snapshot(snapshot[:0]) }, func() { copy(copied, live) })
}

func BenchmarkRestore(b *testing.B) {
	w := newBench(b)
	snapshot := w.SnapshotShared(nil)
	live := w.Snapshot(nil)
	copied := w.Snapshot(nil)
	w.against(b, "copy", func() { must(b, w.Restore(snapshot)) }, func() { copy(copied, live) })
}

// BenchmarkHash leaves the slots out of its baseline, as the hash does.
func BenchmarkHash(b *testing.B) {
	w := newBench(b)
	live := w.Snapshot(nil)[:crowd*(8+8+8)]
	w.against(b, "xxh3", func() { w.Hash() }, func() { xxh3.Hash(live) })
}
