package physics3d_test

import (
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
)

// onFloor has a hero stand at the origin, with a wall whose face is at X = 4.
func onFloor(t *testing.T, c physics3d.Character, more func(t *game.Tick, hero game.Entity)) *rig {
	return newRig(t, gametest.Options{}, func(t *game.Tick) {
		t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(20, 1, 20))
		t.Spawn(t.Named("wall"), game.At3(5, 5, 0), physics3d.Box(2, 10, 20))
		more(t, t.Spawn(t.Named("hero"), game.At3(0, skin, 0), c))
	})
}

func alone(*game.Tick, game.Entity) {}

func TestACharacterNeverMeetsWhatItCarries(t *testing.T) {
	r := onFloor(t, physics3d.Character{}, func(t *game.Tick, hero game.Entity) {
		t.Spawn(game.At3(0.5, 1, 0), physics3d.Sphere(0.3), game.Parent{Entity: hero})
		t.Spawn(game.At3(0, 1, 0), physics3d.Sphere(1).AsTrigger(), game.Parent{Entity: hero})
	})
	r.Step(30)
	at, _ := r.hero()
	near(t, "the hero", at, game.V3(0, skin, 0), 1e-4)
	if len(r.events) > 0 {
		t.Errorf("its own trigger reports %v", r.events)
	}
	r.Do(func(tick *game.Tick) {
		hit, _ := r.space.Ray(tick, game.V3(0, 1, 0), game.V3(9, 1, 0), physics3d.Filter{Except: tick.Find("hero")})
		near(t, "its ray's hit", hit.Point, game.V3(4, 1, 0), 1e-4)
	})
}

func TestAJumpOutlastsStoppedTime(t *testing.T) {
	r := onFloor(t, physics3d.Character{}, alone)
	r.Step(2)
	r.Do(func(t *game.Tick) {
		game.Get[physics3d.Character](t, t.Find("hero")).Velocity.Y = 10
		t.SetTimeScale(0)
	})
	r.Step(5)
	r.Do(func(t *game.Tick) { t.SetTimeScale(1) })
	r.Step(30)
	at, _ := r.hero()
	near(t, "the top of the jump", at, game.V3(0, skin+10*10/(2*20.0), 0), 0.01)
}

func TestCharactersWithOddNumbersStayInTheWorld(t *testing.T) {
	r := onFloor(t, physics3d.Character{Velocity: game.V3(float32(math.Inf(-1)), 0, 0)}, alone)
	r.Step(5)
	at, _ := r.hero()
	near(t, "a hero of endless speed", at, game.V3(0, skin, 0), 1e-4)
	moduletest.Warned(t, r.Run, "physics-bad-number")

	r = onFloor(t, physics3d.Character{Velocity: game.V3(10, 0, 0), MaxSlope: 90}, alone)
	r.Step(60)
	at, _ = r.hero()
	near(t, "a hero who stands on any slope", at, game.V3(4-0.4-skin, skin, 0), 0.01)
}

func TestARefreshInALoopForgetsTheDespawned(t *testing.T) {
	var phys *physics3d.Module
	run := gametest.New(t, func(g *game.Game) {
		phys = physics3d.Use(g)
		colliders := game.Query1[physics3d.Collider](g)
		g.Start(func(t *game.Tick) { t.Spawn(game.At3(5, 0, 0), physics3d.Sphere(1)) })
		g.System("shoot", func(tick *game.Tick) {
			for e := range colliders.All() {
				tick.Despawn(e)
				if hit, ok := phys.Ray(tick, game.Vec3{}, game.V3(9, 0, 0), physics3d.Filter{}); ok {
					t.Errorf("it hits %+v", hit)
				}
			}
		})
	}, gametest.Options{})
	run.Step(1)
}
