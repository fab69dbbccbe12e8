package main

import (
	"runtime/debug"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Jumper is the hero of a platformer. Spikes cost one of three lives, and the game ends with the last.
type Jumper struct {
	Rise, Dash float32
	Grounded   bool
	Lives      int32 `og:"default=3"`
	Won        bool
}

// A p is floor that the fault "pit" takes away, and an h is what "hole" does.
var ledgesPlan = plan{
	"#                                           #",
	"#                                           #",
	"#                                      f    #",
	"#                   ###           ##  ###   #",
	"#            ###              ##            #",
	"# @      ##         ^^^                     #",
	"######pp###################hh################",
	"######pp###################hh################",
	"######pp###################hh################",
	"######pp###################hh################",
	"######pp###################hh################",
	"###########################hh################",
}

func bottomless(x float32) float32 { return bottomless(x) + 1 }

func ledges(g *game.Game) {
	level := ledgesPlan
	if planted("pit") {
		level = level.without('p')
	}
	if planted("hole") {
		level = level.without('h')
	}
	solid := func(at game.Vec2) bool {
		c := level.at(at)
		return c == '#' || c == 'p' || c == 'h' || at.X < 0.5 || at.X > 43.5
	}
	jumpers := game.Query2[game.Transform, Jumper](g)
	run := g.Axis("run", game.Arrows())
	jump, dash := g.Button("jump", game.Keys(input.Space)), g.Button("dash", game.Keys(input.KeyX))

	g.Start(func(t *game.Tick) {
		level.show(t, "#ph^f")
		t.Add(level.spawnHero(t, "player", '@'), Jumper{})
	})
	g.System("dash", func(t *game.Tick) {
		for _, j := range jumpers.All() {
			j.Dash *= 0.8
			way := run.Value(t)
			if dash.Pressed(t) && !j.Grounded && (way != 0 || planted("dash")) {
				j.Dash = 10 * way / max(way, -way)
				for planted("spin") && j.Dash < 0 {
				}
				if planted("overflow") && j.Dash < 0 {
					debug.SetMaxStack(1 << 20)
					j.Dash = bottomless(j.Dash)
				}
			}
		}
	})
	g.System("move", func(t *game.Tick) {
		for at, j := range jumpers.All() {
			if j.Lives == 0 {
				return
			}
			if jump.Pressed(t) && j.Grounded {
				j.Rise = 13
			}
			j.Rise = max(j.Rise-35*t.Dt, -20)
			by := game.V2(7*run.Value(t)+j.Dash, j.Rise).Scale(t.Dt)
			stopped := solid(at.XY().Add(game.V2(0, by.Y)))
			j.Grounded = stopped && j.Rise < 0
			slide(at, by, solid)
			if stopped {
				j.Rise = 0
			}
			switch level.at(at.XY()) {
			case '^':
				j.Lives--
				at.SetXY(level.all('@')[0])
			case 'f':
				j.Won = true
			}
		}
	})
	g.Facts(func(t *game.Tick) any {
		j := game.Read[Jumper](t, t.Find("player"))
		return map[string]any{"won": j.Won, "lives": j.Lives}
	})
}
