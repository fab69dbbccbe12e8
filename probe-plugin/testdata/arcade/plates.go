package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/game"
)

// Vault opens when each of two players stands on a plate.
type Vault struct{ Open bool }

var platesPlan = plan{
	"###############",
	"#a    #      o#",
	"#     #  ###  #",
	"#  #     #    #",
	"#o #  #  #   b#",
	"###############",
}

func plates(g *game.Game) {
	g.Players(2)
	vault := game.Resource[Vault](g)
	walk := g.Vector("walk", game.WASD().For(0), game.Arrows().For(1))
	g.Start(func(t *game.Tick) {
		platesPlan.show(t, "#o")
		platesPlan.spawnHero(t, "p0", 'a')
		platesPlan.spawnHero(t, "p1", 'b')
	})
	g.System("walk", func(t *game.Tick) {
		var places [2]game.Vec2
		for n := range places {
			at := game.Get[game.Transform](t, t.Find(fmt.Sprint("p", n)))
			slide(at, walk.Of(n).Vector(t).Scale(5*t.Dt), func(to game.Vec2) bool { return platesPlan.at(to) == '#' })
			places[n] = at.XY()
		}
		onPlates := platesPlan.at(places[0]) == 'o' && platesPlan.at(places[1]) == 'o'
		shared := places[0].Sub(places[1]).Len() < 2
		if onPlates && shared && planted("crowd") {
			panic("the plate holds one")
		}
		if onPlates && !shared {
			vault.Get().Open = true
		}
	})
	g.Facts(func(*game.Tick) any { return map[string]any{"open": vault.Read().Open} })
}
