package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const gravity = 20 // as newRig sets it

func start(tb testing.TB, spawn func(t *game.Tick)) *rig {
	return newRig(tb, gametest.Options{}, spawn)
}

func get[T any](r *rig, e game.Entity) *T { return world.Register[T](r.World).Get(e) }

func (r *rig) at(e game.Entity) game.Vec3 { return get[game.Transform](r, e).Position }

func (r *rig) body(e game.Entity) *physics3d.Body { return get[physics3d.Body](r, e) }

// grounds are the ways to make a level floor at the origin of a transform, 60 metres along X.
var grounds = map[string]func(t *game.Tick, at game.Transform){
	"box": func(t *game.Tick, at game.Transform) { t.Spawn(at, physics3d.Box(120, 1, 8).At(0, -0.5, 0)) },
	"tiles": func(t *game.Tick, at game.Transform) {
		for i := range 120 {
			t.Spawn(at, physics3d.Box(1, 1, 1).At(float32(i/2-3), -0.5, float32(i%2)-0.5))
		}
	},
	"field": func(t *game.Tick, at game.Transform) {
		at.Position = at.Matrix().Point(game.V3(-3, 0, -2.1))
		heights := game.NewList(t, make([]float32, 120*9)...)
		t.Spawn(at, physics3d.HeightField{Columns: 120, Rows: 9, Spacing: 0.5, Heights: heights})
	},
	"meshes": func(t *game.Tick, at game.Transform) {
		at.Scale = game.V3(3, 1, 4)
		for i := range 20 {
			t.Spawn(at, physics3d.Mesh(game.Asset[asset.Model](t, "cube.glb")).At(float32(i-1), -0.5, 0))
		}
	},
}

// slope falls towards +X. It returns the transform of the slope, and of something a height above it.
func slope(angle, height float32) (ground, on game.Transform) {
	ground = game.Transform{Rotation: geom.QuatZ(-angle)}
	on = ground
	on.Position = ground.Rotation.Rotate(game.V3(0, height, 0))
	return ground, on
}

func TestRoundThingsRollAsTheirInertiaSays(t *testing.T) {
	const angle = 0.3
	for name, lay := range grounds {
		for shape, c := range map[string]struct {
			physics3d.Collider
			share float32
		}{"ball": {physics3d.Sphere(0.4), 5.0 / 7}, "cylinder": {physics3d.Cylinder(0.4, 1), 2.0 / 3}} {
			var roller game.Entity
			r := start(t, func(t *game.Tick) {
				ground, on := slope(angle, 0.4)
				lay(t, ground)
				on.Rotation = on.Rotation.Mul(geom.QuatAxisAngle(game.V3(1, 0, 0), geom.Pi/2))
				roller = t.Spawn(on, c.Collider, physics3d.Body{})
			})
			r.Step(180)
			want := 3 * c.share * gravity * geom.Sin(angle)
			Near(t, fmt.Sprint("the speed of a ", shape, " on ", name), r.body(roller).Velocity.Len(), want, want/200)
			Near(t, fmt.Sprint("the drift of a ", shape, " on ", name), r.at(roller).Z, 0, 0.05)
		}
	}
}

func cornersOf(size game.Vec3) (corners []game.Vec3) {
	for i := range 8 {
		corners = append(corners, size.Mul(game.V3(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5)))
	}
	return corners
}

func TestNothingCatchesOnInnerEdges(t *testing.T) {
	for name, lay := range grounds {
		for shape := range 4 {
			var slider game.Entity
			r := start(t, func(t *game.Tick) {
				lay(t, game.Transform{})
				c := []physics3d.Collider{
					physics3d.Box(0.8, 0.5, 0.6), physics3d.Hull(t, cornersOf(game.V3(0.8, 0.5, 0.6))...),
					physics3d.Cylinder(0.4, 0.5), physics3d.Sphere(0.25),
				}[shape]
				slider = t.Spawn(game.At3(0, 0.25, 0), c, physics3d.Body{Velocity: game.V3(12, 0, 0.1)})
				game.Get[physics3d.Collider](t, slider).Friction = 0
			})
			r.Step(180)
			near(t, fmt.Sprint("the place of shape ", shape, " on ", name), r.at(slider), game.V3(36, 0.25, 0.3), 0.02)
			near(t, fmt.Sprint("the spin of shape ", shape, " on ", name), r.body(slider).Spin, game.Vec3{}, 0.05)
		}
	}
}

func TestBoxSlidesOnceTheSlopePassesItsFriction(t *testing.T) {
	for name, lay := range grounds {
		for _, steeper := range []float32{-0.01, 0.01} {
			var crate game.Entity
			angle := geom.Atan2(0.5+steeper, 1)
			r := start(t, func(t *game.Tick) {
				ground, on := slope(angle, 0.25)
				lay(t, ground)
				crate = t.Spawn(on, physics3d.Box(1.2, 0.5, 0.8), physics3d.Body{})
			})
			r.Step(120)
			want := 2 * gravity * max(geom.Sin(angle)-0.5*geom.Cos(angle), 0)
			Near(t, fmt.Sprint("the speed on ", name, " at ", steeper), r.body(crate).Velocity.Len(), want, 0.03)
		}
	}
}

func TestFreeBodyKeepsItsMomentumAndFlips(t *testing.T) {
	size := game.V3(0.2, 1, 2)
	inertia := game.V3(1+4, 0.04+4, 0.04+1)
	for axis, spin := range []game.Vec3{{X: 6, Y: 0.01}, {X: 0.01, Y: 6}, {Y: 0.01, Z: 6}} {
		var book game.Entity
		r := start(t, func(t *game.Tick) {
			book = t.Spawn(game.At3(0, 0, 0), physics3d.Box(size.X, size.Y, size.Z), physics3d.Body{Spin: spin})
		})
		lowest := float32(1)
		for range 600 {
			r.Step(1)
			q := get[game.Transform](r, book).Rotation
			own := q.Inverse().Rotate(r.body(book).Spin)
			lowest = min(lowest, own.Normalize().Dot(spin.Normalize()))
			near(t, "the angular momentum", q.Rotate(own.Mul(inertia)), spin.Mul(inertia), 1e-3*spin.Mul(inertia).Len())
			Near(t, "the share of the energy", own.Mul(inertia).Dot(own)/spin.Mul(inertia).Dot(spin), 1, 0.005)
			if t.Failed() {
				t.FailNow()
			}
		}
		Near(t, fmt.Sprint("the least cosine of the spin to axis ", axis), lowest, []float32{1, -1, 1}[axis], 0.01)
	}
}

func TestStacksOfCubesStandAndSleep(t *testing.T) {
	for cubes, jitter := range map[int]float32{20: 0.03, 40: 0} {
		var top game.Entity
		r := start(t, func(t *game.Tick) {
			floor(t)
			for i := range cubes {
				at := game.At3(t.Rand().Range(-jitter, jitter), 0.5+float32(i), t.Rand().Range(-jitter, jitter))
				at.Rotation = geom.QuatEuler(0, 5*t.Rand().Range(-jitter, jitter), 0)
				top = t.Spawn(at, physics3d.Box(1, 1, 1), physics3d.Body{})
			}
		})
		r.space.Settings.Get().Gravity.Y = -9.81
		want, ticks := r.at(top), 0
		for ; ticks < 150 && !r.body(top).Asleep; ticks++ {
			r.Step(1)
		}
		t.Logf("asleep after %d ticks, %v from its place", ticks, r.at(top).Sub(want))
		near(t, "the top", r.at(top), want, float32(cubes)/700)
		if !r.body(top).Asleep {
			t.Error("it is awake")
		}
	}
}

// anyShape is each kind of convex collider in turn, about a size across.
func anyShape(t *game.Tick, i int, size float32) physics3d.Collider {
	switch r := size / 2; i % 6 {
	case 0:
		return physics3d.Box(size, size*0.6, size*0.8)
	case 1:
		return physics3d.Sphere(r)
	case 2:
		return physics3d.Capsule(r*0.6, size)
	case 3:
		return physics3d.Cylinder(r*0.8, size)
	case 4:
		return physics3d.Hull(t, game.V3(0, r, 0), game.V3(r, 0, 0), game.V3(-r, 0, 0),
			game.V3(0, 0, r), game.V3(0, 0, -r))
	}
	var points []game.Vec3
	for range 30 {
		points = append(points,
			game.V3(t.Rand().Range(-1, 1), t.Rand().Range(-1, 1), t.Rand().Range(-1, 1)).Normalize().Scale(size/2))
	}
	return physics3d.Hull(t, points...)
}

func TestBulletStopsAtAThinWall(t *testing.T) {
	var bullets []game.Entity
	r := start(t, func(t *game.Tick) {
		for i := range 144 {
			y := 100 * float32(i)
			wall := t.Spawn(game.At3(10, y, 0), physics3d.Box(0.02, 60, 60))
			switch i / 6 % 4 {
			case 1:
				t.Add(wall, physics3d.Body{Kind: physics3d.Kinematic})
			case 2:
				t.Add(wall, physics3d.Body{})
			case 3:
				t.Add(wall, physics3d.Mesh(game.Asset[asset.Model](t, "cube.glb")))
				game.Get[game.Transform](t, wall).Scale = game.V3(0.02, 60, 60)
			}
			heading := game.V3(1, t.Rand().Range(-0.4, 0.4), t.Rand().Range(-0.4, 0.4)).Normalize()
			body := physics3d.Body{Velocity: heading.Scale(500), Spin: game.V3(9, 20, t.Rand().Range(-30, 30))}
			bullets = append(bullets, t.Spawn(game.At3(t.Rand().Range(0, 9.9), y, 0), anyShape(t, i, 0.05), body))
		}
	})
	for range 5 {
		r.Step(1)
		for i, e := range bullets {
			if r.at(e).X > 10 {
				t.Fatalf("bullet %d is at %v", i, r.at(e))
			}
		}
	}
}

func TestBounceAndItsEvent(t *testing.T) {
	for name, lay := range grounds {
		var crate game.Entity
		r := start(t, func(t *game.Tick) {
			lay(t, game.Transform{})
			bouncy := physics3d.Box(1, 1, 1)
			bouncy.Bounce = 0.5
			crate = t.Spawn(game.At3(1.3, 3, 0.2), bouncy, physics3d.Body{Mass: 2})
		})
		var impulse float32
		r.each = func(*game.Tick) {
			for c := range r.space.Began(crate) {
				impulse += c.Impulse
				near(t, "the normal", c.Normal, game.V3(0, 1, 0), 1e-4)
			}
		}
		r.Step(46)
		near(t, "the top of the bounce on "+name, r.at(crate), game.V3(1.3, 0.5+2.5/4, 0.2), 0.06)
		near(t, "the spin on "+name, r.body(crate).Spin, game.Vec3{}, 0.1)
		Near(t, "the impulse on "+name, impulse, 2*1.5*10, 1.5)
	}
}

func TestRollingResistanceStopsABall(t *testing.T) {
	var ball game.Entity
	r := start(t, func(t *game.Tick) {
		floor(t)
		shape := physics3d.Sphere(0.5)
		shape.Rolling = 0.1
		ball = t.Spawn(game.At3(0, 0.5, 0), shape, physics3d.Body{Velocity: game.V3(3, 0, 0), Spin: game.V3(0, 0, -6)})
	})
	r.Step(240)
	near(t, "the ball", r.at(ball), game.V3(3*3/(2*0.1*gravity*5/7), 0.5, 0), 0.05)
	if !r.body(ball).Asleep {
		t.Error("it is awake")
	}
}

func TestMassAndInertiaOfEachShape(t *testing.T) {
	const capsule = geom.Pi + 4*geom.Pi/3 // of radius 1, with a tube 1 long
	for name, c := range map[string]struct {
		spawn           func(t *game.Tick) game.Entity
		volume, inertia float32 // about Z, for a density of 1
	}{
		"box": {func(t *game.Tick) game.Entity { return t.Spawn(physics3d.Box(1, 2, 3)) }, 6, 6 * 5.0 / 12},
		"hull": {func(t *game.Tick) game.Entity {
			return t.Spawn(physics3d.Hull(t, append(cornersOf(game.V3(1, 2, 3)), game.V3(0.1, 0.2, 0.3))...))
		}, 6, 6 * 5.0 / 12},
		"model's hull": {func(t *game.Tick) game.Entity {
			return t.Spawn(physics3d.HullOf(game.Asset[asset.Model](t, "cube.glb")))
		}, 1, 1.0 / 6},
		"sphere": {
			func(t *game.Tick) game.Entity { return t.Spawn(physics3d.Sphere(1)) }, 4 * geom.Pi / 3, 8 * geom.Pi / 15,
		},
		"cylinder": {
			func(t *game.Tick) game.Entity { return t.Spawn(physics3d.Cylinder(1, 2)) }, 2 * geom.Pi, 7 * geom.Pi / 6,
		},
		"capsule": {func(t *game.Tick) game.Entity { return t.Spawn(physics3d.Capsule(1, 3)) },
			capsule, geom.Pi/3 + 4*geom.Pi/3*(0.4+0.25+0.375)},
		"compound": {func(t *game.Tick) game.Entity {
			root := t.Spawn()
			t.Spawn(game.At3(-2, 0, 0), physics3d.Box(1, 1, 1), game.Parent{Entity: root})
			t.Spawn(game.At3(1, 0, 0), physics3d.Box(1, 1, 2), game.Parent{Entity: root})
			return root
		}, 3, 3.0/6 + 4 + 2},
	} {
		var e game.Entity
		r := start(t, func(t *game.Tick) {
			e = c.spawn(t)
			t.Add(e, game.At3(0, 0, 0), physics3d.Body{Compound: true})
		})
		r.Do(func(tick *game.Tick) {
			Near(t, "the mass of a "+name, r.space.Mass(tick, e), 100*c.volume, 0.01)
			r.space.ImpulseAt(tick, e, game.V3(0, 100, 0), game.V3(1, 0, 0))
		})
		near(t, "the spin of a "+name, r.body(e).Spin, game.V3(0, 0, 1/c.inertia), 1e-4)
	}
}

func TestEveryShapeRestsOnEveryOther(t *testing.T) {
	var all []game.Entity
	r := start(t, func(t *game.Tick) {
		floor(t)
		for _, side := range []float32{-2.5, 2.5} {
			t.Spawn(game.At3(side, 10, 0), physics3d.Box(1, 20, 6))
			t.Spawn(game.At3(0, 10, side), physics3d.Box(6, 20, 1))
		}
		for i := range 90 {
			shape := anyShape(t, i, 1)
			shape.Rolling = 0.05
			at := game.At3(1.2*float32(i%3-1)+t.Rand().Range(-0.1, 0.1), 1+1.3*float32(i/9), 1.2*float32(i/3%3-1))
			at.Rotation = geom.QuatEuler(t.Rand().Range(0, 6), t.Rand().Range(0, 6), 0)
			all = append(all, t.Spawn(at, shape, physics3d.Body{SpinDamping: 0.5}))
		}
	})
	ticks := 0
	for ; ticks < 900 && !r.body(all[0]).Asleep; ticks++ {
		r.Step(1)
	}
	t.Logf("asleep after %d ticks", ticks)
	r.Do(func(tick *game.Tick) {
		for i, e := range all {
			core := *get[game.Transform](r, e)
			core.Scale = game.V3(0.94, 0.94, 0.94)
			if i%6 == 4 { // a pyramid's origin is on its base
				core.Position = core.Position.Add(core.Rotation.Rotate(game.V3(0, 0.011, 0)))
			}
			inside := r.space.Overlapping(tick, nil, *get[physics3d.Collider](r, e), core, physics3d.Filter{Except: e})
			if len(inside) > 0 || !r.body(all[0]).Asleep && r.body(e).Velocity.Len() > 0.03 {
				t.Errorf("body %d, at %v, is in %v: %+v", i, r.at(e), inside, r.body(e))
			}
		}
	})
}

func TestNoChangeIsLostOnTheTickOfFallingAsleep(t *testing.T) {
	type scene struct{ pier, plank game.Entity }
	for name, change := range map[string]func(t *game.Tick, s scene){
		"thrown":         func(t *game.Tick, s scene) { game.Get[physics3d.Body](t, s.plank).Velocity.Y = 9 },
		"slid":           func(t *game.Tick, s scene) { game.Get[game.Transform](t, s.plank).Position.X = 3 },
		"pier despawned": func(t *game.Tick, s scene) { t.Despawn(s.pier) },
	} {
		slept := false
		for wait := 25; !slept; wait++ {
			if wait == 60 {
				t.Fatal("the plank does not fall asleep")
			}
			var s scene
			r := start(t, func(t *game.Tick) {
				t.Spawn(game.At3(-1.5, -0.5, 0), physics3d.Box(1, 1, 1))
				s.pier = t.Spawn(game.At3(1.5, -0.5, 0), physics3d.Box(1, 1, 1))
				s.plank = t.Spawn(game.At3(0, 0.1, 0), physics3d.Box(4, 0.2, 1), physics3d.Body{GravityScale: 1})
			})
			r.Step(wait)
			slept = r.body(s.plank).Asleep
			r.Do(func(t *game.Tick) { change(t, s) })
			r.Step(20)
			if height := r.at(s.plank).Y; geom.Abs(height-0.1) < 0.2 {
				t.Errorf("%s after %d ticks: it is still at a height of %v", name, wait, height)
			}
		}
	}
}

func TestDiggingWakesWhatLiesOnAField(t *testing.T) {
	var field, crate game.Entity
	r := start(t, func(t *game.Tick) {
		field = t.Spawn(game.At3(-2, 0, -2),
			physics3d.HeightField{Columns: 2, Rows: 2, Spacing: 4, Heights: game.NewList[float32](t, 0, 0, 0, 0)})
		crate = t.Spawn(game.At3(0, 0.5, 0), physics3d.Box(1, 1, 1), physics3d.Body{})
	})
	r.Step(60)
	asleep := r.body(crate).Asleep
	r.Do(func(t *game.Tick) { game.Get[physics3d.HeightField](t, field).Heights.Set(t, -1, -1, -1, -1) })
	r.Step(60)
	if !asleep || r.at(crate).Dist(game.V3(0, -0.5, 0)) > 0.01 {
		t.Errorf("asleep was %t, and it is at %v", asleep, r.at(crate))
	}
}

func TestCharacterPushesWhatItsForceCan(t *testing.T) {
	for mass, moves := range map[float32]bool{60: true, 100: false} { // friction holds 10 newtons a kilogram
		var crate game.Entity
		r := start(t, func(t *game.Tick) {
			floor(t)
			t.Spawn(t.Named("hero"), game.At3(0, skin, 0), physics3d.Character{Velocity: game.V3(2, 0, 0)})
			crate = t.Spawn(game.At3(2, 0.5, 0), physics3d.Box(2, 1, 2), physics3d.Body{Mass: mass})
		})
		r.Step(180)
		if gone := r.at(crate).X - 2; moves && gone < 3.5 || !moves && gone > 0.1 {
			t.Errorf("a crate of %v kg has gone %v m", mass, gone)
		}
	}
}

func TestCharacterRidesABody(t *testing.T) {
	var raft game.Entity
	r := start(t, func(t *game.Tick) {
		rail := physics3d.Joint{Kind: physics3d.Slider, Axis: game.V3(3, 4, 0), MaxForce: 1e7}
		raft = t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(4, 1, 4), physics3d.Body{}, rail)
		t.Spawn(t.Named("hero"), game.At3(1, 0.1, 0), physics3d.Character{})
	})
	r.Step(60)
	get[physics3d.Joint](r, raft).Speed = 5
	r.Step(60)
	at, c := r.hero()
	near(t, "the rider", at, game.V3(4, 4+skin, 0), 0.03)
	if c.Ground != raft {
		t.Errorf("%+v", c)
	}
}

func TestLiftSqueezesACharacterOutAndNeverPassesIt(t *testing.T) {
	for _, width := range []float32{3, 40} {
		for _, speed := range []float32{1, 8} {
			var lift game.Entity
			r := start(t, func(t *game.Tick) {
				t.Spawn(game.Transform{Position: game.V3(0, -0.005, 0), Scale: game.V3(90, 0.01, 90)},
					physics3d.Mesh(game.Asset[asset.Model](t, "cube.glb")))
				lift = t.Spawn(game.At3(0, 3, 0), physics3d.Box(width, 0.3, width))
				t.Spawn(t.Named("hero"), game.At3(0, skin, 0), physics3d.Character{})
			})
			r.each = func(t *game.Tick) {
				at := game.Get[game.Transform](t, lift)
				at.Position.Y = max(at.Position.Y-speed*t.Dt, 0.15)
			}
			squeezed := false
			for range 200 {
				r.Step(1)
				at, c := r.hero()
				squeezed = squeezed || c.Squeezed
				if under := max(geom.Abs(at.X), geom.Abs(at.Z)) < width/2; at.Y < 0 || under && at.Y > 0.05 {
					t.Fatalf("under a lift %v wide at %v m/s, it is at %v", width, speed, at)
				}
			}
			if at, c := r.hero(); !squeezed || c.Squeezed != (width > 3) {
				t.Errorf("under a lift %v wide at %v m/s, it ends at %v: %+v", width, speed, at, c)
			}
		}
	}
}

func TestTriggerNoticesWhatCrossesItInOneTick(t *testing.T) {
	r := start(t, func(t *game.Tick) {
		t.Spawn(t.Named("gate"), game.At3(5, 1, 0), physics3d.Box(0.1, 4, 4).AsTrigger())
		t.Spawn(t.Named("hero"), game.At3(0, 0, 0), physics3d.Character{Floating: true, Velocity: game.V3(500, 0, 0)})
	})
	r.Step(5)
	if got := fmt.Sprint(r.events); got != "[1 hero in gate 2 out]" {
		t.Error(got)
	}
}

// junkyard is a heap on hills that keeps falling asleep and being stirred, with every kind of joint.
func junkyard(bodies int) func(g *game.Game) {
	return func(g *game.Game) {
		phys, heap := physics3d.Use(g), game.Query1[physics3d.Body](g)
		g.Start(func(t *game.Tick) {
			phys.Overlay.Get().Show = bodies < 100
			heights := make([]float32, 24*24)
			for i := range heights {
				heights[i] = t.Rand().Range(-0.2, 0)
			}
			t.Spawn(game.At3(-6, 0, -6),
				physics3d.HeightField{Columns: 24, Rows: 24, Spacing: 2, Heights: game.NewList(t, heights...)})
			t.Spawn(game.At3(1, 0.4, 1), physics3d.Box(2, 0.5, 0.2),
				physics3d.Body{Kind: physics3d.Kinematic, Spin: game.V3(0, 1, 0)})
			hero := t.Spawn(game.At3(-2, 0.2, 3), physics3d.Character{Velocity: game.V3(2, 0, 0)})
			t.Spawn(game.At3(0, 1, 0), physics3d.Collider{Shape: physics3d.SphereShape, Trigger: true, Notices: 1},
				game.Parent{Entity: hero})
			var last game.Entity
			for i := range bodies {
				shape := anyShape(t, i, 0.8)
				shape.Rolling, shape.Bounce = 0.3, float32(i%5/4)/2
				e := t.Spawn(game.At3(float32(i/2%16)*1.5, 0.5+float32(i%2), float32(i/32)*1.5+3),
					shape, physics3d.Body{Compound: true})
				if i%4 == 1 {
					t.Add(
						e,
						physics3d.Joint{
							Kind: physics3d.JointKind(i / 4 % 9), Other: last, Hertz: float32(i % 3),
							BreakForce: float32(i % 5 * 500),
						},
					)
				} else if i%11 == 0 {
					t.Spawn(game.At3(0.3, 0, 0), physics3d.Box(0.5, 0.2, 0.2), game.Parent{Entity: e})
				}
				last = e
			}
		})
		g.System("stir", func(t *game.Tick) {
			chosen := t.Rand().IntN(heap.Len())
			for e, body := range heap.All() {
				chosen--
				if chosen == 0 {
					body.Velocity.Y = 2
				} else if chosen == 1 && body.Kind == physics3d.Dynamic {
					t.Despawn(e)
				}
			}
		}, game.Every(17))
	}
}

func TestJunkyardSurvives(t *testing.T) { Survives(t, nil, 140, junkyard(48)) }

func TestLanesAndVectorsChangeNoBit(t *testing.T) {
	defer func(was bool) { wide.Enabled = was }(wide.Enabled)
	hash := func(lanes int) uint64 {
		run := gametest.New(t, junkyard(400), gametest.Options{Deaf: true, Settings: plugins.Settings{Lanes: lanes}})
		run.Step(50)
		return run.Hash()
	}
	want := hash(1)
	if hash(3) != want {
		t.Error("three lanes give another hash")
	}
	wide.Enabled = false
	if hash(1) != want {
		t.Error("the portable kernels give another hash")
	}
}
