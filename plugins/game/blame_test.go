package game_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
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
		if f, _ := errors.AsType[*fault.Error](err); f == nil || !strings.HasSuffix(f.File, "blame_test.go") || !strings.Contains(fmt.Sprint(f), want) {
			t.Errorf("want %q and a place in this file, got %v", want, err)
		}
	}
}
