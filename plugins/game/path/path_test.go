package path_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/path"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func start(t *testing.T) (run *gametest.Run, paths *path.Module, arrivals *int) {
	arrivals = new(int)
	run = gametest.New(t, func(g *game.Game) {
		paths = path.Use(g)
		g.System("count", func(*game.Tick) {
			for range paths.Arrivals.All() {
				*arrivals++
			}
		})
	}, gametest.Options{})
	return run, paths, arrivals
}

func TestCircle(t *testing.T) {
	run, paths, _ := start(t)
	run.Do(func(tick *game.Tick) {
		const r = 7
		center := geom.V2(3, -2)
		paths.Create(tick, "ring", path.Circle(tick, center, r))
		ring := paths.Find(tick, "ring")
		Near(t, "the length", paths.Length(tick, ring), 2*geom.Pi*r, 1e-4)
		for angle := float32(0.05); angle < 6.2; angle += 0.1 {
			out := geom.Direction(angle)
			place := paths.Sample(tick, ring, (angle-geom.Tau)*r)
			Near(t, "the position's error", place.Position.XY().Dist(center.AddScaled(out, r)), 0, 1e-4)
			Near(t, "the tangent's error", place.Tangent.XY().Dist(out.Perp()), 0, 1e-4)
			Near(t, "the nearest distance", paths.Nearest(tick, ring, center.AddScaled(out, 9).Vec3(1)).Distance,
				angle*r, 1e-3)
		}
	})
}

func TestLineAndEdits(t *testing.T) {
	run, paths, _ := start(t)
	run.Do(func(tick *game.Tick) {
		e := paths.Create(tick, "l",
			path.Line(tick, geom.V3(0, 0, 0), geom.V3(3, 0, 0), geom.V3(3, 0, 0), geom.V3(3, 0, 4)))
		Near(t, "the length", paths.Length(tick, e), 7, 1e-5)
		Near(t, "z at 5", paths.Sample(tick, e, 5).Position.Z, 2, 1e-5)
		Near(t, "z past the end", paths.Sample(tick, e, 50).Position.Z, 4, 1e-5)
		game.Get[path.Path](tick, e).Closed = true
		Near(t, "the closed length", paths.Length(tick, e), 12, 1e-5)
		empty := paths.Create(tick, "empty", path.Path{Closed: true})
		if paths.Find(tick, "none") != 0 || paths.Sample(tick, empty, 1) != (path.Place{}) ||
			paths.Nearest(tick, 0, geom.Vec3{}) != (path.Place{}) {
			t.Error("a missing or empty path has a place")
		}
	})
}

// Each path is 12 to 14 long, so at 6 units a second a loop begins anew twice in 5 seconds.
func TestALoopTeleportsOnlyAcrossItsGap(t *testing.T) {
	for gap, want := range map[float32]uint32{0: 0, 0.01: 2, 2: 2} {
		run, _, _ := start(t)
		var e game.Entity
		run.Do(func(t *game.Tick) {
			e = t.Spawn(game.At(0, 0), path.Line(t, geom.V2(0, 0), geom.V2(6, 0), geom.V2(6, gap), geom.V2(0, gap)),
				path.Follower{Speed: 6, Mode: path.Loop})
		})
		run.Step(300)
		run.Do(func(tick *game.Tick) {
			if got := game.Read[game.Transform](tick, e).Teleports; got != want {
				t.Errorf("with ends %v apart it teleports %d times, want %d", gap, got, want)
			}
		})
	}
}

func TestUnevenCurveIsSampledEvenly(t *testing.T) {
	run, paths, _ := start(t)
	run.Do(func(tick *game.Tick) {
		e := paths.Create(tick, "c",
			path.Curve(tick, geom.V2(0, 0), geom.V2(1, 1), geom.V2(9, 0), geom.V2(9, 2), geom.V2(-4, 8)))
		for d := float32(0); d < paths.Length(tick, e)-0.05; d += 0.05 {
			Near(t, "a step", paths.Sample(tick, e, d).Position.Dist(paths.Sample(tick, e, d+0.05).Position), 0.05,
				5e-4)
		}
	})
}

func TestFollower(t *testing.T) {
	for name, c := range map[string]struct {
		follower path.Follower
		want     [4]float32 // x after 1, 2.5, 4 and 5.5 seconds
		arrivals int
	}{
		"once":      {path.Follower{Speed: 2}, [4]float32{2, 4, 4, 4}, 1},
		"loop":      {path.Follower{Speed: 2, Mode: path.Loop, Wait: 0.25}, [4]float32{2, 0.5, 3.5, 2}, 2},
		"ping-pong": {path.Follower{Speed: 2, Mode: path.PingPong, Wait: 0.25}, [4]float32{2, 3.5, 0.5, 2}, 2},
		"eased": {
			path.Follower{Speed: 1, Ease: ease.InQuad, Relative: true}, [4]float32{10.25, 11.5625, 14, 14}, 1,
		},
	} {
		run, _, arrivals := start(t)
		var e game.Entity
		run.Do(func(t *game.Tick) {
			e = t.Spawn(game.At(10, 0), path.Line(t, geom.V2(0, 0), geom.V2(4, 0)), c.follower)
		})
		for i, ticks := range []int{60, 90, 90, 90} {
			run.Step(ticks)
			run.Do(func(tick *game.Tick) {
				Near(t, name, game.Read[game.Transform](tick, e).Position.X, c.want[i], 1e-3)
			})
		}
		if *arrivals != c.arrivals {
			t.Errorf("%s arrived %d times", name, *arrivals)
		}
	}
}

func TestSurvives(t *testing.T) {
	Survives(t, nil, 90, func(g *game.Game) {
		paths := path.Use(g)
		g.Start(func(t *game.Tick) {
			ring := paths.Create(t, "ring", path.Circle(t, geom.Vec2{}, 1))
			t.Spawn(game.At(0, 0), path.Follower{Path: ring, Speed: 9, Mode: path.PingPong, Facing: path.Face2D})
			t.SpawnLocal(game.At(0, 0), path.Follower{Path: ring, Speed: -9, Mode: path.Loop, Facing: path.Face3D})
		})
		g.System("bend", func(t *game.Tick) { game.Get[path.Path](t, t.Find("ring")).Points.Items(t)[2].X += 0.01 })
	})
}
