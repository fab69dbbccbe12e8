package game_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

func TestANewcomersMistakesNameTheirLineAndFix(t *testing.T) {
	type Score struct{ Points int32 }
	each := func(system func(*game.Tick)) func(*game.Game) {
		return func(g *game.Game) { g.System("oops", system) }
	}
	for want, setup := range map[string]func(*game.Game){
		"do this in g.Start":  func(g *game.Game) { game.Resource[Score](g).Get().Points = 3 },
		"call physics.Use(g)": each(func(t *game.Tick) { t.Spawn(physics.Body{}) }),
		"nil pointer":         each(func(t *game.Tick) { game.Get[game.Transform](t, t.Find("nobody")).Position.X++ }),
	} {
		run, err := gametest.Start(t, setup, gametest.Options{})
		if err == nil {
			err = run.Try(plugins.Step{})
		}
		f, _ := errors.AsType[*fault.Error](err)
		if f == nil || !strings.HasSuffix(f.File, "blame_test.go") || !strings.Contains(fmt.Sprint(f), want) {
			t.Errorf("want %q and a place in this file, got %v", want, err)
		}
	}
}

func TestAPanicIsBlamedOnTheGamesOwnLine(t *testing.T) {
	var line int
	here := func() int {
		_, _, line, _ = runtime.Caller(1)
		return -1
	}
	inLibrary := func(*game.Tick) { _ = slices.Repeat([]int{1}, here()) }
	for name, setup := range map[string]func(*game.Game){
		"in Go's library": func(g *game.Game) { g.System("oops", inLibrary) },
		"in a library's closure": func(g *game.Game) {
			g.System("oops", func(*game.Tick) {
				for range slices.Chunk([]int{1}, here()) {
					t.Error("a chunk of no size")
				}
			})
		},
		"in a lane": func(g *game.Game) {
			g.Start(func(t *game.Tick) { t.Spawn(game.At(0, 0)) })
			all := game.Query1[game.Transform](g)
			g.System("oops", game.InLanes(all, func(t *game.Tick, _ game.Chunk1[game.Transform]) { inLibrary(t) }))
		},
		"under the UI": func(g *game.Game) {
			ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
				if t.Tick() > 0 {
					f.Dialog("menu", "Menu", func() { inLibrary(t) })
				}
			})
		},
	} {
		err := gametest.New(t, setup, gametest.Options{}).Try(plugins.Step{})
		f, _ := errors.AsType[*fault.Error](err)
		if f == nil || !strings.HasSuffix(f.File, "blame_test.go") || f.Line != line ||
			strings.Contains(err.Error(), "og.ui") {
			t.Errorf("%s: want line %d, got %v", name, line, err)
		}
	}
}
