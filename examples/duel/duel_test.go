package main

import (
	"os"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

func TestPlaytests(t *testing.T) {
	playtest.Options{Kernel: plugintest.Program(t, "ogkernel")}.TestFiles(t)
}

// Sixteen players who all chase the puck cannot squeeze it off the rink.
func TestScrumKeepsThePuckInPlay(t *testing.T) {
	var pinned int // ticks in which it is against the boards
	turn := plugins.Turn{Seats: make([]plugins.Seat, 16)}
	run := gametest.New(t, func(g *game.Game) {
		duel(g)
		skaters := game.Query2[game.Transform, Skater](g, game.ReadOnly())
		g.System("drop the puck by the boards", func(tick *game.Tick) {
			spot := boards(tick.Rand().Direction().Scale(2*halfLength), 17)
			game.Get[game.Transform](tick, tick.Find("puck")).Teleport(spot.Vec3(0))
		}, game.Every(5*60))
		g.Late("chase", func(tick *game.Tick) {
			puck := game.Read[game.Transform](tick, tick.Find("puck")).XY()
			inGoal := geom.Abs(puck.Y) < halfMouth && geom.Abs(puck.X) < halfLength+goalDepth
			if !inGoal && puck.Dist(boards(puck, 17)) > 0.01 {
				t.Fatalf("the puck is at %v at tick %d", puck, tick.Tick())
			}
			for at, skater := range skaters.All() {
				way := puck.Sub(at.XY()).AddScaled(tick.Rand().Direction(), 150).Normalize()
				record := input.Entry{X: way.X, Y: way.Y}.Append(nil)
				shoot := input.Entry{Index: 1, Pressed: tick.Rand().Chance(0.05)}
				turn.Seats[skater.Seat].Record = shoot.Append(record)
			}
			if puck.Dist(boards(puck, 18)) > 0 {
				pinned++
			}
		})
	}, gametest.Options{Assets: os.DirFS("assets"), Settings: plugins.Settings{Scene: "rink.toml"}, Deaf: true})
	for i := range turn.Seats {
		turn.Seats[i].State = plugins.SeatActual
	}
	for range 60 * 60 {
		if err := run.Try(plugins.Step{Turn: &turn}); err != nil {
			t.Fatal(err)
		}
	}
	if pinned < 300 || run.World.Find("p15") == 0 || run.Log() != "" {
		t.Errorf("pinned for %d ticks; log: %s", pinned, run.Log())
	}
}
