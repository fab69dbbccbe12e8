package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/path"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
)

// Coin is collected by touching it.
type Coin struct{}

// Lantern is where the hero comes back after a tumble, once it is lit.
type Lantern struct{ Lit bool }

// Flag ends the level.
type Flag struct{}

// Danger knocks the hero over.
type Danger struct {
	Soft  bool `doc:"Landing on it beats it."`
	Turns bool `doc:"It faces the way that it goes."`
}

func (s *skyhop) addThings(g *game.Game) {
	coins, lanterns := game.Component[Coin](g), game.Component[Lantern](g)
	flags, dangers := game.Component[Flag](g), game.Component[Danger](g)
	finished, arrivals := game.Event[Finished](g), path.Use(g).Arrivals

	g.System("touch", func(t *game.Tick) {
		player, run := t.Find("player"), s.run.Get()
		for contact := range s.physics.Began(player) {
			switch thing := contact.Other; {
			case run.Stage != playing:
			case coins.Has(thing):
				run.Coins++
				s.sparkle(t, thing, 0, "sounds/coin.wav")
				t.Despawn(thing)
			case dangers.Has(thing):
				s.clash(t, player, thing)
			case lanterns.Has(thing) && !lanterns.Read(thing).Lit:
				lanterns.Get(thing).Lit = true
				game.Get[Hero](t, player).Home = game.Read[game.Transform](t, thing).XY()
				s.flipbooks.Play(t, thing, "lit")
				s.sparkle(t, thing, 1.3, "sounds/click.wav")
			case flags.Has(thing):
				run.Stage, run.Wait = won, game.After(1.2)
				finished.Send(t, Finished{run.Level, run.Seconds})
				s.particles.Burst(t, "effects/confetti.toml", game.Read[game.Transform](t, thing).Position.Add(game.V3(0, 3, 0)))
				s.play(t, "sounds/goal.wav")
			}
		}
	})

	g.System("turn", func(t *game.Tick) {
		for arrival := range arrivals.All() {
			if danger := dangers.Read(arrival.Entity); danger != nil && danger.Turns {
				game.Get[game.Sprite](t, arrival.Entity).FlipX = !arrival.Start
			}
		}
	})
}

// sparkle marks a spot some way above a thing.
func (s *skyhop) sparkle(t *game.Tick, thing game.Entity, above float32, sound string) {
	s.particles.Burst(t, "effects/sparks.toml", game.Read[game.Transform](t, thing).Position.Add(game.V3(0, above, 0)))
	s.play(t, sound)
}

// clash settles a meeting of the hero and a danger.
func (s *skyhop) clash(t *game.Tick, player, danger game.Entity) {
	body := game.Get[physics.Character](t, player)
	offset := game.Read[game.Transform](t, player).XY().Sub(game.Read[game.Transform](t, danger).XY())
	if !game.Read[Danger](t, danger).Soft || offset.Y < 0.2 || body.Velocity.Y > 0 {
		s.tumble(t, player, game.V2(offset.Normalize().X*8, 14))
		return
	}
	body.Velocity.Y = 0.8 * game.Read[Hero](t, player).Jump
	s.sparkle(t, danger, 0.4, "sounds/stomp.wav")
	s.cameras.Shake(t, 0.08, 0.15)
	game.Remove[physics.Collider](t, danger)
	game.Remove[path.Follower](t, danger)
	s.flipbooks.Play(t, danger, "beaten")
	tween.To(t, danger, "og.Sprite.color.a", 0).After(0.3).Over(0.3).ThenDespawn().Start(t)
}
