package orbit_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/orbit"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// yard has a hero at the origin, a wall whose face is at X = -2, and a crate behind the hero.
func yard(g *game.Game) {
	orbit.Use(g)
	g.Start(func(t *game.Tick) {
		t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(40, 1, 40))
		t.Spawn(game.At3(-2.5, 5, 0), physics3d.Box(1, 10, 40))
		t.Spawn(game.At3(0, 2, 3), physics3d.Box(1, 4, 1), physics3d.Body{})
		hero := t.Spawn(game.At3(0, 0.01, 0), physics3d.Character{})
		t.SpawnLocal(t.Named("eye"), game.At3(0, 0, 0), game.Camera{Fov: 50}, orbit.Camera{Target: hero})
	})
}

func eye(run *gametest.Run) (at game.Vec3, c orbit.Camera) {
	run.Do(func(t *game.Tick) {
		at, c = t.Placement(t.Find("eye")).Translation(), *game.Read[orbit.Camera](t, t.Find("eye"))
	})
	return at, c
}

func TestLookCirclesTheTargetAndKeepsOutOfWalls(t *testing.T) {
	run := gametest.New(t, yard, gametest.Options{})
	at, _ := eye(run)
	Near(t, "the first place's error", at.Dist(game.V3(0, 1.51+5*geom.Sin(0.3), 5*geom.Cos(0.3))), 0, 1e-3)
	if err := run.Action("look", []float32{1, 0}); err != nil {
		t.Fatal(err)
	}
	for tick := 1; tick <= 120; tick++ { // a whole turn, at 180 degrees a second
		run.Step(1)
		at, c := eye(run)
		Near(t, "the yaw's error", geom.WrapAngle(c.Yaw+geom.Pi*float32(tick)/60), 0, 1e-3)
		if at.X < -1.701 || tick == 30 && at.X > -1.699 {
			t.Fatalf("at tick %d it is at %v", tick, at)
		}
	}
	at, _ = eye(run)
	Near(t, "the distance once the wall has passed", at.Dist(game.V3(0, 1.51, 0)), 4.8, 0.2)
}

func TestMouseTurnsOnlyWithItsRightButtonDown(t *testing.T) {
	run := gametest.New(t, yard, gametest.Options{})
	move := func(x, y float32) (yaw, pitch float32) {
		run.Input(input.Event{Kind: input.KindPointer, Action: input.Move, X: x, Y: y})
		run.Step(1)
		_, c := eye(run)
		return c.Yaw, c.Pitch
	}
	yaw, _ := move(100, 100)
	Near(t, "the yaw after a plain move", yaw, 0, 1e-6)
	run.Input(input.Event{Kind: input.KindPointer, Action: input.Down, Button: input.ButtonRight, X: 100, Y: 100})
	yaw, pitch := move(0, 5000)
	Near(t, "the yaw after 100 pixels to the left", yaw, geom.Radians(15), 1e-4)
	Near(t, "the pitch at its limit", pitch, 1.3, 0)
}

func TestSurvives(t *testing.T) { Survives(t, nil, 20, yard) }
