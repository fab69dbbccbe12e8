package physics

import (
	"flag"
	"fmt"
	"testing"
	"time"
)

var (
	share = flag.Float64("share", 1, "the share of each scene's steps to take")
	alone = flag.Bool("alone", false, "leave the peers out")
)

func eachScene(b *testing.B, run func(b *testing.B, s *scene)) {
	for _, s := range []*scene{
		pyramids(1, 100), jointGrid(), tumbler(), cubePyramids(1, 15), convexVsMesh(), ragdolls(),
	} {
		s.steps = int(float64(s.steps) * *share)
		b.Run(s.name, func(b *testing.B) { run(b, s) })
	}
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkPeers prints the CPU time of a step on one core, each peer's as a multiple of ours, and how well each did.
func BenchmarkPeers(b *testing.B) {
	eachScene(b, func(b *testing.B, s *scene) {
		ours := start(b, s, 1).time(s.steps)
		row := func(name string, r result) {
			fmt.Printf("%-14s %-23s %7.2f ms %6.2fx   %s\n", s.name, name, ms(r.cpu),
				ms(r.cpu)/ms(ours.cpu), s.quality(r.end))
		}
		row("ogkernel", ours)
		for _, p := range peers {
			if p.inSpace != s.inSpace || *alone {
				continue
			}
			r, err := p.run(s)
			if err != nil {
				b.Fatal(err)
			}
			row(p.name, r)
		}
		b.ReportMetric(0, "ns/op")
	})
}

// BenchmarkLanes reports how many times faster two lanes are than one, by the clock.
func BenchmarkLanes(b *testing.B) {
	eachScene(b, func(b *testing.B, s *scene) {
		const turns = 10 // they alternate, so that both meet the same machine
		one, two := start(b, s, 1), start(b, s, 2)
		var spent [2]time.Duration
		for range turns {
			spent[0] += one.time(s.steps / turns).wall
			spent[1] += two.time(s.steps / turns).wall
		}
		if one.Hash() != two.Hash() {
			b.Error("the hashes differ")
		}
		b.ReportMetric(ms(spent[0])/ms(spent[1]), "x/2lanes")
		b.ReportMetric(0, "ns/op")
	})
}

// BenchmarkScale reports what ten times the bodies cost, what sleeping ones cost beside waking ones, and the
// allocations of a steady step.
func BenchmarkScale(b *testing.B) {
	for name, build := range map[string]func(count int) *scene{
		"2D": func(count int) *scene { return pyramids(10*count, 20) },
		"3D": func(count int) *scene { return cubePyramids(3*count, 8) },
	} {
		b.Run(name, func(b *testing.B) {
			const settling, steps = 120, 40
			dozing := build(10)
			dozing.sleeps = true
			few, many, asleep := start(b, build(1), 1), start(b, build(10), 1), start(b, dozing, 1)
			for _, p := range []*play{few, many, asleep} {
				p.Step(settling)
			}
			awake := ms(many.time(steps).cpu)
			b.ReportMetric(awake/ms(few.time(10*steps).cpu), "x/10x")
			b.ReportMetric(ms(asleep.time(10*steps).cpu)/awake, "asleep/awake")
			b.ReportMetric(testing.AllocsPerRun(steps, func() { few.Step(1) }), "allocs/step")
			b.ReportMetric(0, "ns/op")
		})
	}
}
