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
	coins := game.Component[Coin](g)
	lanterns := game.Component[Lantern](g)
	flags := game.Component[Flag](g)
	dangers := game.Component[Danger](g)
	finished := game.Event[Finished](g)
	arrivals := path.Use(g).Arrivals

	g.System("touch", func(t *game.Tick) {
		player := t.Find("player")
		run := s.run.Get()
		for contact := range s.physics.Began(player) {
			switch thing := contact.Other; {
			case run.Stage != playing:
			case coins.Has(thing):
				run.Coins++
				s.sparkle(t, thing, 0, "sounds/coin.wav")
				t.Despawn(thing)
			case dangers.Has(thing):
				s.hitDanger(t, player, thing)
			case lanterns.Has(thing) && !lanterns.Read(thing).Lit:
				lanterns.Get(thing).Lit = true
				game.Get[Hero](t, player).Home = game.Read[game.Transform](t, thing).XY()
				s.flipbooks.Play(t, thing, "lit")
				s.sparkle(t, thing, 1.3, "sounds/click.wav")
			case flags.Has(thing):
				run.Stage = won
				run.Wait = game.After(1.2)
				finished.Send(t, Finished{Level: run.Level, Seconds: run.Seconds})
				s.particles.Burst(t, "effects/confetti.toml", above(t, thing, 3))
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

// above is the point at some height over a thing.
func above(t *game.Tick, thing game.Entity, height float32) game.Vec3 {
	return game.Read[game.Transform](t, thing).Position.Add(game.V3(0, height, 0))
}

// sparkle throws sparks at some height over a thing, and plays a sound.
func (s *skyhop) sparkle(t *game.Tick, thing game.Entity, height float32, sound string) {
	s.particles.Burst(t, "effects/sparks.toml", above(t, thing, height))
	s.play(t, sound)
}

// hitDanger beats a soft danger that the hero lands on. Any other knocks the hero over.
func (s *skyhop) hitDanger(t *game.Tick, player, danger game.Entity) {
	body := game.Get[physics.Character](t, player)
	offset := game.Read[game.Transform](t, player).XY().Sub(game.Read[game.Transform](t, danger).XY())
	stomped := game.Read[Danger](t, danger).Soft && offset.Y >= 0.2 && body.Velocity.Y <= 0
	if !stomped {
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
