// Navigation sends a crowd through some halls, to wherever you click. Tab shows the overlay.
//
// `--setup open:PATH` shows any map of the Moving AI benchmarks instead, and `route:X0:Y0:X1:Y1` finds the shortest way
// across it. `--setup yard` shows agents on a mesh, in 3D.
package main

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
	"github.com/ogkernel/ogkernel/plugins/input"
)

const ownMap = "halls.map"

func main() {
	game.Main(func(g *game.Game) {
		grids, agents := navgrid.Use(g), nav.Use(g)
		maps := addMaps(g, grids)
		addYard(g)
		click, pointer := g.Button("click", game.Mouse(input.ButtonLeft)), g.Vector("pointer", game.Aim())
		overlay := g.Button("overlay", game.Keys(input.Tab))
		crowd := game.Query1[nav.Agent](g)

		g.Start(func(t *game.Tick) {
			if _, err := fs.Stat(t.Assets().FS(), ownMap); err == nil { // the assets may be someone else's
				t.Warn(maps.open(t, ownMap))
				spawnCrowd(t)
			}
		})
		g.System("send", func(t *game.Tick) {
			if click.Pressed(t) && t.Find("map") != 0 {
				for _, agent := range crowd.All() {
					agent.GoTo(pointer.Vector(t))
				}
			}
		})
		g.Late("overlay", func(t *game.Tick) {
			if overlay.Pressed(t) {
				agents.Overlay.Get().Show = !agents.Overlay.Read().Show
			}
		})
		g.Facts(func(*game.Tick) any {
			walking := 0
			for _, agent := range crowd.All() {
				if agent.Status == nav.Walking {
					walking++
				}
			}
			return map[string]any{"length": maps.route.Read().Length, "walking": walking}
		})
	})
}

func spawnCrowd(t *game.Tick) {
	for i := range 200 {
		agent := nav.Agent{Radius: 0.4, Speed: t.Rand().Range(4.5, 5.5)}
		agent.GoTo(game.V2(55, -16))
		color := game.Hex(0xffc857).Lerp(game.Hex(0xe9724c), t.Rand().Range(0, 1))
		t.Spawn(game.At(3+float32(i%10)*1.5, -3.5-float32(i/10)*1.5), game.Circle(agent.Radius, color), agent)
	}
}
