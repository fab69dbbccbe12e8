package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

func TestOneBadNumberSpoilsNoOtherBody(t *testing.T) {
	for name, spoil := range map[string]func(*game.Transform, *physics.Body){
		"force":    func(_ *game.Transform, b *physics.Body) { b.Force.X = nan },
		"velocity": func(_ *game.Transform, b *physics.Body) { b.Velocity.Y = -inf },
		"spin":     func(_ *game.Transform, b *physics.Body) { b.Spin = 1e30 },
		"driven":   func(_ *game.Transform, b *physics.Body) { b.Kind, b.Velocity.X = physics.Kinematic, nan },
		"mass":     func(_ *game.Transform, b *physics.Body) { b.Mass = inf },
		"position": func(at *game.Transform, _ *physics.Body) { at.Position.X = nan },
	} {
		t.Run(name, func(t *testing.T) {
			var good, bad game.Entity
			r := start(t, func(t *game.Tick) {
				t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
				good = t.Spawn(game.At(0, 0.5), physics.Box(1, 1), physics.Body{})
				bad = t.Spawn(t.Named("bad"), game.At(3, 0.5), physics.Box(1, 1), physics.Body{})
			})
			r.Step(2)
			spoil(get[game.Transform](r, bad), get[physics.Body](r, bad))
			r.Step(10)
			Near(t, "the good body's drift", r.at(good).Dist(geom.V2(0, 0.5)), 0, 0.01)
			if name != "position" {
				Near(t, "the bad body's drift", r.at(bad).Dist(geom.V2(3, 0.5)), 0, 0.01)
			}
			Warned(t, r.Run, "physics-bad-number", "bad")
		})
	}
}

func TestCharactersWithOddNumbersStayPut(t *testing.T) {
	for name, c := range map[string]struct {
		room float32 // between two walls
		physics.Character
	}{
		"NaN":                   {5, physics.Character{Velocity: geom.V2(nan, 0)}},
		"squeezed, nearly idle": {0.99, physics.Character{Velocity: geom.V2(1e-25, 0), Floating: true}},
		"squeezed, other way":   {0.99, physics.Character{Velocity: geom.V2(-1e-25, 0), Floating: true}},
		"any slope":             {1.02, physics.Character{Velocity: geom.V2(3, 0), MaxSlope: 90}},
	} {
		var hero game.Entity
		r := start(t, func(t *game.Tick) {
			t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
			t.Spawn(game.At(-c.room/2-0.5, 5), physics.Box(1, 10))
			t.Spawn(game.At(c.room/2+0.5, 5), physics.Box(1, 10))
			hero = t.Spawn(game.At(0, 0.51), physics.Box(1, 1), c.Character)
		})
		r.Step(10)
		Near(t, name+": the drift", r.at(hero).Dist(geom.V2(0, 0.51)), 0, 0.03)
	}
}

func TestASleeperSlidesOnceItsSlopeIsSlippery(t *testing.T) {
	const angle = 0.2
	var slope, crate game.Entity
	r := start(t, func(t *game.Tick) {
		at := game.At(0, 0)
		at.SetAngle(angle)
		slope = t.Spawn(at, physics.Box(40, 1))
		at.SetXY(geom.Direction(angle).Perp())
		crate = t.Spawn(at, physics.Box(1, 1), physics.Body{})
	})
	r.Step(60)
	if !get[physics.Body](r, crate).Asleep {
		t.Fatal("the crate is awake")
	}
	get[physics.Collider](r, slope).Slippery = true
	r.Step(60)
	Near(t, "the speed after a second", get[physics.Body](r, crate).Velocity.Len(), 9.81*geom.Sin(angle), 0.02)
}

// The flipper turns 0.5 radians a tick: where the ball is, four times its own thickness and the ball's.
func TestAFastFlipperHitsABall(t *testing.T) {
	const spin, arm = 30, 1.6
	for angle := float32(0.6); angle < 1.1; angle += 0.1 {
		var ball game.Entity
		r := start(t, func(t *game.Tick) {
			t.Spawn(game.At(0, 0), physics.Box(4, 0.1), physics.Body{Kind: physics.Kinematic, Spin: spin})
			ball = t.Spawn(game.Transform{Position: geom.Direction(angle).Scale(arm).Vec3(0)},
				physics.Circle(0.05), physics.Body{Weightless: true})
		})
		r.Step(4)
		Near(t, fmt.Sprint("the speed of a ball at ", angle),
			get[physics.Body](r, ball).Velocity.Len(), spin*arm, spin*arm/4)
	}
}

func TestASpinningRodDoesNotPassAPeg(t *testing.T) {
	for angle := float32(0.6); angle < 1.1; angle += 0.1 {
		var rod game.Entity
		r := start(t, func(t *game.Tick) {
			t.Spawn(game.Transform{Position: geom.Direction(angle).Scale(1.2).Vec3(0)}, physics.Circle(0.05))
			rod = t.Spawn(game.At(0, 0), physics.Box(4, 0.1), physics.Body{Spin: 30, Weightless: true})
		})
		r.Step(5)
		// Held at a distance d from its middle, a rod keeps I / (I + m d²) of its spin.
		const gyration = (4*4 + 0.1*0.1) / 12
		Near(t, fmt.Sprint("the spin past a peg at ", angle), get[physics.Body](r, rod).Spin,
			30*gyration/(gyration+1.2*1.2), 3)
	}
}

func TestAVanishingMapDoesNotStallACharacter(t *testing.T) {
	var hero game.Entity
	r := start(t, func(t *game.Tick) {
		game.Get[game.Transform](t, level(t)).Scale = geom.V3(1e-9, 1e-9, 1)
		hero = t.Spawn(game.At(0, 0.4), physics.Box(1, 1), physics.Character{Floating: true, Velocity: geom.V2(0, 1)})
	})
	r.Step(60)
	Near(t, "the drift sideways", r.at(hero).X, 0, 0.01)
}

func TestCastsMissAMapThatALoopHasDespawned(t *testing.T) {
	var phys *physics.Module
	var maps *world.Query1[scene.Tilemap]
	run := gametest.New(t, func(g *game.Game) {
		phys, maps = physics.Use(g), game.Query1[scene.Tilemap](g)
		g.Start(func(t *game.Tick) { level(t) })
	}, gametest.Options{Assets: assets})
	run.Do(func(tick *game.Tick) {
		meetsFloor := func() bool {
			phys.Refresh(tick)
			_, hit := phys.Ray(tick, geom.V2(3.5, 0), geom.V2(3.5, -9), physics.Filter{})
			return hit
		}
		if !meetsFloor() {
			t.Fatal("a ray misses the floor")
		}
		for e := range maps.All() {
			tick.Despawn(e)
			if meetsFloor() {
				t.Error("a ray meets the floor of a despawned map")
			}
		}
	})
}

func TestCastsSkipWhatTheAskerCarries(t *testing.T) {
	var hero game.Entity
	r := start(t, func(t *game.Tick) {
		hero = t.Spawn(game.At(0, 0), physics.Box(1, 1), physics.Character{})
		t.Spawn(game.At(1, 0), physics.Circle(0.2), game.Parent{Entity: hero})
		t.Spawn(game.At(5, 0), physics.Box(2, 2))
	})
	r.Do(func(tick *game.Tick) {
		hit, _ := r.Ray(tick, geom.V2(0, 0), geom.V2(9, 0), physics.Filter{Except: hero})
		Near(t, "the distance to the wall", hit.Distance, 4, 1e-3)
	})
}

// Each map has one solid tile, 32 pixels by 16, in cell (1, 1).
func TestTilesOfEveryLayoutAreSolid(t *testing.T) {
	for layout, want := range map[string]struct {
		center geom.Vec2 // in pixels
		corner float32   // along (2, 1) from there to the outline, in pixels across
	}{
		`"orthogonal"`: {geom.V2(48, 24), 16},
		`"isometric"`:  {geom.V2(48, 24), 8},
		`"staggered" staggeraxis="y" staggerindex="odd"`:                    {geom.V2(64, 16), 8},
		`"hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8"`:  {geom.V2(64, 20), 32.0 / 3},
		`"hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="16"`: {geom.V2(40, 32), 32.0 / 3},
	} {
		file := `<map orientation=` + layout + ` width="3" height="3" tilewidth="32" tileheight="16">
<tileset firstgid="1" tilewidth="32" tileheight="16"><image source="a.png" width="32" height="16"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
<layer name="ground" width="3" height="3"><data encoding="csv">0,0,0,0,1,0,0,0,0</data></layer></map>`
		var phys *physics.Module
		run := gametest.New(t, func(g *game.Game) {
			phys = physics.Use(g)
			g.Start(func(t *game.Tick) { t.Spawn(game.At(0, 0), tilemap.New(t, "m.tmx", 0)) })
		}, gametest.Options{Assets: Files("a.png", "", "m.tmx", file)})
		run.Do(func(tick *game.Tick) {
			center := want.center.Mul(geom.V2(1, -1))
			for _, out := range []geom.Vec2{{X: 1, Y: 0.5}, {X: -1, Y: 0.5}, {X: 1, Y: -0.5}, {X: -1, Y: -0.5}} {
				hit, _ := phys.Ray(tick, center.AddScaled(out, 100), center, physics.Filter{})
				Near(t, layout+": the hit's error", hit.Point.Dist(center.AddScaled(out, want.corner)), 0, 0.01)
			}
		})
	}
}

// Sweeps hold a body back for part of a tick, which must neither trap it in the air nor let it out.
func TestWhirlingRodsStayInARoomAndComeDown(t *testing.T) {
	for seed := range uint64(8) {
		var rods []game.Entity
		r := start(t, func(t *game.Tick) {
			for _, side := range []float32{-5, 5} {
				t.Spawn(game.At(side, 0), physics.Box(0.1, 10))
				t.Spawn(game.At(0, side), physics.Box(10, 0.1))
			}
			random := game.NewRandom(seed)
			for i := range 6 {
				body := physics.Body{
					Velocity: random.Direction().Scale(random.Range(0, 60)), Spin: random.Range(-80, 80),
				}
				rods = append(rods, t.Spawn(game.At(0, float32(i-3)), physics.Box(random.Range(1, 4), 0.1), body))
			}
		})
		r.Step(600)
		for _, rod := range rods {
			if at := r.at(rod); !(geom.Abs(at.X) < 5 && at.Y > -5 && at.Y < -2) ||
				get[physics.Body](r, rod).Velocity.Len() > 0.5 {
				t.Errorf("seed %d: a rod is at %v: %+v", seed, at, get[physics.Body](r, rod))
			}
		}
	}
}
