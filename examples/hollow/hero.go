package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Hero is the player.
type Hero struct {
	Speed  float32 `og:"tunable,min=0,max=12,default=5,unit=tiles/s"`
	Reach  float32 `og:"tunable,min=0,max=4,default=1.4,unit=tiles" doc:"Of the sword."`
	Hearts int32   `og:"tunable,min=1,max=12,default=5" doc:"Its health when it is whole."`

	Facing   game.Vec2
	Swing    game.Timer
	BoundFor game.Entity `doc:"Where a transition is taking it."`
}

// Coin is picked up by coming near.
type Coin struct{ Delay game.Timer }

const swingSeconds = 0.35

func (h *hollow) addHero(g *game.Game) {
	targets := game.Query2[game.Transform, Mortal](g, game.Without[Hero](), game.ReadOnly())
	coins := game.Query2[game.Transform, Coin](g)

	g.System("walk", h.walk)
	g.System("sword", func(t *game.Tick) {
		_, _, hero := h.heroes.First()
		hero.Swing.Tick(t)
		if h.attack.Down(t) && !hero.Swing.Running() {
			h.swing(t, targets)
		}
	})
	g.System("coins", func(t *game.Tick) {
		const pull, grasp = 2.5, 0.4
		_, hero, _ := h.heroes.First()
		for e, row := range coins.Rows() {
			at, coin := row.Get()
			coin.Delay.Tick(t)
			switch distance := at.XY().Dist(hero.XY()); {
			case coin.Delay.Running():
			case distance < grasp:
				h.bag.Get().Coins++
				h.play(t, "coin")
				t.Despawn(e)
			case distance < pull:
				at.SetXY(at.XY().MoveToward(hero.XY(), 8*t.Dt))
			}
		}
	})
}

func (h *hollow) walk(t *game.Tick) {
	player, _, hero := h.heroes.First()
	wish := h.move.Vector(t).ClampLen(1)
	if hero.Swing.Running() {
		wish = wish.Scale(0.6)
	} else if wish != (game.Vec2{}) {
		hero.Facing = wish.Normalize()
	}
	game.Get[physics.Character](t, player).Velocity = wish.Scale(hero.Speed).Add(game.Read[Mortal](t, player).Recoil)
	h.pose(t, player, hero.Facing, wish != game.Vec2{})

	light := game.Get[scene.Light2D](t, player)
	light.Radius = 6
	if h.bag.Read().has(lantern) {
		light.Radius = 10
	}
}

// pose shows someone standing or walking.
func (h *hollow) pose(t *game.Tick, e game.Entity, facing game.Vec2, walking bool) {
	tag := "stand"
	if walking {
		tag = "walk"
	}
	h.flipbooks.Face(t, e, tag, facing)
}

// swing strikes all that is in front. The hero first turns to the nearest, which suits a thumb on a phone.
func (h *hollow) swing(t *game.Tick, targets *world.Query2[game.Transform, Mortal]) {
	_, at, hero := h.heroes.First()
	from, nearest := at.XY(), hero.Reach
	for target, body := range targets.All() {
		if gap := target.XY().Dist(from) - body.Radius; gap < nearest {
			hero.Facing, nearest = target.XY().Sub(from).Normalize(), gap
		}
	}
	hero.Swing = game.After(swingSeconds)
	facing, reach, damage := hero.Facing, hero.Reach, int32(1)
	if h.bag.Read().has(sword) {
		damage = 2
	}
	for e, row := range targets.Rows() {
		target, body := row.Get()
		if way := target.XY().Sub(from); way.Len()-body.Radius < reach && way.Dot(facing) >= 0 {
			h.blows.Send(t, Blow{Target: e, From: from, Damage: damage})
		}
	}

	slash := t.Find("slash")
	game.Get[game.Transform](t, slash).SetAngle(facing.Angle())
	game.Get[game.Sprite](t, slash).Hidden = false
	h.flipbooks.Restart(t, slash)
	h.play(t, "swing")
}
