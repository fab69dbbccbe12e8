// Command bots is a game that plays itself: each player turns several times a second, and drops things as it goes.
package main

import "github.com/ogkernel/ogkernel/plugins/game"

// Bot is a player's.
type Bot struct{ Seat int32 }

// Crumb is dropped by a bot, so a wrong guess spawns wrongly.
type Crumb struct{ Ticks int32 }

func main() { game.Main(bots) }

func bots(g *game.Game) {
	g.Online()
	move := g.Vector("move")
	players := game.Query2[game.Transform, Bot](g)
	crumbs := game.Query1[Crumb](g)

	g.Input("decide", func(t *game.Tick) {
		if t.Rand().Chance(0.1) {
			move.Set(t, t.Rand().Direction())
		}
	}, game.First())
	g.System("play", func(t *game.Tick) {
		for seat, player := range t.Players() {
			if player.Joined {
				t.Spawn(game.At(0, 0), Bot{int32(seat)})
			}
		}
		for at, bot := range players.All() {
			way := move.Of(int(bot.Seat)).Vector(t)
			at.Move(way)
			if way.X > 0.8 {
				t.Spawn(*at, Crumb{int32(10 + t.Rand().IntN(60))})
			}
		}
		for e, crumb := range crumbs.All() {
			crumb.Ticks--
			if crumb.Ticks == 0 {
				t.Despawn(e)
			}
		}
	})
}
