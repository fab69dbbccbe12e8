// Camera follows a dot round a field that is larger than the window, and stops
// at its edges. The arrows move; Space shakes.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

var field = geom.RectXYWH(0, 0, 48, 28)

func build(t *game.Tick) {
	for row := range 14 {
		for column := range 24 {
			x, y := float32(column), float32(row)
			tile := game.Shape{Size: game.V2(1.85, 1.85), Corner: 0.2, Color: geom.HSV(0.45+x/70, 0.5, 0.3+y/40)}
			t.Spawn(game.At3(2*x+1, 2*y+1, -1), tile)
		}
	}
	player := t.Spawn(t.Named("player"), game.At(24, 14), game.Circle(0.5, game.Hex(0xffe08a)))
	t.SpawnLocal(t.Named("camera"), game.At(0, 0), game.Camera{Height: 13.5},
		camera.Follow{Target: player, Lag: 0.2, DeadZone: game.V2(3, 2), Lead: game.V2(0.4, 0.2)},
		camera.Bounds{Rect: field})
}

func main() {
	game.Main(func(g *game.Game) {
		cameras := camera.Use(g)
		move := g.Vector("move", game.Arrows(), game.LeftStick())
		stomp := g.Button("stomp", game.Keys(input.Space))

		g.Start(build)
		g.System("move", func(t *game.Tick) {
			at := game.Get[game.Transform](t, t.Find("player"))
			next := at.XY().AddScaled(move.Vector(t), 12*t.Dt)
			at.SetXY(field.Grow(-0.5).Clamp(next))
			if stomp.Pressed(t) {
				cameras.Shake(t, 0.6, 0.5)
			}
		})
	})
}
