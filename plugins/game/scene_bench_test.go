package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// largeScene has entities with parents, references and prefabs.
func largeScene(entities int) string {
	var text strings.Builder
	for i := 0; i < entities; i += 5 {
		fmt.Fprintf(&text, "[entities.a%d]\nog.Transform.position = [%[1]d, 1]\nHero = { jump = 3, pet = 'b%[1]d' }\n",
			i)
		fmt.Fprintf(&text, "[entities.b%d]\nparent = 'a%[1]d'\n[entities.b%[1]d.'og.Shape']\ncolor = '#ffcc00'\n", i)
		fmt.Fprintf(&text, "[entities.c%d.Hero]\njump = 4\n[entities.d%[1]d]\nprefab = 'rider.toml'\n", i)
	}
	return text.String()
}

// BenchmarkLargeScene gives the time for each entity, which is the same at every size if the work is linear.
func BenchmarkLargeScene(b *testing.B) {
	for _, entities := range []int{5_000, 50_000} {
		text := largeScene(entities)
		assets := files("main.toml", "", "large.toml", text, "rider.toml", riderPrefab)
		measure := func(name string, work func(b *testing.B, run *gametest.Run)) {
			b.Run(fmt.Sprint(name, "/", entities), func(b *testing.B) {
				assets["large.toml"].Data = []byte(text)
				options := inScene(assets)
				options.Memory, options.Settings.Scene, options.Settings.Out = 256<<20, "large.toml", b.TempDir()
				run := gametest.New(b, jumper, options)
				saveAs(run, "slot")
				for b.Loop() {
					work(b, run)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*entities), "ns/entity")
			})
		}
		measure("read", func(b *testing.B, run *gametest.Run) {
			assets["large.toml"].Data = append(assets["large.toml"].Data, '\n')
			must(b, run.Edit(contract.EditAssets, []string{"large.toml"}, nil))
		})
		measure("enter", func(_ *testing.B, run *gametest.Run) {
			run.Do(func(t *game.Tick) { t.LoadScene("large.toml") })
		})
		measure("save", func(_ *testing.B, run *gametest.Run) { saveAs(run, "slot") })
		measure("load", func(_ *testing.B, run *gametest.Run) { load(run, "slot") })
	}
}
