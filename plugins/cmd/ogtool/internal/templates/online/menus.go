package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/lobby"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// declareMenus adds what is this player's alone. It may read the shared world, but not change it.
func declareMenus(g *game.Game) {
	online := lobby.Use(g, lobby.Options{})
	players := game.Query1[Player](g, game.ReadOnly())

	ui.Use(g, ui.Options{Theme: "theme.toml"}, func(t *game.Tick, f *ui.Frame) {
		f.With("top-left").Row(func() {
			for _, player := range players.All() {
				look := seats[int(player.Seat)%len(seats)]
				f.With("badge").Richf("[color=%s]%s[/color]  [b]%d[/b]", look.color, look.name, player.Gems)
			}
		})
		f.With("bottom muted").Rich("[action=move/] moves")
		if f.With("top-right").Button("online", "Play online") {
			online.Open(t)
		}
		online.Show(t, f)
	})
}
