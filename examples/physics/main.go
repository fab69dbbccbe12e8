// Physics is a sandbox: a ball knocks down a pyramid, and a paddle stirs what
// rains on it. Click to fire; F1 shows what physics sees.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

var slate = game.Hex(0x44506b)

// solid spawns a box that looks as it collides. A corner of half its height makes a capsule or a ball.
func solid(t *game.Tick, at game.Transform, size game.Vec2, corner float32, color game.Color, more ...any) game.Entity {
	e := t.Spawn(at, physics.Collider{Size: size, Radius: corner}, game.Shape{Size: size, Corner: corner, Color: color})
	t.Add(e, more...)
	return e
}

func build(t *game.Tick) {
	t.SpawnLocal(game.At(0, 7), game.Camera{Height: 18})
	solid(t, game.At(0, -1), game.V2(34, 2), 0, slate)
	solid(t, game.At(-16.5, 8), game.V2(2, 20), 0, slate)
	solid(t, game.At(16.5, 8), game.V2(2, 20), 0, slate)
	solid(t, game.At(-8, 7), game.V2(6, 0.5), 0.25, slate, physics.Body{Kind: physics.Kinematic, Spin: 1})
	for row := range 10 {
		for i := range 10 - row {
			at := game.At(3+1.05*float32(i)+0.525*float32(row), 0.5+float32(row))
			color := geom.HSV(0.02+0.012*float32(row)+0.01*float32(i%2), 0.65, 0.95)
			solid(t, at, game.V2(1, 1), 0.08, color, physics.Body{})
		}
	}
}

func fire(t *game.Tick, target game.Vec2) {
	from := game.V2(-14, 2)
	ball := physics.Body{Mass: 12, Velocity: target.Sub(from).Normalize().Scale(40)}
	solid(t, game.At(from.X, from.Y), game.V2(1.4, 1.4), 0.7, game.Hex(0xf2f4f8), ball)
}

func main() {
	game.Main(func(g *game.Game) {
		phys, bodies := physics.Use(g), game.Query1[physics.Body](g, game.ReadOnly())
		shoot, aim := g.Button("fire", game.Mouse(input.ButtonLeft)), g.Vector("aim", game.Aim())
		overlay := g.Button("overlay", game.Keys(input.F1))

		g.Start(build)
		g.System("fire", func(t *game.Tick) {
			if shoot.Pressed(t) {
				fire(t, aim.Vector(t))
			} else if t.Tick() == 240 {
				fire(t, game.V2(8, 5))
			}
		})
		g.System("rain", func(t *game.Tick) {
			if r := t.Rand(); bodies.Len() < 140 {
				size := game.V2(0.6*float32(1+r.IntN(2)), 0.6)
				at := game.At(r.Range(-11, -5), 17)
				solid(t, at, size, 0.3, geom.HSV(r.Range(0.4, 0.6), 0.55, 0.9), physics.Body{SpinDamping: 2})
			}
		}, game.Every(6))
		g.Late("overlay", func(t *game.Tick) {
			if overlay.Pressed(t) {
				phys.Overlay.Get().Show = !phys.Overlay.Read().Show
			}
		})
		g.Facts(func(*game.Tick) any {
			asleep := 0
			for _, body := range bodies.All() {
				if body.Asleep {
					asleep++
				}
			}
			return map[string]int{"asleep": asleep}
		})
	})
}
