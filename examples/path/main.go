// Path sends cars round a circuit at an even speed, dots the circuit at even
// distances, and marks its nearest point to the mouse.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/path"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func main() {
	game.Main(func(g *game.Game) {
		paths := path.Use(g)
		aim := g.Vector("aim", game.Aim())

		g.Start(func(t *game.Tick) {
			circuit := paths.Create(t, "circuit", path.Curve(t,
				game.V2(-500, 0), game.V2(-330, 240), game.V2(-40, 110), game.V2(330, 250),
				game.V2(510, 20), game.V2(300, -240), game.V2(20, -110), game.V2(-330, -240)).Loop())
			length := paths.Length(t, circuit)
			for i := range 120 {
				place := paths.Sample(t, circuit, length*float32(i)/120)
				t.Spawn(game.At3(place.Position.X, place.Position.Y, -1), game.Circle(4, game.Hex(0x667299)))
			}
			for i := range 6 {
				car := game.Shape{Size: game.V2(56, 28), Corner: 10, Color: geom.HSV(float32(i)/6, 0.6, 1)}
				t.Spawn(game.At(0, 0), car, path.Follower{
					Path: circuit, Speed: 300, Distance: length * float32(i) / 6, Mode: path.Loop, Facing: path.Face2D,
				})
			}
			t.Spawn(t.Named("marker"), game.At(0, 0), game.Shape{Size: game.V2(34, 34), Ellipse: true, Stroke: 4})
		})
		g.System("mark", func(t *game.Tick) {
			nearest := paths.Nearest(t, paths.Find(t, "circuit"), aim.Vector(t).Vec3(0))
			game.Get[game.Transform](t, t.Find("marker")).Position = nearest.Position
		})
	})
}
