package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Opened is sent by a scene's hook.
type Opened struct{}

func TestWhatAMenuMakesIsShared(t *testing.T) {
	var made []game.Entity
	var sides []bool
	gametest.New(t, func(g *game.Game) {
		g.OnScene(func(t *game.Tick, _ string) {
			made = append(made, t.Instantiate("coin.toml"))
			sides = append(sides, t.Side() == game.Shared)
		})
		g.Late("menu", func(t *game.Tick) {
			made = append(made, t.Instantiate("coin.toml"))
			t.LoadScene("main.toml")
		})
		g.Late("after", func(t *game.Tick) { sides = append(sides, t.Side() == game.Shared) })
	}, inScene(files("main.toml", "", "coin.toml", "[entities.coin]"))).Step(1)
	equal(t, "shared code", fmt.Sprint(sides), "[true true false]")
	equal(t, "local copies", fmt.Sprint(made[0].Local(), made[1].Local(), made[2].Local()), "false false false")
}

func TestAtLoad(t *testing.T) {
	var runs []string
	run := gametest.New(t, func(g *game.Game) {
		next := g.Button("next", game.Keys(input.Space))
		opened := game.Event[Opened](g)
		g.OnScene(func(t *game.Tick, _ string) { opened.Send(t, Opened{}) })
		g.Late("look", func(t *game.Tick) {
			runs = append(runs, fmt.Sprintf("%s %s timed=%t opened=%t pressed=%t",
				t.Phase(), t.Scene(), t.Dt+t.RealDt > 0, opened.Any(t), next.Pressed(t)))
		}, game.AtLoad())
		g.Late("menu", func(t *game.Tick) { t.LoadScene("next.toml") }, game.If(next.Pressed))
	}, inScene(files("main.toml", "", "next.toml", "")))
	run.Key(input.Space, input.Press)
	run.Step(3)
	run.Do(func(*game.Tick) {})
	run.Do(func(t *game.Tick) { t.LoadScene("main.toml") })
	equal(t, "the runs", strings.Join(runs, "\n"), `edit main.toml timed=false opened=false pressed=false
late main.toml timed=true opened=true pressed=true
edit next.toml timed=false opened=false pressed=false
late next.toml timed=true opened=true pressed=false
late next.toml timed=true opened=false pressed=false
edit main.toml timed=false opened=false pressed=false`)
}
