package tween_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

type Score struct{ Shown int32 }

type rig struct {
	*gametest.Run
	e    game.Entity
	done int
}

func start(t *testing.T, begin func(t *game.Tick, e game.Entity)) *rig {
	r := &rig{}
	r.Run = gametest.New(t, func(g *game.Game) {
		tweens := tween.Use(g)
		game.Resource[Score](g)
		g.Start(func(t *game.Tick) {
			r.e = t.Spawn(game.At3(1, 2, 3))
			begin(t, r.e)
		})
		g.Late("count", func(*game.Tick) {
			for range tweens.Ended.All() {
				r.done++
			}
		})
	}, gametest.Options{})
	return r
}

func (r *rig) after(ticks int) (at *game.Transform) {
	r.Step(ticks)
	r.Do(func(t *game.Tick) { at = game.Read[game.Transform](t, r.e) })
	return at
}

func TestSequenceOfVectorAndNumber(t *testing.T) {
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.By(t, e, "og.Transform.position.x", 10).After(1).Over(0.5).Start(t)
		tween.To(t, e, "og.Transform.position", 5, 6).Eased(ease.InQuad).Start(t)
	})
	for _, want := range []geom.Vec3{geom.V3(2, 3, 3), geom.V3(5, 6, 3), geom.V3(15, 6, 3), geom.V3(15, 6, 3)} {
		Near(t, "the error", r.after(30).Position.Dist(want), 0, 1e-4)
	}
	if r.done != 2 || r.World.Len() != 1 {
		t.Errorf("%d are done, and %d entities are left", r.done, r.World.Len())
	}
}

func TestAngleGoesTheLongWayAndBack(t *testing.T) {
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.To(t, e, "og.Transform.angle", 6).Bounce(2).ThenDespawn().Start(t)
	})
	Near(t, "the angle going", r.after(20).Angle(), 2, 1e-4)
	Near(t, "the angle coming back", r.after(90).Angle(), 1, 1e-4)
	if r.after(9) == nil || r.after(1) != nil {
		t.Error("it was not despawned at the 120th tick")
	}
}

func TestPauseStopsAllButRealTime(t *testing.T) {
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.To(t, e, "og.Transform.position.x", 9).Start(t)
		count := tween.To(t, 0, "Score.shown", 100)
		count.RealTime = true
		count.Start(t)
		t.Pause(true)
	})
	Near(t, "x", r.after(20).Position.X, 1, 0)
	Near(t, "the score",
		float32(world.Reflect(r.World).Resource(world.Reflect(r.World).Schema().Type("Score")).Index(0).Float()), 33, 0)
}

func TestMistakesWarn(t *testing.T) {
	r := start(t, func(t *game.Tick, e game.Entity) {
		for _, path := range []string{
			"og.Transfor.position", "og.Transform.place", "og.Sprite.color", "og.Transform.position.x",
		} {
			tween.To(t, e, path, 1, 2).Start(t)
		}
	})
	r.Step(1)
	Warned(t, r.Run, "field-unknown", "place", "has no og.Sprite", "tween-bad-value")
}

func TestABadFieldIsReportedAtLoad(t *testing.T) {
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.To(t, e, "og.Transform.place", 1).After(60).Start(t)
		tween.To(t, e, "og.Transform.angle", 1, 2).After(60).Start(t)
	})
	Warned(t, r.Run, "place", "tween-bad-value")
}

func TestFromAScene(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) { tween.Use(g) }, gametest.Options{
		Settings: plugins.Settings{Scene: "s.toml"},
		Assets: Files("s.toml", `[entities.a."og.Sprite"]
[entities.a."og.Tween"]
field = "og.Sprite.color.a"
to = [0.0]
duration = 1.0
ease = "outQuad"`),
	})
	run.Step(30)
	run.Do(func(tick *game.Tick) {
		Near(t, "alpha", game.Read[game.Sprite](tick, tick.Find("a")).Color.A, 0.25, 1e-4)
	})
}

func TestSurvives(t *testing.T) {
	Survives(t, nil, 60, func(g *game.Game) {
		tween.Use(g)
		g.Start(func(t *game.Tick) {
			tween.By(t, t.SpawnLocal(game.At(0, 0)), "og.Transform.angle", 3).Over(0.2).Bounce(tween.Forever).Start(t)
		})
		g.System("fade", func(t *game.Tick) {
			tween.To(t, t.Spawn(game.Sprite{}), "og.Sprite.color", 0, 0, 0, 0).Over(0.1).ThenDespawn().Start(t)
		})
	})
}

func TestTheLaterTweenTakesAFieldOver(t *testing.T) {
	const x = "og.Transform.position.x"
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.To(t, e, x, 101).Over(2).Start(t)
		tween.To(t, e, x, 0).After(0.5).Over(0.5).Start(t)
	})
	for _, want := range []float32{13.5, 26, 13, 0, 0, 0, 0, 0} { // each quarter of a second
		Near(t, "x", r.after(15).Position.X, want, 1e-3)
	}
	if r.done != 2 || r.World.Len() != 1 {
		t.Errorf("%d are done, and %d entities are left", r.done, r.World.Len())
	}
}

func TestAnEndlessTweenGoesOnAfterAnother(t *testing.T) {
	const x = "og.Transform.position.x"
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.To(t, e, x, -3).After(0.25).Over(0.5).Start(t)
		tween.To(t, e, x, 9).Over(2).Repeat(tween.Forever).Start(t)
		tween.By(t, e, x, 40).After(1.25).Repeat(tween.Forever).Start(t) // which replaces that for good
	})
	for _, want := range []float32{2, -0.5, -3, 5, 6, 16, 26} {
		Near(t, "x", r.after(15).Position.X, want, 1e-3)
	}
	if r.World.Len() != 2 {
		t.Errorf("%d entities are left", r.World.Len())
	}
}

func TestNoPlaysChangeNothing(t *testing.T) {
	r := start(t, func(t *game.Tick, e game.Entity) {
		tween.To(t, e, "og.Transform.position.x", 5).Repeat(0).Start(t)
		t.Add(e, tween.To(t, 0, "og.Transform.position.y", 5).Bounce(0))
	})
	if at := r.after(90).Position; at != geom.V3(1, 2, 3) || r.done != 2 {
		t.Errorf("it is at %v, and %d are done", at, r.done)
	}
}
