package game_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Planet is moved by ordinary float code, full of products that a compiler would like to fuse.
type Planet struct {
	At, Velocity game.Vec2
	Heat         float64
	Cell         int32
	Residue      float32
}

// The operands are variables so that the sum is made at run time: 0 unfused, 2^-24 fused.
var nearOne, minusItsSquare float32 = 1 + 1.0/(1<<12), -(1 + 1.0/(1<<11))

// TestOrdinaryFloatsHaveOneHash is also run for arm64 and amd64 v3, and without inlining. The orbits are
// chaotic, so one differing bit changes every later value.
func TestOrdinaryFloatsHaveOneHash(t *testing.T) {
	var state uint64 // of the planets alone, so that new engine resources do not move it
	run := gametest.New(t, func(g *game.Game) {
		planets := game.Query1[Planet](g)
		g.Start(func(t *game.Tick) {
			for range 8 {
				t.Spawn(Planet{At: t.Rand().Direction().Scale(t.Rand().Range(1, 3)), Velocity: t.Rand().Direction()})
			}
		})
		g.System("orbit", func(t *game.Tick) {
			for _, p := range planets.All() {
				for _, other := range planets.All() {
					to := other.At.Sub(p.At)
					p.Velocity = p.Velocity.AddScaled(to, t.Dt/geom.Pow(to.LenSq()+0.1, 1.5))
				}
				p.At.X += p.Velocity.X * t.Dt
				p.At.Y += p.Velocity.Y * t.Dt
				p.Heat = math.Sin(p.Heat*3) + math.Atan2(float64(p.At.Y),
					float64(p.At.X))*geom.Exp(-math.Hypot(p.Heat, 1))
				p.Cell = int32(p.At.X * 1e9)
				p.Residue = nearOne*nearOne + minusItsSquare
				state = state*31 + math.Float64bits(p.Heat) + uint64(p.Cell)
			}
		})
	}, gametest.Options{Settings: plugins.Settings{Seed: 7}})
	for _, want := range []string{"f72fe2b9b6dba6ae", "248f60c2079665f7", "9862de7448292575", "ec4321fd7b8189a2"} {
		run.Step(2500)
		if got := fmt.Sprintf("%016x", state); got != want {
			t.Errorf("by tick %d the digest is %s, want %s", run.World.Tick(), got, want)
		}
	}
	run.Do(func(tick *game.Tick) { equal(t, "a*a+c", game.Get[Planet](tick, tick.Find("#0.1")).Residue, 0) })
}
