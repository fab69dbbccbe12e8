package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

var sides = [2]struct {
	name, confetti string
	color          game.Color
}{
	{"BLUE", "fx/blue.toml", game.Hex(0x38d6ff)},
	{"PINK", "fx/pink.toml", game.Hex(0xff5c9a)},
}

// Parts names the children that are drawn with a disc.
type Parts struct {
	_          struct{} `og:"was=Dressed"`
	Glow, Ring game.Entity
}

// declareDiscs gives each disc a body, a glow and a ring, and keeps them true to its state.
func declareDiscs(g *game.Game) {
	glow := g.Image("glow.png")
	added := game.Query1[Disc](g, game.Without[Parts](), game.ReadOnly())
	discs := game.Query3[Disc, Parts, game.Shape](g, game.Reads[Disc](), game.Reads[Parts]())

	g.System("draw discs", func(t *game.Tick) {
		for e, disc := range added.All() {
			addParts(t, e, disc.Radius, glow)
		}
		for e, row := range discs.Rows() {
			disc, parts, body := row.Get()
			var look appearance
			if skater := game.Read[Skater](t, e); skater != nil {
				look = skaterAppearance(skater)
			} else {
				look = puckAppearance(game.Read[Puck](t, e))
			}
			body.Color = look.body
			ring := game.Get[game.Shape](t, parts.Ring)
			ring.Color = look.ring
			ring.Size = game.V2(2, 2).Scale(disc.Radius + look.ringGrowth + 1)
			game.Get[game.Sprite](t, parts.Glow).Color = look.glow.WithAlpha(0.55)
		}
	})
}

func addParts(t *game.Tick, disc game.Entity, radius float32, glowImage asset.Image) {
	child := game.Parent{Entity: disc}
	glow := t.Spawn(game.At(0, 0), child, game.Sprite{
		Image:  glowImage,
		Size:   game.V2(6, 6).Scale(radius),
		Blend:  scene.BlendAdd,
		Filter: scene.FilterLinear,
		Layer:  10,
	})
	ring := t.Spawn(game.At(0, 0), child, game.Shape{Ellipse: true, Stroke: 4, Layer: 13})
	body := game.Shape{Size: game.V2(2, 2).Scale(radius), Ellipse: true, Layer: 12}
	t.Add(disc, body, Parts{Glow: glow, Ring: ring})
}

// appearance is how a disc is drawn in one tick.
type appearance struct {
	body, ring, glow game.Color
	ringGrowth       float32 // pixels beyond the disc's rim
}

// skaterAppearance flashes and widens the ring at a swing.
func skaterAppearance(skater *Skater) appearance {
	color := sides[skater.side()].color
	if skater.Absent {
		color = game.Hex(0x46506e)
	}
	swing := geom.Clamp((skater.Rest-restTime/2)*4/restTime, 0, 1)
	return appearance{
		body:       color.Lerp(game.Hex(0x0a1030), 0.62),
		ring:       color.Lerp(geom.White(), skater.Rest/restTime),
		glow:       color,
		ringGrowth: reach * swing,
	}
}

// puckAppearance rings the puck in the colour of the side that touched it last.
func puckAppearance(puck *Puck) appearance {
	ivory := game.Hex(0xfff3c4)
	if puck.Side < 0 {
		return appearance{body: ivory, ring: ivory, glow: ivory}
	}
	color := sides[puck.Side].color
	return appearance{body: ivory, ring: color, glow: color}
}
