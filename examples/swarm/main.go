// Swarm is the benchmark: `--setup spawn:N` makes N small sprites bounce round the surface.
// With `spawn:N:mixed` they are larger, from eight pictures, and each turns, is animated and is sorted by Y.
package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const (
	dotSide     = 4 // pixels
	critterSide = 24
	initial     = 5_000

	critterFiles    = 8
	framesPerFile   = 4
	framesPerSecond = 8
	maxSpin         = 0.05 // radians a tick
)

// Velocity is in pixels a second.
type Velocity struct{ game.Vec2 }

// Critter is how a mixed sprite turns, and where it is in its animation.
type Critter struct {
	Spin  geom.Quat // in one tick
	Frame float32
}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	swarm := game.Query2[game.Transform, Velocity](g)
	critters := game.Query3[game.Transform, game.Sprite, Critter](g)

	g.Start(func(t *game.Tick) { spawnDots(t, initial) })
	g.Command("spawn:<count>[:<kind>]", "Replace the swarm with so many dots, or with mixed sprites.",
		func(t *game.Tick, args *game.Args) error {
			count := args.Int(0, 0, 100_000_000)
			spawn := spawnDots
			switch kind := args.String(1); kind {
			case "", "dots":
			case "mixed":
				spawn = spawnCritters
			default:
				return fmt.Errorf("the kind is %q: write dots or mixed", kind)
			}
			swarm.DespawnAll()
			spawn(t, count)
			return nil
		})
	g.Facts(func(*game.Tick) any { return map[string]int{"sprites": swarm.Len()} })

	g.System("bounce", game.InLanes(swarm, func(t *game.Tick, c game.Chunk2[game.Transform, Velocity]) {
		edge := edge(t)
		dt := t.Dt
		for i := range c.A {
			at := &c.A[i].Position
			v := &c.B[i]
			at.X, v.X = bounce(at.X+v.X*dt, v.X, edge.X)
			at.Y, v.Y = bounce(at.Y+v.Y*dt, v.Y, edge.Y)
		}
	}))
	g.System("animate", game.InLanes(critters, func(t *game.Tick, c game.Chunk3[game.Transform, game.Sprite, Critter]) {
		for i := range c.A {
			animate(&c.A[i], &c.B[i], &c.C[i], t.Dt)
		}
	}))
}

// edge is how far a sprite's centre may be from the middle of the surface.
func edge(t *game.Tick) game.Vec2 {
	return t.Surface().Size().Sub(game.V2(dotSide, dotSide)).Scale(0.5)
}

func bounce(at, speed, edge float32) (float32, float32) {
	switch {
	case at > edge:
		return 2*edge - at, -speed
	case at < -edge:
		return -2*edge - at, -speed
	}
	return at, speed
}

func animate(at *game.Transform, sprite *game.Sprite, critter *Critter, dt float32) {
	at.Rotation = critter.Spin.Mul(at.Rotation)
	critter.Frame += framesPerSecond * dt
	if critter.Frame >= framesPerFile {
		critter.Frame -= framesPerFile
		at.Rotation = at.Rotation.Normalize() // or rounding would add up
	}
	sprite.Source = scene.Cell(int(critter.Frame), 0, critterSide, critterSide)
}

// launch returns a random place on the surface, and a random velocity.
func launch(t *game.Tick) (game.Transform, Velocity) {
	random := t.Rand()
	at := random.In(game.Rect{Min: edge(t).Neg(), Max: edge(t)})
	heading := random.Direction()
	return game.At(at.X, at.Y), Velocity{heading.Scale(random.Range(40, 200))}
}

func spawnDots(t *game.Tick, count int) {
	dot := t.Image("dot.png")
	for range count {
		at, velocity := launch(t)
		t.Spawn(at, velocity, game.Sprite{Image: dot, Color: geom.HSV(t.Rand().Float(), 0.6, 1)})
	}
}

func spawnCritters(t *game.Tick, count int) {
	var pictures [critterFiles]asset.Image
	for i := range pictures {
		pictures[i] = t.Image(fmt.Sprintf("critter%d.png", i))
	}
	random := t.Rand()
	for i := range count {
		at, velocity := launch(t)
		sprite := game.Sprite{Image: pictures[i%critterFiles], YSort: true}
		critter := Critter{Spin: geom.QuatZ(random.Range(-maxSpin, maxSpin)), Frame: random.Range(0, framesPerFile)}
		at.SetAngle(random.Range(0, geom.Tau))
		animate(&at, &sprite, &critter, 0)
		t.Spawn(at, velocity, sprite, critter)
	}
}
