package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/lobby"
	"github.com/ogkernel/ogkernel/plugins/game/room"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// WarmUp is this player's time in a room before its match.
type WarmUp struct{ Waiting bool }

// declareLobby adds the menu that hosts, joins and leaves, in the colours of the rink.
func declareLobby(g *game.Game, r *rules) {
	rooms := room.Use(g)
	online := lobby.Use(g, lobby.Options{})
	menu := g.Button("menu", game.Keys(input.Escape), game.PadButtons(input.PadStart))
	warmUp := game.LocalResource[WarmUp](g)

	g.Input("menu", func(t *game.Tick) {
		if menu.Pressed(t) {
			online.Open(t)
		}
		// On a relay the match starts in the host's world, whose warm-up goals should not count.
		status := rooms.Status()
		begun := warmUp.Read().Waiting && status.State == room.Playing
		if begun && r.match.Read().Score != [2]int32{} && t.Seat() == 0 {
			r.restarts.Send(t, Restart{})
		}
		warmUp.Get().Waiting = status.State == room.Lobby && status.Host == status.Peer && !status.Served
	})

	ui.Use(g, ui.Options{Theme: "theme.toml"}, func(t *game.Tick, f *ui.Frame) {
		const gap = "      "
		help := "Arrows skate, Space shoots" + gap + "Esc: the room"
		if rooms.Status().State == room.Offline {
			help = "Blue: arrows, Space" + gap + "Pink: WASD, Shift" + gap + "Esc: play online"
		}
		f.With("help").Label(help)
		online.Show(t, f)
	})
}
