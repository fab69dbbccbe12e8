// Duel is air hockey for two, or for two teams: the arrow keys skate, and Space
// shoots. The first side to five goals wins.
//
// On one keyboard, the second player has WASD and left Shift. Online, each runs
//
//	ogkernel --config examples/duel/game.toml --room ws://HOST:PORT/NAME
//
// or, with `ogkernel relay` or `ogkernel serve` running, presses Escape for the lobby. The rules in
// match.go and physics.go are the same in every case, and know nothing of a network.
package main

import "github.com/ogkernel/ogkernel/plugins/game"

//go:generate go run ./tools

func main() { game.Main(duel) }

func duel(g *game.Game) {
	g.Online()
	g.Players(2)
	r := declareRules(g)
	declareEffects(g, r)
	declareDiscs(g)
	declareHUD(g, r)
	declareLobby(g, r)
}
