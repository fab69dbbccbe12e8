package game_test

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// A ball that the arrow keys steer.
func ExampleMain() {
	type Ball struct {
		Speed float32 `og:"tunable,min=0,max=1000,default=300"`
	}
	game.Main(func(g *game.Game) {
		steer := g.Vector("steer", game.Arrows(), game.LeftStick())
		balls := game.Query2[game.Transform, Ball](g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, 0), game.Circle(20, game.Hex(0xffcc00)), Ball{})
		})
		g.System("steer", func(t *game.Tick) {
			for at, ball := range balls.All() {
				at.Move(steer.Vector(t).Scale(ball.Speed * t.Dt))
			}
		})
	})
}

// One system tells another, and tests, that a point was scored.
func ExampleEvent() {
	type Scored struct{ Points int32 }
	type Score struct{ Total int32 }
	game.Main(func(g *game.Game) {
		fire := g.Button("fire", game.Keys(input.Space))
		scored := game.Event[Scored](g)
		score := game.Resource[Score](g)
		g.System("fire", func(t *game.Tick) { scored.Send(t, Scored{Points: 10}) }, game.If(fire.Pressed))
		g.System("count", func(*game.Tick) {
			for event := range scored.All() {
				score.Get().Total += event.Points
			}
		})
	})
}

// A module that despawns what has lived long enough. Its system is declared once, however often it is used.
func ExampleModule() {
	type Lifetime struct{ Left game.Timer }
	type Expired struct{ Entity game.Entity }
	type Module struct{ Expired game.Events[Expired] }
	use := func(g *game.Game) *Module {
		return game.Module(g, func(g *game.Game) *Module {
			m := &Module{game.Event[Expired](g)}
			mortals := game.Query1[Lifetime](g)
			g.System("lifetimes", func(t *game.Tick) {
				for e, life := range mortals.All() {
					if life.Left.Tick(t) {
						m.Expired.Send(t, Expired{e})
						t.Despawn(e)
					}
				}
			}, game.Last())
			return m
		})
	}
	game.Main(func(g *game.Game) {
		use(g)
		g.Start(func(t *game.Tick) { t.Spawn(Lifetime{game.After(2)}) })
	})
}
