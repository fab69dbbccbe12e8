package explore

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
)

// arcade has the games of testdata/arcade, with what an author would ask of each, and the faults that can be planted.
var arcade = []struct {
	game, goal string
	invariants []string
	faults     []planted
}{
	{"cellar", "state:won==true", []string{"state:gold>=0"}, []planted{
		{"drink", job.Panic}, {"sell", job.Panic}, {"credit", job.Invariant}, {"gap", job.Escape},
		{"lever", job.Hang}, {"well", job.Stuck},
	}},
	{"ledges", "state:won==true", nil, []planted{
		{"dash", job.NaN}, {"spin", job.Hang}, {"overflow", job.Panic}, {"hole", job.Escape}, {"pit", job.Stuck},
	}},
	{"market", "", []string{"state:tin>=0"}, []planted{
		{"name", job.Panic}, {"slider", job.NaN}, {"rent", job.Invariant},
	}},
	{"turret", "", nil, []planted{{"global", job.Nondeterminism}, {"map", job.Nondeterminism}, {"waves", job.Panic}}},
	{"lamps", "state:solved==true", nil, []planted{{"eleven", job.Panic}}},
	{"plates", "state:open==true", nil, []planted{{"crowd", job.Panic}}},
}

type planted struct {
	name string
	kind job.Kind
}

func searchArcade(b *testing.B, o Options, game, fault string) *search.Search {
	o.Manifest = filepath.Join(plugintest.Root(), "probe-plugin", "testdata", "arcade", "game.toml")
	o.Start.Set = []string{fmt.Sprintf("plugins.game.args=[%q, %q]", game, fault)}
	s := searchOnly(b, o)
	b.ReportMetric(float64(s.Progress().Ticks), "ticks")
	return s
}

// BenchmarkPlanted searches each game for two minutes, or until it finds the one fault that was planted.
// Then it searches the game without any.
func BenchmarkPlanted(b *testing.B) {
	for _, c := range arcade {
		o := Options{Goal: c.goal, Invariants: c.invariants, KeepGoing: true, Time: 2 * time.Minute}
		for _, fault := range c.faults {
			b.Run(c.game+"/"+fault.name, func(b *testing.B) {
				for b.Loop() {
					s := searchArcade(b, o, c.game, fault.name)
					if len(s.Findings) == 0 || s.Findings[0].Kind != fault.kind {
						b.Errorf("found %v, want a %s", s.Findings, fault.kind)
					}
				}
			})
		}
		o.Ticks = 1_000_000
		b.Run(c.game+"/none", func(b *testing.B) {
			for b.Loop() {
				if s := searchArcade(b, o, c.game, "none"); len(s.Findings) > 0 {
					b.Errorf("found %v", s.Findings)
				}
			}
		})
	}
}

// BenchmarkPuzzle solves a puzzle of crates, whose shortest solution has 41 moves.
func BenchmarkPuzzle(b *testing.B) {
	for b.Loop() {
		s := searchArcade(b, Options{Goal: "state:solved==true", Ticks: 20_000_000}, "crates", "none")
		if s.Goal == nil {
			b.Error("not solved")
		}
	}
}
