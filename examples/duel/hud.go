package main

import (
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
)

// declareHUD keeps the scene's captions and markers true to the match.
func declareHUD(g *game.Game, r *rules) {
	g.Late("scoreboard", func(t *game.Tick) {
		match := r.match.Read()
		caption(t, "leftScore").Text = t.Text(strconv.Itoa(int(match.Score[0])))
		caption(t, "rightScore").Text = t.Text(strconv.Itoa(int(match.Score[1])))

		scorer := sides[match.Scorer]
		banner := caption(t, "banner")
		banner.Hidden = match.Break == 0
		banner.Color = scorer.color.WithAlpha(min(match.Break*3, 1))
		banner.Text = t.Text("GOAL")
		if r.won() {
			banner.Text = t.Text(scorer.name + " WINS")
		}
	})

	g.Late("follow", func(t *game.Tick) {
		moveTo(t, t.Find("trail"), t.Find("puck"))

		marker := t.Find("you")
		own := t.Find("p" + strconv.Itoa(t.Seat()))
		game.Get[game.Shape](t, marker).Hidden = own == 0
		if own != 0 {
			moveTo(t, marker, own)
		}
	})
}

func caption(t *game.Tick, name string) *game.Caption { return game.Get[game.Caption](t, t.Find(name)) }

// moveTo puts an entity where a target is drawn.
func moveTo(t *game.Tick, e, target game.Entity) {
	game.Get[game.Transform](t, e).Position = t.Shown(target)
}
