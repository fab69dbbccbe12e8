package navgrid_test

import (
	"image"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// The benchmarks of Moving AI.
var suites = []struct {
	name, file string
	count      int
}{
	{"maze512-32-9", "maze512-32-9.map.scen", 8010},
	{"random-32-32-10", "random-32-32-10-random-1.scen", 461},
}

type scenario struct {
	from, to image.Point
	length   float64
}

func corpusLines(tb testing.TB, name string) []string {
	data, err := os.ReadFile(plugintest.Corpus(tb, "more-assets", "grid", name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

func readScenarios(tb testing.TB, name string) (scenarios []scenario) {
	for _, line := range corpusLines(tb, name)[1:] {
		var numbers [5]float64
		for i, field := range strings.Fields(line)[4:] {
			numbers[i], _ = strconv.ParseFloat(field, 64)
		}
		from, to := image.Pt(int(numbers[0]), int(numbers[1])), image.Pt(int(numbers[2]), int(numbers[3]))
		scenarios = append(scenarios, scenario{from, to, numbers[4]})
	}
	return scenarios
}

func TestEveryScenarioGetsItsPublishedLength(t *testing.T) {
	for _, suite := range suites {
		scenarios := readScenarios(t, suite.file)
		if len(scenarios) != suite.count {
			t.Fatalf("%s has %d scenarios", suite.name, len(scenarios))
		}
		drawn(corpusLines(t, suite.name+".map")[4:]...).open(t, func(m navgrid.Map) {
			var steps []image.Point
			for _, s := range scenarios {
				var length float64
				steps, length, _ = m.Steps(steps[:0], s.from, s.to, 1)
				if math.Abs(length-s.length) > 0.001 {
					t.Errorf("%s: %v has the length %v", suite.name, s, length)
				}
			}
		})
	}
}

// BenchmarkAgainstTextbook times both on the same scenarios, at most 100 that are spread evenly over a suite.
func BenchmarkAgainstTextbook(b *testing.B) {
	for _, suite := range suites {
		scenarios, p := readScenarios(b, suite.file), drawn(corpusLines(b, suite.name+".map")[4:]...)
		stride := len(scenarios)/100 + 1
		p.open(b, func(m navgrid.Map) {
			steps, _, _ := m.Steps(nil, scenarios[0].from, scenarios[0].to, 1)
			perQuery := func(query func(scenario)) float64 {
				start, count := time.Now(), 0
				for time.Since(start) < time.Second/2 {
					for i := 0; i < len(scenarios); i += stride {
						query(scenarios[i])
						count++
					}
				}
				return float64(time.Since(start).Microseconds()) / float64(count)
			}
			ours := perQuery(func(s scenario) { steps, _, _ = m.Steps(steps[:0], s.from, s.to, 1) })
			theirs := perQuery(func(s scenario) { p.textbook(s.from, s.to) })
			b.ReportMetric(ours, suite.name+"-µs")
			b.ReportMetric(theirs/ours, suite.name+"-x")
		})
	}
}
