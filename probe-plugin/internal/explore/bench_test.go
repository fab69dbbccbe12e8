package explore

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
)

// searchOnly searches a game, and shrinks nothing. It stops at the first finding.
func searchOnly(b *testing.B, o Options) *search.Search {
	found := make(chan struct{})
	o.Kernel, o.Interrupt = plugintest.Program(b, "ogkernel"), found
	r, err := setUp(b.Context(), &o, "")
	if err != nil {
		b.Fatal(err)
	}
	defer r.close()
	config := o.config()
	stop := sync.OnceFunc(func() { close(found) })
	config.Suspect = func(*job.Fault) { stop() }
	s, err := r.search(b.Context(), config)
	if err != nil {
		b.Fatal(err)
	}
	return s
}

// skyhopLevel has some options search a level.
func skyhopLevel(level int, seed uint64, o Options) Options {
	o.Manifest = plugintest.Example("skyhop")
	o.Start = playfile.File{Seed: &seed, Setup: []string{fmt.Sprint("level:", level)}}
	return o
}

const skyhopGoal = "state:stage==won"

// BenchmarkRate compares the ticks a second of one worker with an unpaced run's, and with those of two workers.
func BenchmarkRate(b *testing.B) {
	const ticks = 100_000
	rateWith := func(workers int) float64 {
		p := searchOnly(b, skyhopLevel(1, 1, Options{Ticks: ticks, Workers: workers})).Progress()
		return float64(p.Ticks) / p.Elapsed.Seconds()
	}
	var plain, one, two float64
	for b.Loop() {
		run := plugintest.Play(b, plugintest.Example("skyhop"), "--no-render", "--setup", "level:1",
			"--ticks", fmt.Sprint(ticks))
		plain += ticks / run.AdvanceMs * 1000
		one += rateWith(1)
		two += rateWith(2)
	}
	b.ReportMetric(one/float64(b.N), "ticks/s")
	b.ReportMetric(one/plain, "x-unpaced")
	b.ReportMetric(two/one, "x-two-workers")
}

func forEachLevel(b *testing.B, run func(b *testing.B, level int)) {
	for level := 1; level <= 3; level++ {
		b.Run(fmt.Sprint("level-", level), func(b *testing.B) { run(b, level) })
	}
}

// BenchmarkGoal searches each level for a minute at most, with another seed in each iteration.
func BenchmarkGoal(b *testing.B) {
	forEachLevel(b, func(b *testing.B, level int) {
		var seed uint64
		var wins float64
		for b.Loop() {
			seed++
			p := searchOnly(b, skyhopLevel(level, seed, Options{Goal: skyhopGoal})).Progress()
			b.Logf("seed %d: %d ticks, %.1f s, won: %t", seed, p.Ticks, p.Elapsed.Seconds(), p.TicksToGoal > 0)
			wins += float64(min(p.TicksToGoal, 1))
		}
		b.ReportMetric(wins, "won")
	})
}

// BenchmarkRandom holds random keys in each level, with no search: two players, for half a million ticks each.
func BenchmarkRandom(b *testing.B) {
	forEachLevel(b, func(b *testing.B, level int) {
		o := skyhopLevel(level, 1, Options{Kernel: plugintest.Program(b, "ogkernel"), Workers: 2})
		r, err := setUp(b.Context(), &o, "")
		if err != nil {
			b.Fatal(err)
		}
		defer r.close()
		random := rand.New(rand.NewPCG(1, 0))
		play := func() <-chan job.Result {
			moves := randomKeys(random, 500_000)
			return r.workers.Submit(job.Job{Trial: true, Moves: moves, Checks: job.Checks{Goal: skyhopGoal}})
		}
		var wins float64
		for b.Loop() {
			for _, played := range []<-chan job.Result{play(), play()} {
				result := <-played
				if len(result.Strides) == 0 {
					b.Fatal(result.Error, result.Fault)
				}
				if result.Strides[0].Won {
					wins++
				}
			}
		}
		b.ReportMetric(wins, "won")
	})
}

func randomKeys(r *rand.Rand, ticks int) (moves route.Route) {
	for ticks > 0 {
		move := route.Move{Ticks: 4 + r.IntN(37)}
		for _, key := range []route.Control{[]route.Control{"ArrowLeft", "ArrowRight"}[r.IntN(2)], "Space"} {
			if r.IntN(3) > 0 {
				move.Held = append(move.Held, key)
			}
		}
		moves = append(moves, move)
		ticks -= move.Ticks
	}
	return moves
}
