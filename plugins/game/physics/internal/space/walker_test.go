package space

import (
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func bothFeet(t *testing.T, test func(t *testing.T, corner float32)) {
	t.Run("box", func(t *testing.T) { test(t, 0) })
	t.Run("capsule", func(t *testing.T) { test(t, 0.3) })
}

func ramp(x0, x1, y0, y1 float32) convex.Hull {
	return convex.Wrap([]geom.Vec2{{X: x0, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: min(y0, y1)}, {X: x1, Y: min(y0, y1)}}, 0)
}

func feet(b *thing) float32 { return b.Body.Bounds().Min.Y }

func TestWalksOverAHillAtFullSpeed(t *testing.T) {
	bothFeet(t, func(t *testing.T, corner float32) {
		r := newRig()
		r.floor(-2, 20, 0)
		for _, hull := range []convex.Hull{ramp(3, 4, 0, 1), ramp(4, 5, 1, 2), ramp(7, 8, 2, 1), ramp(8, 9, 1, 0)} {
			r.add(Static, hull)
		}
		r.floor(4, 8, 1)
		r.floor(5, 7, 2)
		w, b := r.walker(0, 0.5, corner)
		r.run(30)
		var top float32
		for tick := range 150 {
			w.Velocity.X = 6
			r.run(1)
			if w.Ground == 0 || w.Wall != 0 {
				t.Fatalf("tick %d at %v: %+v", tick, b.Center, w)
			}
			top = max(top, feet(b))
		}
		within(t, "the distance", b.Center.X, 15, 0.02)
		within(t, "the summit", top, 2+skin, 0.005)
	})
}

func TestStandsOnGentleSlopesAndSlidesOffSteepOnes(t *testing.T) {
	bothFeet(t, func(t *testing.T, corner float32) {
		r := newRig()
		r.floor(-9, 9, 0)
		r.add(Static, ramp(-8, -4, 3, 0))
		r.add(Static, ramp(2, 4, 0, 4))
		w, b := r.walker(-6, 2, corner)
		r.run(30)
		at := b.Center
		r.run(120)
		if b.Center != at || w.Ground == 0 {
			t.Errorf("it crept from %v to %v", at, b.Center)
		}
		for range 200 {
			w.Velocity.X = 6
			r.run(1)
		}
		if feet(b) > 0.05 || w.Wall != 1 || w.Ground == 0 {
			t.Errorf("against the steep slope it is at %v: %+v", b.Center, w)
		}
		b.move(geom.V2(1.5, 4))
		w.Ground = 0
		for range 120 {
			w.Velocity.X = 0
			r.run(1)
		}
		within(t, "the height after sliding down", feet(b), skin, 0.005)
	})
}

func TestJumpAlongAWallAndIntoACeiling(t *testing.T) {
	bothFeet(t, func(t *testing.T, corner float32) {
		r := newRig()
		r.floor(-2, 2, 0)
		for y := range 9 {
			r.floor(1, 2, float32(y+1))
		}
		r.floor(-2, 1, 6)
		w, b := r.walker(0.5, 0, corner)
		for _, c := range []struct{ speed, height float32 }{{12, 12 * 12 / 60.0}, {30, 4 - 2*skin}} {
			r.run(2)
			w.Velocity.Y = c.speed
			var top float32
			bumped := false
			for range 90 {
				w.Velocity.X = 5
				r.run(1)
				top, bumped = max(top, feet(b)), bumped || w.Ceiling
			}
			within(t, "the jump's height", top-skin, c.height, 0.005)
			if bumped != (c.speed == 30) || w.Ground == 0 || w.Wall != 1 {
				t.Errorf("bumped is %t, and then %+v", bumped, w)
			}
		}
	})
}

func TestClimbsStepsButNotWalls(t *testing.T) {
	bothFeet(t, func(t *testing.T, corner float32) {
		r := newRig()
		r.floor(-2, 2, 0)
		r.floor(2, 4, 0.25)
		r.floor(4, 6, 0.6)
		w, b := r.walker(0, 0, corner)
		w.Step = 0.3
		for range 180 {
			w.Velocity.X = 2
			r.run(1)
		}
		within(t, "where it stops", b.Center.Dist(geom.V2(3.7-skin, 0.75+skin)), 0, 0.01)
	})
}

func TestOneWayLift(t *testing.T) {
	bothFeet(t, func(t *testing.T, corner float32) {
		r := newRig()
		r.floor(-9, 9, 0)
		lift := r.add(Kinematic, box(0, 1.4, 3, 0.2))
		lift.Piece.OneWay = true
		w, b := r.walker(0, 0, corner)
		r.run(2)
		w.Velocity.Y = 12
		r.run(60)
		for _, velocity := range []geom.Vec2{{}, {X: 2, Y: 8}, {X: -1, Y: -7}} {
			lift.Velocity = velocity
			for range 30 {
				r.run(1)
				if offset := b.Center.Sub(lift.Center); w.Ground != lift.Entity ||
					offset.Dist(geom.V2(0, 0.6+skin)) > 0.005 {
					t.Fatalf("riding at %v, it is %v from the lift", velocity, offset)
				}
			}
		}
		lift.Velocity, w.Drop = geom.Vec2{}, true
		r.run(1)
		w.Drop = false
		r.run(60)
		within(t, "the height after dropping through", feet(b), skin, 0.005)
	})
}

func TestShovesCratesAndIsSqueezed(t *testing.T) {
	r := newRig()
	r.floor(-9, 20, 0)
	crate := r.add(Dynamic, box(1, 0.5, 1, 1))
	w, b := r.walker(0, 0, 0)
	w.Push = 50
	for range 120 {
		w.Velocity.X = 3
		r.run(1)
	}
	within(t, "the crate's travel", crate.Center.X, 6.5, 0.5)
	w.Velocity.X = 0
	r.add(Kinematic, box(b.Center.X-2, 2, 4.5, 1)).Velocity.Y = -1
	r.run(20)
	if w.Squeezed {
		t.Error("squeezed too soon")
	}
	r.run(20)
	if !w.Squeezed {
		t.Error("not squeezed under the press")
	}
}

func TestNeverEntersRandomGround(t *testing.T) {
	bothFeet(t, func(t *testing.T, corner float32) {
		random := rand.New(rand.NewPCG(7, 8))
		for level := range 30 {
			r := newRig()
			for i := range 100 {
				x, y := float32(i%10+1000), float32(i/10)
				switch roll := random.IntN(12); {
				case i%10 == 0 || i%10 == 9 || y == 0 || y == 9 || roll == 0 && y < 6:
					r.add(Static, box(x+0.5, y+0.5, 1, 1))
				case roll <= 2 && y < 6:
					r.add(Static, ramp(x, x+1, y+float32(roll-1), y+float32(2-roll)))
				}
			}
			w, b := r.walker(1005, 7, corner)
			w.Step = 0.25
			var run float32
			for tick := range 600 {
				if tick%20 == 0 {
					run, w.Velocity.Y = 40*(random.Float32()-0.5), 15*float32(random.IntN(2))
				}
				w.Velocity.X = run
				r.run(1)
				if ids := r.Overlapping(nil, &b.Piece.Hull, Query{Except: b.Entity}); len(ids) > 0 {
					t.Fatalf("level %d, tick %d: at %v it overlaps %v", level, tick, b.Center, ids)
				}
			}
		}
	})
}
