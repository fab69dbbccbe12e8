package space

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func within(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestProjectileFollowsItsParabola(t *testing.T) {
	r := newRig()
	b := r.add(Dynamic, ball(0, 0, 0.1))
	b.Velocity = geom.V2(3, 12)
	for tick := 1; tick <= 180; tick++ {
		r.run(1)
		s := float32(tick) * dt
		within(t, "the distance from the parabola", b.Center.Dist(geom.V2(3*s, 12*s-5*s*s)), 0, 2e-4)
	}
}

func TestElasticCollisionKeepsMomentumAndEnergy(t *testing.T) {
	for _, offset := range []float32{0, 0.7} {
		r := newRig()
		a, b := r.add(Dynamic, ball(-3, offset, 0.5)), r.add(Dynamic, ball(0, 0, 1))
		a.Velocity, b.Velocity = geom.V2(6, 0), geom.V2(-1, 0)
		a.Acceleration, b.Acceleration, a.Piece.Bounce, a.Piece.Friction = geom.Vec2{}, geom.Vec2{}, 1, 0
		r.run(60) // b has four times the mass
		within(t, "the change of momentum", a.Velocity.AddScaled(b.Velocity, 4).Dist(geom.V2(2, 0)), 0, 1e-4)
		within(t, "twice the energy", a.Velocity.LenSq()+4*b.Velocity.LenSq(), 40, 0.01)
		if offset == 0 {
			within(t, "the light ball's speed", a.Velocity.X, (-3*6+8*-1)/5.0, 1e-3)
		}
	}
}

func TestBounceHeight(t *testing.T) {
	r := newRig()
	r.floor(-2, 2, 0)
	b := r.add(Dynamic, box(0, 5.5, 1, 1))
	b.Piece.Bounce = 0.8
	r.run(70)
	var top float32
	for range 80 {
		r.run(1)
		top = max(top, b.Center.Y-0.5)
	}
	within(t, "the height", top, 5*0.8*0.8, 0.12)
	within(t, "the drift", b.Center.X, 0, 0.02)
}

func TestStackStandsSleepsAndWakes(t *testing.T) {
	r := newRig()
	ground := r.add(Static, box(0, -0.5, 20, 1))
	var top *thing
	for i := range 20 {
		top = r.add(Dynamic, box(0.02*float32(i%2), 0.5+float32(i), 1, 1))
	}
	ticks := 0
	for ; ticks < 600 && !top.Asleep; ticks++ {
		r.run(1)
	}
	t.Logf("asleep after %d ticks at %v", ticks, top.Center)
	rested := top.Center
	r.run(60)
	if !top.Asleep || top.Center != rested {
		t.Fatalf("the top is awake at %v", top.Center)
	}
	within(t, "the top's distance from its place", top.Center.Dist(geom.V2(0.02, 19.5)), 0, 0.05)
	ground.move(geom.V2(100, 0))
	r.run(30)
	within(t, "the fall once the ground has gone", rested.Y-top.Center.Y, 1.25, 0.12)
}

func TestSleeperWakesWhenHit(t *testing.T) {
	r := newRig()
	r.floor(-9, 9, 0)
	sleeper, rider := r.add(Dynamic, box(0, 0.5, 1, 1)), r.add(Dynamic, box(0, 1.5, 1, 1))
	r.run(90)
	if !rider.Asleep {
		t.Fatal("they never slept")
	}
	r.add(Dynamic, ball(-2, 0.5, 0.5)).Velocity.X = 10
	r.run(15)
	if rider.Asleep || sleeper.Center.X < 0.1 || sleeper.Center.Y < 0.49 {
		t.Errorf("after the hit it is at %v", sleeper.Center)
	}
}

func TestFrictionStopsASlideAcrossSeams(t *testing.T) {
	for name, hull := range map[string]convex.Hull{
		"box": box(0, 0.25, 1, 0.5), "capsule": convex.Capsule(geom.V2(-0.5, 0.25), geom.V2(0.5, 0.25), 0.25),
	} {
		r := newRig()
		r.floor(-2, 30, 0)
		b := r.add(Dynamic, hull)
		b.Velocity.X, b.Piece.Friction = 8, 0.2*0.2/0.6
		for range 300 {
			r.run(1)
			within(t, name+": height", b.Center.Y, 0.25, 0.005)
		}
		within(t, name+": distance", b.Center.X, 8*8/(2*0.2*10), 0.1)
	}
}

func TestDiscRollsAtTwoThirdsOfItsSpeed(t *testing.T) {
	r := newRig()
	r.floor(-2, 30, 0)
	b := r.add(Dynamic, ball(0, 0.5, 0.5))
	b.Velocity.X = 9
	for range 200 {
		r.run(1)
		within(t, "height", b.Center.Y, 0.5, 0.005)
	}
	within(t, "speed", b.Velocity.X, 6, 0.05)
	within(t, "spin", b.Spin, -12, 0.1)
}

func TestBulletStopsAtAThinWall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		r := newRig()
		wall := r.add([]dynamics.Kind{Static, Kinematic, Dynamic}[i%3], box(10, 0, 0.02, 2000))
		wall.Acceleration, wall.InvMass, wall.InvInertia = geom.Vec2{}, wall.InvMass/1e4, 0
		x := 9.9 * random.Float32()
		b := r.add(Dynamic, []convex.Hull{ball(x, 0, 0.02), box(x, 0, 0.1, 0.04)}[i%2])
		b.Velocity, b.Spin = geom.Direction(random.Float32()-0.5).Scale(500), 20*random.Float32()
		r.run(10)
		if b.Center.X > 10 || len(r.log) == 0 || !r.log[0].Began {
			t.Fatalf("bullet %d is at %v, after events %+v", i, b.Center, r.log)
		}
	}
}

func TestBulletsMeetHeadOn(t *testing.T) {
	r := newRig()
	a, b := r.add(Dynamic, ball(-10, 0, 0.05)), r.add(Dynamic, ball(11, 0, 0.05))
	a.Velocity.X, b.Velocity.X = 500, -500
	r.run(5)
	within(t, "where they meet", a.Center.X, 0.45, 0.02)
}

func TestTriggersReportOnceEachWay(t *testing.T) {
	for _, speed := range []float32{5, 500} {
		r := newRig()
		r.add(Static, box(3, 0, 0.5, 50)).Piece.Trigger = true
		b := r.add(Dynamic, ball(0, 0, 0.1))
		b.Velocity.X = speed
		r.run(60)
		if len(r.log) != 2 || !r.log[0].Began || r.log[1].Began || !r.log[0].Trigger || b.Velocity.X != speed {
			t.Errorf("at %v m/s: %+v", speed, r.log)
		}
	}
}

func TestLayersAndOneWay(t *testing.T) {
	r := newRig()
	r.add(Static, box(0, 1, 9, 0.2)).Piece.OneWay = true
	ghost, jumper := r.add(Dynamic, ball(-2, 2, 0.2)), r.add(Dynamic, box(2, 0, 0.4, 0.4))
	ghost.Ignores, jumper.Velocity.Y = 1, 7
	r.run(120)
	within(t, "the ghost's fall", 2-ghost.Center.Y, 20, 0.01)
	within(t, "the jumper's height", jumper.Center.Y, 1.3, 0.005)
}

func TestPlatformCarriesABox(t *testing.T) {
	r := newRig()
	r.add(Kinematic, box(0, -0.5, 4, 1)).Velocity = geom.V2(1, 0.5)
	b := r.add(Dynamic, box(0, 0.5, 1, 1))
	r.run(240)
	within(t, "the box's distance from the middle", b.Center.Dist(geom.V2(4, 2.5)), 0, 0.1)
}

func TestCasts(t *testing.T) {
	r := newRig()
	r.floor(-5, 5, 0)
	disc := r.add(Static, ball(0, 5, 1))
	r.refresh()
	ray, crate := ball(-5, 5.6, 0), box(2, 3, 1, 1)
	hit, _ := r.Cast(&ray, geom.V2(10, 0), Query{})
	within(t, "the ray's length", 10*hit.Fraction, 4.2, 1e-3)
	within(t, "the normal's error", hit.Normal.Dist(geom.V2(-0.8, 0.6)), 0, 1e-3)
	if _, ok := r.Cast(&ray, geom.V2(10, 0), Query{Except: disc.Entity}); ok {
		t.Error("the ray hit what it should skip")
	}
	for _, x := range []float32{0, 0.5, 1, 2.5} { // each puts a corner or a side on a seam
		hit, _ = r.Cast(&crate, geom.V2(x, -5), Query{})
		within(t, "the crate's drop", 5*hit.Fraction, 2.5, 1e-3)
		within(t, "the floor's normal", hit.Normal.Y, 1, 1e-4)
		ray = ball(2, 3, 0)
		hit, _ = r.Cast(&ray, geom.V2(-2*x, -6), Query{})
		within(t, "the ray's drop", 6*hit.Fraction, 3, 1e-3)
	}
	crate = box(0, 2, 1, 4.2)
	if len(r.Overlapping(nil, &crate, Query{})) != 3 {
		t.Error("the tall box should overlap the disc and two tiles")
	}
}

// The tests above show the results right; this one pins their bits for every CPU.
func TestPhysicsHasOneHash(t *testing.T) {
	r, random, hash := newRig(), rand.New(rand.NewPCG(9, 9)), fnv.New64a()
	r.floor(-12, 12, 0)
	r.add(Kinematic, box(0, 3, 5, 0.3)).Spin = 1
	w, _ := r.walker(-9, 0, 0.3)
	for i := range 60 {
		x, y := 10*random.Float32()-5, 6+float32(i)
		r.add(Dynamic,
			[]convex.Hull{box(x, y, 0.8, 0.5), ball(x, y, 0.3), ramp(x, x+0.8, y, y+0.6)}[i%3]).Piece.Bounce = 0.3
	}
	for range 400 {
		w.Velocity.X, w.Push = 2, 30
		r.run(1)
		for i := range r.Bodies {
			_ = binary.Write(hash, binary.LittleEndian, r.Bodies[i].Center)
		}
	}
	if got, want := hash.Sum64(), uint64(0xaedb66570f607278); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

// room encloses the square from 0 to 12 in short walls of some thickness.
func (r *rig) room(thickness float32) {
	for i := range 12 {
		along := float32(i) + 0.5
		for _, across := range []float32{-thickness / 2, 12 + thickness/2} {
			r.add(Static, box(along, across, 1, thickness))
			r.add(Static, box(across, along, thickness, 1))
		}
	}
}

func (r *rig) scatter(random *rand.Rand, n int) (bodies []*thing) {
	for i := range n {
		x, y, size := 1.5+float32(i%10), 1.5+float32(i/10), 0.1+0.7*random.Float32()
		shapes := []convex.Hull{
			box(x, y, size, 0.3), ball(x, y, size/2), ramp(x, x+size, y, y+size),
			convex.Capsule(geom.V2(x, y), geom.V2(x+size/2, y), 0.1),
		}
		bodies = append(bodies, r.add(Dynamic, shapes[random.IntN(len(shapes))]))
	}
	return bodies
}

func TestNothingLeavesARoom(t *testing.T) {
	for seed := range uint64(30) {
		r, random := newRig(), rand.New(rand.NewPCG(seed, 1))
		r.room([]float32{0.02, 1}[seed%2])
		bodies := r.scatter(random, 40)
		for _, b := range bodies {
			b.Velocity = geom.Direction(geom.Tau * random.Float32()).Scale(300 * random.Float32())
			b.Piece.Bounce = 0.9 * random.Float32()
		}
		for tick := range 120 {
			r.run(1)
			for _, b := range bodies {
				if !geom.RectXYWH(0, 0, 12, 12).Grow(0.01).Contains(b.Center) {
					t.Fatalf("seed %d, tick %d: body %d (%d points, inner %v) is at %v, going %v",
						seed, tick, b.Entity, b.Piece.N, b.Inner, b.Center, b.Velocity)
				}
			}
		}
	}
}

func TestMixedPileFallsAsleep(t *testing.T) {
	for seed := range uint64(4) {
		r := newRig()
		r.room(1)
		bodies := r.scatter(rand.New(rand.NewPCG(seed, 2)), 100)
		for _, b := range bodies {
			b.SpinDamping, b.Piece.Rolling = 1, 0.05
		}
		r.run(900)
		for _, b := range bodies {
			if !b.Asleep {
				t.Fatalf("seed %d: body %d is awake, going %v", seed, b.Entity, b.Velocity)
			}
		}
	}
}

func TestHeavyBoxRestsOnALightOne(t *testing.T) {
	r := newRig()
	r.floor(-2, 2, 0)
	r.add(Dynamic, box(0, 0.5, 1, 1))
	heavy := r.add(Dynamic, box(0, 1.6, 1, 1))
	heavy.InvMass, heavy.InvInertia = heavy.InvMass/100, heavy.InvInertia/100
	r.run(300)
	within(t, "its height", heavy.Center.Y, 1.5, 0.01)
	if !heavy.Asleep {
		t.Error("it never came to rest")
	}
}
