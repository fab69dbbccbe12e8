package camera_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

type rig struct {
	*gametest.Run
	*camera.Module
	hero, eye game.Entity
}

// start has a camera that shows 16 by 9 follow a hero who is at (5, 5).
func start(t *testing.T, follow camera.Follow, bounds geom.Rect) *rig {
	r := &rig{}
	r.Run = gametest.New(t, func(g *game.Game) {
		r.Module = camera.Use(g)
		g.Start(func(t *game.Tick) {
			r.hero = t.Spawn(game.At(5, 5))
			follow.Target = r.hero
			r.eye = t.SpawnLocal(game.At(0, 0), game.Camera{Height: 9}, follow, camera.Bounds{Rect: bounds})
		})
	}, gametest.Options{})
	r.Step(1)
	return r
}

func (r *rig) at(e game.Entity) (at *game.Transform) {
	r.Do(func(t *game.Tick) { at = game.Get[game.Transform](t, e) })
	return at
}

func TestFollow(t *testing.T) {
	r := start(t, camera.Follow{Lag: 0.25, DeadZone: geom.V2(2, 2), Offset: geom.V3(0, 1, 0)}, geom.Rect{})
	Near(t, "the error at first", r.at(r.eye).XY().Dist(geom.V2(5, 6)), 0, 0)
	r.at(r.hero).Move(geom.V2(9, 0.9))
	r.Step(30)
	Near(t, "the error after two half-lives", r.at(r.eye).XY().Dist(geom.V2(5+0.75*8, 6)), 0, 1e-3)
	r.at(r.hero).Teleport(geom.V3(-50, 0, 0))
	r.Step(1)
	Near(t, "the error after a teleport", r.at(r.eye).XY().Dist(geom.V2(-50, 1)), 0, 0)
}

func TestLead(t *testing.T) {
	r := start(t, camera.Follow{Lead: geom.V2(0.5, 0)}, geom.Rect{})
	r.at(r.hero).Move(geom.V2(0.1, 0.1))
	r.Step(1)
	Near(t, "the error", r.at(r.eye).XY().Dist(geom.V2(5.1+3, 5.1)), 0, 1e-3)
}

func TestBounds(t *testing.T) {
	r := start(t, camera.Follow{}, geom.RectXYWH(0, 0, 100, 6))
	Near(t, "the error", r.at(r.eye).XY().Dist(geom.V2(8, 3)), 0, 1e-4)
}

func TestShakeDiesAway(t *testing.T) {
	r := start(t, camera.Follow{}, geom.Rect{})
	r.Do(func(t *game.Tick) { r.Shake(t, 2, 0.5) })
	var most float32
	for tick := float32(1); tick <= 40; tick++ {
		r.Step(1)
		var offset float32
		r.Do(func(t *game.Tick) { offset = game.Read[game.Camera](t, r.eye).Shake.Len() })
		left := max(0, 1-tick/30)
		Near(t, "the offset", offset, 0, 2*left*left+1e-6)
		most = max(most, offset)
	}
	Near(t, "the largest offset", most, 1.5, 0.5)
}

func TestAShakeOfNoLengthLeavesNoOffset(t *testing.T) {
	r := start(t, camera.Follow{}, geom.Rect{})
	r.Do(func(t *game.Tick) { r.Shake(t, 2, 0.5) })
	r.Step(3)
	r.Do(func(t *game.Tick) { r.Shake(t, 9, 0) })
	r.Step(40)
	r.Do(func(tick *game.Tick) { Near(t, "the offset", game.Read[game.Camera](tick, r.eye).Shake.Len(), 0, 0) })
}

func TestSurvives(t *testing.T) {
	Survives(t, nil, 60, func(g *game.Game) {
		cameras := camera.Use(g)
		g.Start(func(t *game.Tick) {
			hero := t.Spawn(t.Named("hero"), game.At(0, 0))
			t.SpawnLocal(game.At(0, 0), game.Camera{}, camera.Follow{Target: hero, Lag: 0.1, Lead: geom.V2(1, 1)})
		})
		g.System("stomp", func(t *game.Tick) {
			game.Get[game.Transform](t, t.Find("hero")).Move(t.Rand().Direction())
			cameras.Shake(t, 1, 0.2)
		}, game.Every(7))
	})
}
