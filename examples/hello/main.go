// Hello is the smallest game: steer a ball with the arrow keys, and it bounces.
package main

import "github.com/ogkernel/ogkernel/plugins/game"

// Ball is a component: a plain struct that lives in the world.
type Ball struct {
	Velocity game.Vec2
	Bounce   float32 `og:"tunable,min=0,max=1,default=0.9"`
}

func main() {
	game.Main(func(g *game.Game) {
		steer := g.Axis("steer", game.Arrows(), game.LeftStick())
		balls := game.Query2[game.Transform, Ball](g)

		g.Start(func(t *game.Tick) {
			t.Spawn(t.Named("ball"), game.At(0, 200), game.Circle(40, game.Hex(0xffc857)), Ball{})
			t.Spawn(game.At(0, -300), game.Box(1280, 120, game.Hex(0x3a7d6b)))
		})

		g.System("bounce", func(t *game.Tick) {
			for at, ball := range balls.All() {
				ball.Velocity.X = 500 * steer.Value(t)
				ball.Velocity.Y -= 1500 * t.Dt
				at.Move(ball.Velocity.Scale(t.Dt))
				if at.Position.Y < -200 {
					at.Position.Y = -200
					ball.Velocity.Y *= -ball.Bounce
				}
			}
		})
	})
}
