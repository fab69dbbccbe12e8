package explore

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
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

func searchSkyhop(b *testing.B, level int, seed uint64, o Options) search.Progress {
	o.Manifest = plugintest.Example("skyhop")
	o.Start = playfile.File{Seed: &seed, Setup: []string{fmt.Sprint("level:", level)}}
	return searchOnly(b, o).Progress()
}

// playAtRandom holds random keys in an ordinary unpaced run. It returns its ticks a second, and whether it won.
func playAtRandom(b *testing.B, level int, seed uint64, ticks int) (rate float64, won bool) {
	var script strings.Builder
	r := rand.New(rand.NewPCG(seed, 0))
	for tick := 0; tick < ticks; {
		hold := 4 + r.IntN(37)
		for _, key := range []string{[]string{"ArrowLeft", "ArrowRight"}[r.IntN(2)], "Space"} {
			if r.IntN(3) > 0 {
				fmt.Fprintf(&script, "%f:key_press:%s:%d;", float64(tick)/60, key, hold)
			}
		}
		tick += hold
	}
	fmt.Fprintf(&script, "%d:expect:event:Finished", ticks/60+1)
	path := filepath.Join(b.TempDir(), "random.script")
	if err := os.WriteFile(path, []byte(script.String()), 0o666); err != nil {
		b.Fatal(err)
	}
	run := plugintest.Run(b, "--config", plugintest.Example("skyhop"), "--headless", "--no-render", "--json",
		"--setup", fmt.Sprint("level:", level), "--commands", "@"+path)
	return float64(run.Tick) / run.AdvanceMs * 1000, run.Status == 0
}

func rateOf(p search.Progress) float64 { return float64(p.Ticks) / p.Elapsed.Seconds() }

// BenchmarkRate compares the ticks a second of one worker with an unpaced run's, and with those of two workers.
func BenchmarkRate(b *testing.B) {
	const ticks = 150_000
	var plain, one, two float64
	for b.Loop() {
		rate, _ := playAtRandom(b, 1, 1, ticks)
		plain += rate
		one += rateOf(searchSkyhop(b, 1, 1, Options{Ticks: ticks, Workers: 1}))
		two += rateOf(searchSkyhop(b, 1, 1, Options{Ticks: ticks, Workers: 2}))
	}
	b.ReportMetric(one/float64(b.N), "ticks/s")
	b.ReportMetric(one/plain, "x-unpaced")
	b.ReportMetric(two/one, "x-two-workers")
}

// BenchmarkGoal searches each level for a minute at most, with another seed in each iteration. For the first three,
// random input then gets as many ticks as the search took.
func BenchmarkGoal(b *testing.B) {
	for level := 1; level <= 3; level++ {
		b.Run(fmt.Sprint("level-", level), func(b *testing.B) {
			var seed uint64
			var wins, randomWins, ticks, seconds float64
			for b.Loop() {
				seed++
				p := searchSkyhop(b, level, seed, Options{Goal: "state:stage==won"})
				b.Logf("seed %d: %d ticks, %.1f s, won: %t", seed, p.Ticks, p.Elapsed.Seconds(), p.TicksToGoal > 0)
				ticks += float64(p.Ticks)
				seconds += p.Elapsed.Seconds()
				wins += float64(min(p.TicksToGoal, 1))
				if seed > 3 {
					continue
				}
				if _, won := playAtRandom(b, level, seed, p.Ticks); won {
					randomWins++
				}
			}
			b.ReportMetric(wins, "won")
			b.ReportMetric(randomWins, "won-at-random")
			b.ReportMetric(ticks/float64(seed), "ticks")
			b.ReportMetric(seconds/float64(seed), "s")
		})
	}
}
