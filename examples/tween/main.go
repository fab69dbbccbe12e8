// Tween races a dot along each of the curves that end slowly, and spins and
// tints a square.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func main() {
	game.Main(func(g *game.Game) {
		tween.Use(g)
		g.Start(func(t *game.Tick) {
			curves := []ease.Curve{
				ease.Linear, ease.OutSine, ease.OutQuad, ease.OutCubic, ease.OutExpo, ease.OutBack, ease.OutElastic,
				ease.OutBounce,
			}
			for i, curve := range curves {
				name := curve.EnumNames()[curve]
				y := 262 - 75*float32(i)
				t.Spawn(game.At(-440, y), game.Caption{Text: t.Text(name), Align: scene.AlignRight})
				t.Spawn(game.At3(-140, y, -1), game.Box(500, 4, game.Hex(0x39425a)))
				dot := t.Spawn(t.Named(name), game.At(-390, y), game.Circle(18, geom.HSV(float32(i)/9, 0.55, 1)))
				tween.By(t, dot, "og.Transform.position.x", 500).Over(2).Eased(curve).Repeat(tween.Forever).Start(t)
			}

			shape := game.Shape{Size: game.V2(160, 160), Corner: 24, Color: game.Hex(0x5ca8ff)}
			square := t.Spawn(game.At(440, 0), shape)
			spin := tween.To(t, square, "og.Transform.angle", geom.Tau)
			spin.Over(2).Eased(ease.InOutBack).Repeat(tween.Forever).Start(t)
			tween.To(t, square, "og.Shape.color", 1, 0.4, 0.6).Bounce(tween.Forever).Start(t)
		})
	})
}
