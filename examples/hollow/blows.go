package main

import "github.com/ogkernel/ogkernel/plugins/game"

// Mortal is whatever can be hurt: the hero, a foe or a pot.
type Mortal struct {
	Health int32   `og:"min=0,default=1"`
	Radius float32 `og:"min=0,default=0.4,unit=tiles"`
	Coins  int32   `og:"min=0" doc:"That it drops."`
	Knock  float32 `og:"min=0,unit=tiles/s" doc:"The speed at which a blow throws it back."`
	Mercy  float64 `og:"min=0,default=0.2,unit=s" doc:"The time for which a blow keeps it from another."`

	Recoil game.Vec2
	Hurt   game.Timer
}

// Blow is the event of something being struck.
type Blow struct {
	Target game.Entity
	From   game.Vec2
	Damage int32
}

func (h *hollow) addBlows(g *game.Game) {
	mortals := game.Query2[game.Sprite, Mortal](g)

	g.System("blows", func(t *game.Tick) {
		for blow := range h.blows.All() {
			h.land(t, blow)
		}
		for sprite, body := range mortals.All() {
			const friction = 40
			body.Hurt.Tick(t)
			body.Recoil = body.Recoil.MoveToward(game.Vec2{}, friction*t.Dt)
			sprite.Hidden = body.Hurt.Running() && int(body.Hurt.Left*20)%2 == 1
		}
	})
}

func (h *hollow) land(t *game.Tick, blow Blow) {
	body := game.Get[Mortal](t, blow.Target)
	if body == nil || body.Hurt.Running() {
		return
	}
	at := t.Placement(blow.Target).Translation()
	body.Health = max(body.Health-blow.Damage, 0)
	body.Hurt = game.After(body.Mercy)
	body.Recoil = at.XY().Sub(blow.From).Normalize().Scale(body.Knock)

	switch {
	case game.Has[Hero](t, blow.Target):
		h.play(t, "hurt")
		h.cameras.Shake(t, 0.25, 0.3)
		if body.Health == 0 { // it faints, and wakes at home
			h.travel(t, t.Find("home"))
		}
	case body.Health > 0:
		h.play(t, "hit")
		h.particles.Burst(t, "effects/sparks.toml", at.Add(game.V3(0, 0.5, 0)))
	default:
		coins := body.Coins
		t.Despawn(blow.Target)
		h.play(t, "poof")
		h.particles.Burst(t, "effects/poof.toml", at.Add(game.V3(0, 0.4, 0)))
		for range coins {
			place := at.XY().AddScaled(t.Rand().Direction(), 0.4)
			t.Instantiate("prefabs/coin.toml", game.At(place.X, place.Y))
		}
	}
}
