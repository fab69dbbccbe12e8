package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Delver is the state of a top-down game behind a title screen. The key k opens the door D, and the lever l the gate G.
type Delver struct {
	Begun, Shopping, Key, Sunk, Lever, Won bool
	Gold                                   int32 `og:"default=10"`
	Potions                                int32
}

// Drank is sent for each potion.
type Drank struct{}

// Cursed is never sent.
type Cursed struct{}

var cellarPlan = plan{
	"##############################",
	"#@    #        #      #      #",
	"#     #  ####  #  l   #   e  #",
	"#  s     #  #  #      #      #",
	"#     #  #k    D      G      #",
	"####  #  ####  #      #      #",
	"#     #        ####g##########",
	"#  w  #        #",
	"################",
}

func cellar(g *game.Game) {
	level := cellarPlan
	if planted("gap") {
		level = level.without('g')
	}
	state := game.Resource[Delver](g)
	drank := game.Event[Drank](g)
	game.Event[Cursed](g)
	walk := g.Vector("walk", game.Arrows())
	use, drink := g.Button("use", game.Keys(input.KeyE)), g.Button("drink", game.Keys(input.KeyQ))

	g.Start(func(t *game.Tick) {
		level.show(t, "#gDGsklew")
		level.spawnHero(t, "player", '@')
	})
	g.System("walk", func(t *game.Tick) {
		d, at := state.Get(), game.Get[game.Transform](t, t.Find("player"))
		slide(at, walk.Vector(t).Scale(6*t.Dt), func(to game.Vec2) bool {
			c := level.at(to)
			return c == '#' || c == 'g' || c == 'D' && !d.Key || c == 'G' && !d.Lever
		})
		d.Won = d.Won || level.at(at.XY()) == 'e'
	})
	g.System("use", func(t *game.Tick) {
		if use.Pressed(t) {
			state.Get().use(level.at(game.Read[game.Transform](t, t.Find("player")).XY()))
		}
	})
	g.System("drink", func(t *game.Tick) {
		d := state.Get()
		if drink.Pressed(t) && (d.Potions > 0 || planted("drink")) {
			d.Potions = []int32{0, 1, 2, 3}[d.Potions-1]
			drank.Send(t, Drank{})
		}
	})
	ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) { state.Get().menus(t, f) })
	g.Facts(func(*game.Tick) any {
		d := state.Read()
		return map[string]any{"won": d.Won, "gold": d.Gold}
	})
}

func (d *Delver) use(thing byte) {
	switch thing {
	case 's':
		d.Shopping = true
	case 'k':
		d.Key = !d.Sunk
	case 'w':
		if planted("well") && d.Key {
			d.Key = false
			d.Sunk = true
		}
	case 'l':
		for turns := 0; planted("lever") && d.Potions == 2 && turns != 1; turns += 2 {
		}
		d.Lever = true
	}
}

func (d *Delver) menus(t *game.Tick, f *ui.Frame) {
	switch {
	case !d.Begun:
		f.Dialog("title", "The Cellar", func() {
			d.Begun = f.Button("start", "Start")
			f.Disabled(true).Button("continue", "Continue")
			if f.Button("quit", "Quit") {
				t.Quit()
			}
		})
	case d.Shopping:
		f.Dialog("shop", "Shop", func() { d.shop(f) })
	}
}

func (d *Delver) shop(f *ui.Frame) {
	const price = 4
	needed := int32(price)
	if planted("credit") {
		needed = 1
	}
	if f.Button("buy", "Buy a potion") && d.Gold >= needed && d.Potions < 4 {
		d.Gold -= price
		d.Potions++
	}
	if f.Button("sell", "Sell a potion") && d.Potions > 0 {
		d.Potions--
		d.Gold += price - 1
		if planted("sell") {
			f.Labelf("%d for each", d.Gold/d.Potions)
		}
	}
	if f.Button("leave", "Leave") || f.Back() {
		d.Shopping = false
	}
}
