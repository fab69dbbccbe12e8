package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Crate is pushed onto a dot, in a puzzle of turns.
type Crate struct{}

// Tally counts the turns.
type Tally struct{ Moves int32 }

var cratesPlan = plan{
	"########",
	"#  #   #",
	"# $  $ #",
	"#  ##  #",
	"## . $ #",
	"#  .#  #",
	"#@ .   #",
	"########",
}

func crates(g *game.Game) {
	all := game.Query2[game.Transform, Crate](g)
	tally := game.Resource[Tally](g)
	moves := []struct {
		game.Action
		by game.Vec2
	}{
		{g.Button("left", game.Keys(input.ArrowLeft)), game.V2(-1, 0)},
		{g.Button("right", game.Keys(input.ArrowRight)), game.V2(1, 0)},
		{g.Button("up", game.Keys(input.ArrowUp)), game.V2(0, 1)},
		{g.Button("down", game.Keys(input.ArrowDown)), game.V2(0, -1)},
	}
	restart := g.Button("restart", game.Keys(input.KeyR))
	crateAt := func(point game.Vec2) *game.Transform {
		for at := range all.All() {
			if at.XY() == point {
				return at
			}
		}
		return nil
	}
	step := func(hero *game.Transform, by game.Vec2) {
		next := hero.XY().Add(by)
		crate := crateAt(next)
		beyond := next.Add(by)
		if cratesPlan.at(next) == '#' || crate != nil && (cratesPlan.at(beyond) == '#' || crateAt(beyond) != nil) {
			return
		}
		if crate != nil {
			crate.Move(by)
		}
		hero.Move(by)
		tally.Get().Moves++
	}

	g.Start(func(t *game.Tick) {
		cratesPlan.show(t, "#.")
		cratesPlan.spawnHero(t, "player", '@')
		for _, at := range cratesPlan.all('$') {
			t.Spawn(game.At(at.X, at.Y), game.Box(0.8, 0.8, game.Hex(0xb07840)), Crate{})
		}
	})
	g.System("turn", func(t *game.Tick) {
		hero := game.Get[game.Transform](t, t.Find("player"))
		for _, move := range moves {
			if move.Pressed(t) {
				step(hero, move.by)
				return
			}
		}
		if restart.Pressed(t) {
			hero.SetXY(cratesPlan.all('@')[0])
			starts := cratesPlan.all('$')
			for at := range all.All() {
				at.SetXY(starts[0])
				starts = starts[1:]
			}
		}
	})
	g.Facts(func(*game.Tick) any {
		solved := true
		for at := range all.All() {
			solved = solved && cratesPlan.at(at.XY()) == '.'
		}
		return map[string]any{"solved": solved, "moves": tally.Read().Moves}
	})
}
