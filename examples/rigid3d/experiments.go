package main

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/orbit"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Facts is what the experiments measure.
type Facts struct {
	Speed float32 `json:"speed"` // of the ball, or else of the car
	Top   float32 `json:"top"`   // the height of the highest body's centre
	Awake int     `json:"awake"` // how many bodies are
}

func declareExperiments(g *game.Game) {
	things := game.Query1[game.Transform](g, game.OnlyShared())
	watch := func(t *game.Tick, target game.Entity, distance float32) {
		t.Add(t.Find("camera"), orbit.Camera{Target: target, Distance: distance, Offset: v3(0, 0.1, 0), Yaw: 0.5})
	}
	g.Command("roll:<degrees>", "Let a ball roll down a slope.", func(t *game.Tick, args *game.Args) error {
		things.DespawnAll()
		watch(t, buildSlope(t, geom.Radians(float32(args.Float(0, 0, 80)))), 6)
		return nil
	})
	g.Command("stack:<cubes>", "Stand cubes on one another.", func(t *game.Tick, args *game.Args) error {
		things.DespawnAll()
		cubes := args.Int(0, 1, 1000)
		buildStack(t, cubes)
		watch(t, t.Spawn(game.At3(0, float32(cubes)/2, 0)), 4+1.2*float32(cubes))
		return nil
	})
	g.Command("pile:<bodies>", "Heap bodies of every shape in a pit.", func(t *game.Tick, args *game.Args) error {
		things.DespawnAll()
		buildPile(t, args.Int(0, 1, 20000))
		watch(t, t.Spawn(game.At3(0, 2, 0)), 22)
		return nil
	})

	bodies := game.Query2[game.Transform, physics3d.Body](g, game.ReadOnly())
	g.Facts(func(t *game.Tick) any {
		facts := Facts{Top: -math.MaxFloat32}
		for e, row := range bodies.Rows() {
			at, body := row.Get()
			facts.Top = max(facts.Top, at.Position.Y)
			if !body.Asleep {
				facts.Awake++
			}
			if e == t.Find("ball") || e == t.Find("car") {
				facts.Speed = body.Velocity.Len()
			}
		}
		return facts
	})
}

// buildSlope returns the ball.
func buildSlope(t *game.Tick, angle float32) game.Entity {
	const length, radius, friction = 20000, 0.5, 3
	tilt := geom.QuatZ(-angle)
	slope := ground(t, v3(length, 1, 12))
	*game.Get[game.Transform](t, slope) = game.Transform{Position: tilt.Rotate(v3(0, -0.5, 0)), Rotation: tilt}
	game.Get[physics3d.Collider](t, slope).Friction = friction
	for i := range 100 { // posts, to show the speed by
		block(t, tilt.Rotate(v3(4*float32(i), 0.3, -3)), v3(0.2, 1, 0.2), chalk)
	}

	roller := ball(t, tilt.Rotate(v3(0, radius, 0)), radius, coral, t.Named("ball"), physics3d.Body{Sleepless: true})
	collider := game.Get[physics3d.Collider](t, roller)
	collider.Friction, collider.Bounce, collider.Rolling = friction, 0, 0
	return roller
}

func buildStack(t *game.Tick, cubes int) {
	ground(t, v3(600, 1, 600))
	for i := range cubes {
		block(t, v3(0, 0.5+float32(i), 0), v3(1, 1, 1), geom.HSV(0.05*float32(i%20), 0.55, 0.95), physics3d.Body{})
	}
}

func buildPile(t *game.Tick, bodies int) {
	const side = 10
	ground(t, v3(600, 1, 600))
	for _, edge := range []float32{-6.5, 6.5} {
		block(t, v3(edge, 1, 0), v3(1, 2, 14), stone)
		block(t, v3(0, 1, edge), v3(12, 2, 1), stone)
	}
	dropFox(t, v3(0, 0.5, 9))
	for i := range bodies {
		cell := v3(float32(i%side)-4.5, float32(i/side/side)+0.6, float32(i/side%side)-4.5)
		at, color := cell.Scale(1.1), geom.HSV(t.Rand().Range(0, 0.2), 0.6, 1)
		var e game.Entity
		switch i % 3 {
		case 0:
			e = block(t, at, v3(0.7, 0.5, 0.6), color, physics3d.Body{})
		case 1:
			e = ball(t, at, 0.4, color, physics3d.Body{})
		default:
			e = barrel(t, at, 0.35, 0.7, color, physics3d.Body{})
		}
		game.Get[game.Transform](t, e).Rotation = geom.QuatEuler(t.Rand().Range(0, 3), t.Rand().Range(0, 3), 0)
	}
}
