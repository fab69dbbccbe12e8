package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
)

// Foe hunts the hero once it has seen them. Navigation finds its way, and keeps it clear of the other foes.
type Foe struct {
	Sight  float32 `og:"tunable,min=0,max=20,default=7,unit=tiles"`
	Memory float64 `og:"tunable,min=0,max=30,default=4,unit=s" doc:"How long it hunts what it cannot see."`
	Windup float64 `og:"tunable,min=0.1,max=2,default=0.45,unit=s" doc:"The warning that it gives before it strikes."`
	Range  float32 `og:"tunable,min=0,max=4,default=1.3,unit=tiles"`

	Hunt, Strike game.Timer
}

func (h *hollow) addFoes(g *game.Game) {
	foes := game.Query4[game.Transform, Foe, Mortal, nav.Agent](g)

	g.System("hunt", func(t *game.Tick) {
		player, hero, _ := h.heroes.First()
		level := h.grids.Open(t, t.Find("map"))
		for e, row := range foes.Rows() {
			transform, foe, body, agent := row.Get()
			at := transform.XY()
			distance := at.Dist(hero.XY())
			if distance < foe.Sight && level.Sees(at, hero.XY()) {
				if !foe.Hunt.Running() {
					h.play(t, "notice")
				}
				foe.Hunt = game.After(foe.Memory)
			}
			if foe.Hunt.Tick(t) || distance > 3*foe.Sight && foe.Hunt.Running() {
				foe.Hunt = game.Timer{}
				agent.Stop()
			}
			if foe.Strike.Tick(t) && distance < 1.25*foe.Range {
				h.blows.Send(t, Blow{Target: player, From: at, Damage: 1})
			}

			// While it is thrown back, the blow moves it and navigation does not.
			agent.Manual = body.Recoil != game.Vec2{}
			switch {
			case agent.Manual:
				game.Get[physics.Character](t, e).Velocity = body.Recoil
				foe.Strike = game.Timer{}
			case foe.Strike.Running():
				agent.Stop()
			case foe.Hunt.Running() && distance < foe.Range:
				foe.Strike = game.After(foe.Windup)
			case foe.Hunt.Running():
				agent.Chase(player)
			}
			showWindup(game.Get[game.Sprite](t, e), foe)
		}
	})
}

func showWindup(sprite *game.Sprite, foe *Foe) {
	sprite.Color = game.Hex(0xffffff)
	if foe.Strike.Running() {
		sprite.Color = game.Hex(0xff3030).Lerp(sprite.Color, float32(foe.Strike.Left/foe.Windup)/2)
	}
}
