// Swarm is the benchmark: `--setup spawn:N` makes N small sprites bounce round the surface.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	side    = 4 // of a sprite, in pixels
	initial = 5_000
)

// Velocity is in pixels a second.
type Velocity struct{ game.Vec2 }

func main() { game.Main(setup) }

func setup(g *game.Game) {
	swarm := game.Query2[game.Transform, Velocity](g)

	g.Start(func(t *game.Tick) { spawn(t, initial) })
	g.Command("spawn:<count>", "Replace the swarm with so many sprites.", func(t *game.Tick, args *game.Args) error {
		swarm.DespawnAll()
		spawn(t, args.Int(0, 0, 100_000_000))
		return nil
	})
	g.Facts(func(*game.Tick) any { return map[string]int{"sprites": swarm.Len()} })

	g.System("bounce", game.InLanes(swarm, func(t *game.Tick, c game.Chunk2[game.Transform, Velocity]) {
		edge, dt := edge(t), t.Dt
		for i := range c.A {
			at, v := &c.A[i].Position, &c.B[i]
			at.X, v.X = bounce(at.X+v.X*dt, v.X, edge.X)
			at.Y, v.Y = bounce(at.Y+v.Y*dt, v.Y, edge.Y)
		}
	}))
}

// edge is how far a sprite's centre may be from the middle of the surface.
func edge(t *game.Tick) game.Vec2 { return t.Surface().Size().Sub(game.V2(side, side)).Scale(0.5) }

func bounce(at, speed, edge float32) (float32, float32) {
	switch {
	case at > edge:
		return 2*edge - at, -speed
	case at < -edge:
		return -2*edge - at, -speed
	}
	return at, speed
}

func spawn(t *game.Tick, count int) {
	random, area := t.Rand(), game.Rect{Min: edge(t).Neg(), Max: edge(t)}
	dot := t.Image("dot.png")
	for range count {
		at, heading := random.In(area), random.Direction()
		t.Spawn(
			game.At(at.X, at.Y),
			Velocity{heading.Scale(random.Range(40, 200))},
			game.Sprite{Image: dot, Color: geom.HSV(random.Float(), 0.6, 1)},
		)
	}
}
