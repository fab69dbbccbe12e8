package ui

import (
	"testing"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// The first release wrote the save in examples/menus. The tick after a load gives its input to the elements as they
// were saved, so their numbers must mean what they meant. The list for the probe, in the same file, has them as words.
func TestFormat1SavedMenusKeepTheirMeaning(t *testing.T) {
	type form struct {
		_ struct{} `og:"name=Form"` // by which the game is known
	}
	var saved func() (*state, *drawn.UI)
	run := gametest.New(t, func(g *game.Game) {
		game.LocalResource[form](g)
		Use(g, Options{}, func(*game.Tick, *Frame) {})
		states, lists := game.LocalResource[state](g), game.LocalResource[drawn.UI](g)
		saved = func() (*state, *drawn.UI) { return states.Read(), lists.Read() }
	}, gametest.Options{Settings: plugins.Settings{Out: "testdata"}})
	run.Do(func(t *game.Tick) { t.LoadWorld("format1") })
	run.Do(func(tick *game.Tick) {
		s, list := saved()
		elements, described := s.Elements.Items(tick), list.Elements.Items(tick)
		if len(elements) != 45 || len(described) != 45 {
			t.Fatalf("there are %d elements and %d descriptions, want 45", len(elements), len(described))
		}
		for i, e := range elements {
			id, want := e.ID.In(tick), described[i]
			if got := kinds[e.Kind].name; got != want.Kind.In(tick) {
				t.Errorf("%s is a %s, want a %s", id, got, want.Kind.In(tick))
			}
			if e.Flags.listed() != want.States || e.Flags&reachable == 0 {
				t.Errorf("%s has the flags %b, want it reachable with the states %b", id, e.Flags, want.States)
			}
		}
	})
}
