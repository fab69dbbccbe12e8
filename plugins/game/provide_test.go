package game_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

func TestACommandSetsWhatAProviderTells(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		rules, unit := game.Resource[Rules](g), g.Text("m/s2")
		g.Command("gravity:<pull>", "", func(_ *game.Tick, args *game.Args) error {
			rules.Get().Gravity = args.Float(0, 0, 50)
			return nil
		})
		g.Provide("pull", game.Assisted, func(t *game.Tick) any { return []any{rules.Read().Gravity, unit.In(t)} })
	}, gametest.Options{})
	must(t, run.Command("gravity", "1.5"))
	for _, bad := range []string{"51", "NaN", "much"} {
		wantError(t, run.Command("gravity", bad), "must be a number")
	}
	var all []inspect.Provider
	must(t, run.Call(inspect.CallProviders.Name, nil, &all))
	if len(all) != 1 || all[0].Name != "pull" || all[0].Tier != game.Assisted ||
		string(all[0].Value) != `[1.5,"m/s2"]` {
		t.Errorf("the providers are %+v", all)
	}
}
