package physics_test

import (
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
)

// pile is boxes and balls heaped 40 deep in a bin, with a force that keeps every one awake.
func pile(b *testing.B, n int) *rig {
	columns := n / 40
	var bodies []game.Entity
	r := start(b, func(t *game.Tick) {
		width := float32(columns)
		t.Spawn(game.At(width/2, -0.5), physics.Box(width+4, 1))
		t.Spawn(game.At(-1.2, 50), physics.Box(1, 100))
		t.Spawn(game.At(width+0.2, 50), physics.Box(1, 100))
		for i := range n {
			shape := physics.Box(0.9, 0.9)
			if t.Rand().Chance(0.5) {
				shape = physics.Circle(0.45)
			}
			at := game.At(float32(i%columns)+t.Rand().Range(-0.05, 0.05), 0.5+float32(i/columns))
			bodies = append(bodies, t.Spawn(at, shape, physics.Body{}))
		}
	})
	r.awake = true
	r.Step(150)
	r.Do(func(t *game.Tick) {
		for _, e := range bodies {
			if at := game.Read[game.Transform](t, e).XY(); game.Read[physics.Body](t, e).Asleep || at.Y < 0.3 || at.Y > 40 {
				b.Errorf("a body is asleep, or out of the pile, at %v", at)
			}
		}
	})
	return r
}

// BenchmarkPile reports a whole tick of 2,000 awake bodies as a share of 1/60 s,
// and how many times longer ten times the bodies take.
func BenchmarkPile(b *testing.B) {
	piles := []*rig{pile(b, 2000), pile(b, 20_000)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, r := range piles {
			start := time.Now()
			r.Step(5)
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(spent[0].Seconds()/float64(5*b.N)*60, "ticks/2000")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "x/10x")
}
