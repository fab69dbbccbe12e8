package main

import (
	"os"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

func TestPausingAsACoinIsTouchedLosesNothing(t *testing.T) {
	var coins *world.Query2[game.Transform, Coin]
	run := gametest.New(t, func(g *game.Game) {
		setup(g)
		coins = game.Query2[game.Transform, Coin](g)
	}, gametest.Options{Assets: os.DirFS("assets"), Settings: plugins.Settings{Scene: "scenes/title.toml"}})
	if err := run.Command("level", "2"); err != nil {
		t.Fatal(err)
	}
	run.Step(10)
	var coin game.Entity
	run.Do(func(t *game.Tick) {
		var at *game.Transform
		coin, at, _ = coins.First()
		game.Get[game.Transform](t, t.Find("player")).Position = at.Position
	})
	run.Step(1) // physics sends the contact, last in this tick
	run.Key(input.Escape, input.Press)
	run.Step(5)
	run.Do(func(tick *game.Tick) {
		if !tick.Paused() || !tick.Alive(coin) {
			t.Fatal("the game did not pause between the touch and the taking")
		}
		tick.Pause(false)
	})
	run.Step(2)
	if run.World.Alive(coin) {
		t.Error("the coin was not taken")
	}
}
