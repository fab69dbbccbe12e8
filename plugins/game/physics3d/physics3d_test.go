package physics3d_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const skin = 0.01

// rig is a game with the module, a log of its triggers' events, and a model of a unit cube.
type rig struct {
	*gametest.Run
	space  *physics3d.Module
	events []string
	each   func(*game.Tick) // runs in every step
}

func newRig(tb testing.TB, options gametest.Options, start func(t *game.Tick)) *rig {
	cube, err := gltf.Encode(gltf.Single(gltf.Primitive{
		Geometry: gltf.NewBox(), Material: gltf.NewMaterial(geom.V4(1, 1, 1, 1), 0, 1),
	}))
	if err != nil {
		tb.Fatal(err)
	}
	if options.Assets == nil {
		options.Assets = fstest.MapFS{}
	}
	options.Assets.(fstest.MapFS)["cube.glb"] = &fstest.MapFile{Data: cube}
	r := &rig{each: func(*game.Tick) {}}
	r.Run = gametest.New(tb, func(g *game.Game) {
		g.Online()
		r.space = physics3d.Use(g)
		g.Start(func(*game.Tick) { r.space.Settings.Get().Gravity.Y = -20 })
		g.Start(start)
		g.System("each", func(t *game.Tick) { r.each(t) })
		g.Late("log", func(t *game.Tick) {
			for c := range r.space.Began(t.Find("hero")) {
				r.events = append(r.events, fmt.Sprint(t.Tick(), " ", t.ID(c.Entity), " in ", t.ID(c.Other)))
			}
			for range r.space.Ended(t.Find("hero")) {
				r.events = append(r.events, fmt.Sprint(t.Tick(), " out"))
			}
		})
	}, options)
	return r
}

func (r *rig) hero() (at game.Vec3, c physics3d.Character) {
	r.Do(func(t *game.Tick) {
		at = game.Read[game.Transform](t, t.Find("hero")).Position
		c = *game.Read[physics3d.Character](t, t.Find("hero"))
	})
	return at, c
}

func near(t *testing.T, what string, got, want game.Vec3, tolerance float32) {
	t.Helper()
	if !(got.Dist(want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func floor(t *game.Tick) { t.Spawn(t.Named("floor"), game.At3(0, -0.5, 0), physics3d.Box(400, 1, 400)) }

func TestRaysMeetEachShapeThroughItsTransform(t *testing.T) {
	stretched := game.Transform{Position: game.V3(1, 0, 0), Scale: game.V3(2, 3, 1)}
	tilted := game.Transform{Position: game.V3(1, 0, 0), Rotation: geom.QuatZ(geom.Pi / 2)}
	for name, c := range map[string]struct {
		spawn func(t *game.Tick)
		top   float32 // above x = 1
	}{
		"box":           {func(t *game.Tick) { t.Spawn(stretched, physics3d.Box(1, 2, 1)) }, 3},
		"sphere":        {func(t *game.Tick) { t.Spawn(stretched, physics3d.Sphere(0.5)) }, 1.5},
		"capsule":       {func(t *game.Tick) { t.Spawn(stretched, physics3d.Capsule(0.25, 2)) }, 3},
		"lying capsule": {func(t *game.Tick) { t.Spawn(tilted, physics3d.Capsule(0.25, 2)) }, 0.25},
		"offset":        {func(t *game.Tick) { t.Spawn(tilted, physics3d.Collider{}.At(2, 0, 0)) }, 2.5},
		"mesh": {
			func(t *game.Tick) { t.Spawn(stretched, physics3d.Mesh(game.Asset[asset.Model](t, "cube.glb"))) }, 1.5,
		},
		"child": {func(t *game.Tick) {
			t.Spawn(game.At3(0, 1, 0), physics3d.Box(1, 1, 1), game.Parent{Entity: t.Spawn(stretched)})
		}, 4.5},
		"height field": {func(t *game.Tick) {
			t.Spawn(game.At3(-1, 2, -1),
				physics3d.HeightField{Columns: 2, Rows: 2, Spacing: 4, Heights: game.NewList[float32](t, 1, 1, 1, 9)})
		}, 3},
	} {
		r := newRig(t, gametest.Options{}, c.spawn)
		r.Do(func(tick *game.Tick) {
			hit, ok := r.space.Ray(tick, game.V3(1, 10, 0), game.V3(1, -10, 0), physics3d.Filter{})
			if !ok || !tick.Alive(hit.Entity) || geom.Abs(hit.Distance-(10-c.top)) > 1e-4 {
				t.Errorf("%s: %+v", name, hit)
			}
			near(t, name+": the point", hit.Point, game.V3(1, c.top, 0), 1e-4)
			near(t, name+": the normal", hit.Normal, game.V3(0, 1, 0), 1e-4)
		})
	}
}

func TestFiltersCastsAndOverlaps(t *testing.T) {
	r := newRig(t, gametest.Options{}, func(t *game.Tick) {
		t.Spawn(t.Named("zone"), game.At3(2, 0, 0), physics3d.Box(1, 1, 1).AsTrigger())
		t.Spawn(t.Named("hero"), game.At3(4, -1, 0), physics3d.Character{})
		t.Spawn(t.Named("wall"), game.At3(6, 0, 0), physics3d.Box(1, 9, 9))
	})
	r.Do(func(tick *game.Tick) {
		for want, f := range map[string]physics3d.Filter{
			"zone 1.25": {Triggers: true}, "hero 3.35": {}, "wall 5.25": {Layers: physics3d.Scenery},
			" 0.00": {Layers: physics3d.Characters, Except: tick.Find("hero")},
		} {
			hit, _ := r.space.Cast(tick, physics3d.Sphere(0.25), game.At3(0, 0, 0), game.V3(9, 0, 0), f)
			if got := fmt.Sprintf("%s %.2f", tick.Name(hit.Entity), hit.Distance); got != want {
				t.Errorf("%+v met %q, want %q", f, got, want)
			}
		}
		bar := func() []game.Entity {
			return r.space.Overlapping(tick, nil, physics3d.Box(8, 1, 1), game.At3(4, 0, 0), physics3d.Filter{})
		}
		if got := bar(); !slices.Equal(got, []game.Entity{tick.Find("hero"), tick.Find("wall")}) {
			t.Errorf("overlaps %v", got)
		}
		tick.Despawn(tick.Find("wall"))
		r.space.Refresh(tick)
		if len(bar()) != 1 {
			t.Errorf("after a despawn, overlaps %v", bar())
		}
	})
}

func TestJumpIsAsHighAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{20, 60, 240} {
		r := newRig(t, gametest.Options{Settings: plugins.Settings{TickRate: rate}}, func(t *game.Tick) {
			floor(t)
			t.Spawn(t.Named("hero"), game.At3(0, skin, 0), physics3d.Character{Velocity: game.V3(3, 10, 0)})
		})
		r.Step(rate / 2) // v/g
		at, _ := r.hero()
		near(t, "the top of the jump", at, game.V3(1.5, skin+10*10/(2*20.0), 0), 1e-3)
		r.Step(rate)
		at, c := r.hero()
		near(t, "the landing", at, game.V3(4.5, skin, 0), 1e-3)
		if !c.Grounded || c.Ground != r.World.Find("floor") || c.Velocity.Y != 0 {
			t.Errorf("%+v", c)
		}
	}
}

func TestGravityIsScaledAndAFallLimited(t *testing.T) {
	r := newRig(t, gametest.Options{}, func(t *game.Tick) {
		t.Spawn(t.Named("hero"), game.At3(0, 0, 0), physics3d.Character{GravityScale: 0.5, MaxFall: 10})
	})
	r.Step(120) // a second to reach 10 m/s, and a second at that
	at, _ := r.hero()
	near(t, "the faller", at, game.V3(0, -5-10, 0), 1e-3)
}

func TestCharacterRidesATurningLiftUntilTeleported(t *testing.T) {
	r := newRig(t, gametest.Options{}, func(t *game.Tick) {
		t.Spawn(t.Named("lift"), game.At3(0, -0.5, 0), physics3d.Box(8, 1, 8))
		t.Spawn(t.Named("hero"), game.At3(2, 0.1, 0), physics3d.Character{})
	})
	r.Step(30)
	r.each = func(t *game.Tick) {
		lift := game.Get[game.Transform](t, t.Find("lift"))
		lift.Move3(game.V3(1, -5, 0).Scale(t.Dt))
		lift.Rotation = geom.QuatAxisAngle(game.V3(0, 1, 0), geom.Pi/2*t.Dt).Mul(lift.Rotation)
	}
	r.Step(60)
	at, _ := r.hero()
	near(t, "after a quarter turn", at, game.V3(1, -5+skin, -2), 1e-3)

	r.Do(func(t *game.Tick) { game.Get[game.Transform](t, t.Find("hero")).Teleport(game.V3(50, 0, 0)) })
	r.Step(1)
	at, _ = r.hero()
	near(t, "after a teleport", at, game.V3(50, -10.0/60/60, 0), 1e-5)
}

func TestCharactersBlockEachOtherUnlessIgnored(t *testing.T) {
	for ignores, want := range map[physics3d.Layers]float32{0: 3 - 0.8 - skin, physics3d.Characters: 6} {
		r := newRig(t, gametest.Options{}, func(t *game.Tick) {
			floor(t)
			t.Spawn(t.Named("hero"), game.At3(0, skin, 0),
				physics3d.Character{Velocity: game.V3(6, 0, 0), Ignores: ignores})
			t.Spawn(game.At3(3, skin, 0), physics3d.Character{Ignores: ignores})
		})
		r.Step(60)
		at, _ := r.hero()
		near(t, "the walker", at, game.V3(want, skin, 0), 1e-3)
	}
}

func TestTriggersReportEnteringAndLeavingOnce(t *testing.T) {
	r := newRig(t, gametest.Options{}, func(t *game.Tick) {
		floor(t)
		t.Spawn(t.Named("gate"), game.At3(3, 0.5, 0), physics3d.Box(1.1, 2, 2).AsTrigger())
		t.Spawn(t.Named("coin"), game.At3(6, 1, 0), physics3d.Sphere(0.25).AsTrigger())
		t.Spawn(t.Named("hero"), game.At3(0, skin, 0), physics3d.Character{Velocity: game.V3(6, 0, 0)})
	})
	r.each = func(t *game.Tick) {
		for range r.space.Touching(t, t.Find("coin")) {
			t.Despawn(t.Find("coin"))
		}
	}
	r.Step(90)
	// At 0.1 a tick, the capsule's side reaches 2.45 at x = 2.05, clears 3.55 at 3.95, and meets the coin at 5.35.
	if want := []string{"21 hero in gate", "40 out", "54 hero in coin", "55 out"}; !slices.Equal(r.events, want) {
		t.Errorf("%q, want %q", r.events, want)
	}
}

func TestCharacterWalksUpAHeightField(t *testing.T) {
	r := newRig(t, gametest.Options{}, func(t *game.Tick) {
		t.Spawn(game.At3(0, 0, -1),
			physics3d.HeightField{Columns: 3, Rows: 2, Spacing: 4, Heights: game.NewList[float32](t, 0, 1, 2, 0, 1, 2)})
		t.Spawn(t.Named("hero"), game.At3(1, 0.3, 0), physics3d.Character{Velocity: game.V3(5, 0, 0)})
	})
	r.Step(60)
	at, c := r.hero()
	near(t, "the walker", at, game.V3(6, 1.5+(0.4+skin)*geom.Sqrt(17)/4-0.4, 0), 1e-3)
	near(t, "the ground's normal", c.GroundNormal, game.V3(-1, 4, 0).Normalize(), 1e-5)
}

func TestBrokenCollidersWarnAndMeetNothing(t *testing.T) {
	r := newRig(t, gametest.Options{}, func(t *game.Tick) {
		t.Spawn(game.At3(0, 0, 0), physics3d.Mesh(game.Asset[asset.Model](t, "missing.glb")))
		t.Spawn(game.At3(0, 0, 0), physics3d.Mesh(game.Asset[asset.Model](t, "cube.glb")).AsTrigger())
		t.Spawn(game.At3(0, 0, 0), physics3d.HeightField{Columns: 4, Rows: 4, Heights: game.NewList[float32](t, 1)})
		t.Spawn(game.At3(float32(math.NaN()), 0, 0), physics3d.Sphere(9))
		t.Spawn(t.Named("hero"), game.At3(0, 2, 0), physics3d.Character{})
	})
	r.Step(60)
	if at, _ := r.hero(); at.Y > -7 {
		t.Errorf("something held it at %v", at)
	}
	for _, want := range []string{"missing.glb", "physics-mesh-trigger", "physics-heights"} {
		if strings.Count(r.Log(), "\n") != 3 || !strings.Contains(r.Log(), want) {
			t.Errorf("no single warning of %s in %s", want, r.Log())
		}
	}
}

// crowd is walkers among crates and triggers.
func crowd(crates, walkers int) func(t *game.Tick) {
	return func(t *game.Tick) {
		floor(t)
		side := geom.Sqrt(float32(crates))
		place := func(y float32) game.Transform {
			return game.At3(t.Rand().Range(-side, side), y, t.Rand().Range(-side, side))
		}
		for i := range crates {
			crate := physics3d.Box(1, t.Rand().Range(0.1, 1.5), 1)
			crate.Trigger = i%100 == 0
			t.Spawn(place(0), crate)
		}
		for range walkers {
			heading := t.Rand().Direction().Scale(4)
			t.Spawn(place(2), physics3d.Character{Velocity: game.V3(heading.X, 0, heading.Y)})
		}
	}
}

// The mirror of the world is not restored with it, and must not show.
func TestRestoreGivesTheSameFuture(t *testing.T) {
	r := newRig(t, gametest.Options{}, crowd(200, 20))
	r.each = func(t *game.Tick) {
		if hit, ok := r.space.Ray(t, game.V3(t.Rand().Range(-9, 9), 0.04, -20),
			game.V3(0, 0.04, 20), physics3d.Filter{Layers: physics3d.Scenery}); ok {
			t.Despawn(hit.Entity)
		}
		t.Spawn(game.At3(t.Rand().Range(-9, 9), 0, t.Rand().Range(-9, 9)), physics3d.Sphere(0.4))
	}
	r.Step(20)
	past := r.Snapshot()
	r.Step(100)
	want := r.Hash()
	r.Step(50)
	r.Restore(past)
	r.Step(100)
	if r.Hash() != want {
		t.Error("the second future differs")
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	r := newRig(t, gametest.Options{Deaf: true}, func(t *game.Tick) {
		t.Spawn(game.Transform{Scale: game.V3(90, 1, 90)}, physics3d.Mesh(game.Asset[asset.Model](t, "cube.glb")))
		t.Spawn(game.At3(0, 0, 0), physics3d.Box(90, 9, 90).AsTrigger())
		t.Spawn(game.At3(0, 1, 0), physics3d.Character{Velocity: game.V3(1, 0, 0)})
	})
	r.each = func(t *game.Tick) { r.space.Ray(t, game.V3(0, 5, 0), game.V3(1, -5, 0), physics3d.Filter{}) }
	r.Step(30)
	if n := testing.AllocsPerRun(50, func() { r.Step(1) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

// BenchmarkCrowd reports a tick of 100 characters among 20,000 colliders as a part of 1/60 s.
func BenchmarkCrowd(b *testing.B) {
	r := newRig(b, gametest.Options{Deaf: true, Memory: 64 << 20}, crowd(20000, 100))
	r.Step(30)
	start := r.Snapshot()
	for i := 1; b.Loop(); i++ {
		r.Step(1)
		if i%600 == 0 {
			r.Restore(start)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*60, "x-frame")
}
