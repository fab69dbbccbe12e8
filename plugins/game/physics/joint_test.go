package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const gravity = 9.81

func TestPendulumHasItsPeriod(t *testing.T) {
	for _, length := range []float32{0.25, 1, 10} {
		for _, kind := range []physics.JointKind{physics.Hinge, physics.Distance, physics.Rope} {
			var bob game.Entity
			at := geom.V2(geom.Sin(0.1), -geom.Cos(0.1)).Scale(length)
			r := start(t, func(t *game.Tick) {
				joint := physics.Joint{Kind: kind}
				if kind == physics.Hinge {
					joint.Anchor = at.Neg()
				}
				bob = t.Spawn(game.At(at.X, at.Y), physics.Circle(length/50), physics.Body{}, joint)
			})
			want := geom.Tau * geom.Sqrt(length/gravity) * (1 + 0.1*0.1/16)
			got := Period(r.Run, 4*want, func() float32 { return r.at(bob).X })
			Near(t, fmt.Sprint("the period of kind ", kind, " at ", length, " m"), got, want, want/500)
		}
	}
}

// chain hinges links end to end, level, from the origin.
func chain(t *game.Tick, links int, length float32) (all []game.Entity) {
	var last game.Entity
	for i := range links {
		hinge := physics.Joint{Other: last, Anchor: geom.V2(-length/2, 0)}
		last = t.Spawn(game.At(length*(float32(i)+0.5), 0), physics.Capsule(length/10, length/5), physics.Body{}, hinge)
		game.Get[physics.Collider](t, last).Size.X = length
		all = append(all, last)
	}
	return all
}

func TestChainNeverOpens(t *testing.T) {
	for _, length := range []float32{0.5, 1} {
		var links []game.Entity
		r := start(t, func(t *game.Tick) { links = chain(t, 30, length) })
		var widest, lowest float32
		for range 600 {
			r.Step(1)
			var end geom.Vec3
			for _, link := range links {
				place := get[game.Transform](r, link).Matrix()
				widest = max(widest, place.Point(geom.V3(-length/2, 0, 0)).Dist(end)/length)
				end = place.Point(geom.V3(length/2, 0, 0))
			}
			lowest = min(lowest, end.Y/length)
		}
		t.Logf("links of %v m open by %.4f", length, widest)
		Near(t, "the widest gap, in links", widest, 0, 0.05)
		Near(t, "the lowest that the end swings, in links", lowest, -30, 1)
	}
}

func TestMotorsLiftJustWhatTheyShould(t *testing.T) {
	const mass, arm = 3, 2
	for kind, needed := range map[physics.JointKind]float32{
		physics.Hinge: mass * gravity * arm, physics.Slider: mass * gravity,
	} {
		for _, share := range []float32{0.98, 1.02} {
			var load game.Entity
			r := start(t, func(t *game.Tick) {
				motor := physics.Joint{
					Kind: kind, Anchor: geom.V2(-arm, 0), Axis: geom.V2(0, 1), Speed: 0.05, MaxForce: share * needed,
				}
				load = t.Spawn(game.At(arm, 0), physics.Circle(0.3), physics.Body{Mass: mass}, motor)
			})
			r.Step(60)
			if rose := r.at(load).Y; rose > 0 != (share > 1) || geom.Abs(rose) < 0.02 {
				t.Errorf("a motor of kind %d with %v of the need has lifted its load by %v", kind, share, rose)
			}
		}
	}
}

func TestLimitsHold(t *testing.T) {
	var door, drawer game.Entity
	r := start(t, func(t *game.Tick) {
		door = t.Spawn(game.At(1, 0), physics.Box(2, 0.1), physics.Body{},
			physics.Joint{Anchor: geom.V2(-1, 0), Limited: true, Min: -0.5, Max: 0.2})
		drawer = t.Spawn(game.At(10, 0), physics.Box(1, 1), physics.Body{Spin: 3, Mass: 2},
			physics.Joint{Kind: physics.Slider, Axis: geom.V2(3, 4), Limited: true, Min: -2, Max: 1})
	})
	r.Step(180)
	Near(t, "the door's angle", get[game.Transform](r, door).Angle(), -0.5, 0.005)
	Near(t, "the angle that it reports", get[physics.Joint](r, door).Position, -0.5, 0.005)
	Near(t, "the drawer's error", r.at(drawer).Dist(geom.V2(10-1.2, -1.6)), 0, 0.005)
	Near(t, "its angle", get[game.Transform](r, drawer).Angle(), 0, 0.001)
	Near(t, "its load", get[physics.Joint](r, drawer).Force, 2*gravity, 0.1)
	if !get[physics.Body](r, door).Asleep {
		t.Fatal("the door is awake")
	}
	joint := get[physics.Joint](r, door)
	joint.Speed, joint.MaxForce = 1, 100
	r.Step(60)
	Near(t, "the angle once a motor has woken it", get[game.Transform](r, door).Angle(), 0.2, 0.005)
}

func TestSpringHasItsFrequencyAndItsSag(t *testing.T) {
	const hertz = 1.5
	for _, ratio := range []float32{1e-9, 1} {
		var weight game.Entity
		r := start(t, func(t *game.Tick) {
			spring := physics.Joint{Kind: physics.Spring, Hertz: hertz, DampingRatio: ratio}
			weight = t.Spawn(game.At(0, -2), physics.Circle(0.2), physics.Body{}, spring)
		})
		rest := float32(-2 - gravity/(geom.Tau*hertz*geom.Tau*hertz))
		if ratio < 1 {
			Near(t, "the period", Period(r.Run, 3, func() float32 { return r.at(weight).Y - rest }), 1/hertz, 0.005)
		} else {
			r.Step(120)
			Near(t, "the height at rest", r.at(weight).Y, rest, 0.002)
		}
	}
}

func TestRopeIsSlackUntilItsLength(t *testing.T) {
	var weight game.Entity
	r := start(t, func(t *game.Tick) {
		weight = t.Spawn(game.At(0, -1), physics.Circle(0.2), physics.Body{},
			physics.Joint{Kind: physics.Rope, Length: 3})
	})
	r.Step(30)
	Near(t, "the height while it falls freely", r.at(weight).Y, -1-gravity/8, 0.02)
	r.Step(60)
	Near(t, "the height when taut", r.at(weight).Y, -3, 0.002)
}

func TestWeldBreaksPastItsTorque(t *testing.T) {
	const torque = 2 * gravity * 1.5
	for _, share := range []float32{0.8, 1.8} { // a load that comes at once overshoots
		var beam game.Entity
		r := start(t, func(t *game.Tick) {
			weld := physics.Joint{Kind: physics.Weld, Anchor: geom.V2(-1.5, 0), BreakTorque: share * torque}
			beam = t.Spawn(game.At(1.5, 0), physics.Box(3, 0.2), physics.Body{Mass: 2}, weld)
		})
		r.Step(60)
		joint := get[physics.Joint](r, beam)
		if share > 1 {
			Near(t, "the torque", joint.Torque, torque, 0.1)
			Near(t, "the droop", r.at(beam).Y, 0, 0.01)
		} else if !joint.Broken || r.at(beam).Y > -4 || len(r.broke) != 1 || r.broke[0].Body != beam {
			t.Errorf("the beam is at %v, after %+v", r.at(beam), r.broke)
		}
	}
}

func TestCarDrivesAtItsWheelsSpeed(t *testing.T) {
	var car game.Entity
	r := start(t, func(t *game.Tick) {
		t.Spawn(game.At(0, -0.5), physics.Box(200, 1))
		car = t.Spawn(game.At(0, 0.7), physics.Box(3, 0.5), physics.Body{})
		for _, x := range []float32{-1, 1} {
			axle := physics.Joint{Kind: physics.Wheel, Other: car, Hertz: 5, Speed: -10, MaxForce: 2}
			t.Spawn(game.At(x, 0.4), physics.Circle(0.4), physics.Body{}, axle)
		}
	})
	r.Step(240)
	Near(t, "the speed", get[physics.Body](r, car).Velocity.X, 10*0.4, 0.01)
	Near(t, "the height", r.at(car).Y, 0.67, 0.02)
}

func TestDragPullsWithLimitedForceAndLetsGo(t *testing.T) {
	var crate, drag game.Entity
	r := start(t, func(t *game.Tick) {
		crate = t.Spawn(game.At(0, 0), physics.Box(1, 1), physics.Body{Mass: 2})
		drag = t.Spawn(physics.Joint{
			Kind: physics.Drag, Body: crate, Target: geom.V2(0, 20), Hertz: 5, MaxForce: 4 * gravity,
		})
	})
	r.Step(30)
	Near(t, "the speed under twice its weight", get[physics.Body](r, crate).Velocity.Y, gravity/2, 0.01)
	r.Step(900)
	if !get[physics.Body](r, crate).Asleep || r.at(crate).Dist(geom.V2(0, 20)) > 0.02 {
		t.Fatalf("it is at %v, or awake", r.at(crate))
	}
	r.Do(func(t *game.Tick) { t.Despawn(drag) })
	r.Step(60)
	Near(t, "the height a second after the joint has gone", r.at(crate).Y, 20-gravity/2, 0.02)
}

func TestMistakenJointsWarn(t *testing.T) {
	var crate game.Entity
	r := start(t, func(t *game.Tick) {
		crate = t.Spawn(game.At(0, 0), physics.Box(1, 1), physics.Body{})
		t.Spawn(t.Named("loop"), physics.Joint{Body: crate, Other: crate})
		t.Spawn(t.Named("lost"), physics.Joint{Body: crate, Anchor: geom.V2(float32(math.NaN()), 0)})
	})
	r.Step(60)
	Near(t, "the fall", r.at(crate).Y, -gravity/2, 0.01)
	Warned(t, r.Run, "physics-joint", "loop ties a body to itself", "lost has a number")
}
