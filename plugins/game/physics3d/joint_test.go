package physics3d_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var axisX, axisY, axisZ = game.V3(1, 0, 0), game.V3(0, 1, 0), game.V3(0, 0, 1)

func TestPendulumHasItsPeriod(t *testing.T) {
	const length = 2
	for _, kind := range []physics3d.JointKind{physics3d.Hinge, physics3d.Ball, physics3d.Distance, physics3d.Rope} {
		var bob game.Entity
		at := game.V3(geom.Sin(0.1), -geom.Cos(0.1), 0).Scale(length)
		r := start(t, func(t *game.Tick) {
			joint := physics3d.Joint{Kind: kind, Axis: axisZ}
			if kind == physics3d.Hinge || kind == physics3d.Ball {
				joint.Anchor = at.Neg()
			}
			bob = t.Spawn(game.Transform{Position: at}, physics3d.Sphere(0.05), physics3d.Body{}, joint)
		})
		want := geom.Tau * geom.Sqrt(length/float32(gravity)) * (1 + 0.1*0.1/16)
		Near(t, fmt.Sprint("the period of kind ", kind),
			Period(r.Run, 4*want, func() float32 { return r.at(bob).X }), want, want/500)
	}
}

func TestChainNeverOpens(t *testing.T) {
	const length = 0.5
	for _, kind := range []physics3d.JointKind{physics3d.Hinge, physics3d.Ball} {
		var links []game.Entity
		r := start(t, func(t *game.Tick) {
			var last game.Entity
			for i := range 30 {
				joint := physics3d.Joint{Kind: kind, Other: last, Anchor: game.V3(-length/2, 0, 0), Axis: axisZ}
				last = t.Spawn(game.At3(length*(float32(i)+0.5), 0, 0),
					physics3d.Box(length, 0.1, 0.1), physics3d.Body{}, joint)
				links = append(links, last)
			}
		})
		r.space.Settings.Get().Gravity.Y = -9.81
		var widest float32
		for range 400 {
			r.Step(1)
			var end game.Vec3
			for _, link := range links {
				place := get[game.Transform](r, link).Matrix()
				widest = max(widest, place.Point(game.V3(-length/2, 0, 0)).Dist(end)/length)
				end = place.Point(game.V3(length/2, 0, 0))
			}
		}
		t.Logf("kind %d opens by %.4f", kind, widest)
		Near(t, "the widest gap, in links", widest, 0, 0.05)
	}
}

func TestMotorsLiftJustWhatTheyShould(t *testing.T) {
	const mass, arm = 3, 2
	for _, motor := range []physics3d.Joint{
		{Kind: physics3d.Hinge, Axis: axisZ, MaxForce: mass * gravity * arm},
		{Kind: physics3d.Slider, Axis: axisY, MaxForce: mass * gravity},
	} {
		for _, share := range []float32{0.98, 1.02} {
			var load game.Entity
			r := start(t, func(t *game.Tick) {
				joint := motor
				joint.Anchor, joint.Speed, joint.MaxForce = game.V3(-arm, 0, 1), 0.05, share*motor.MaxForce
				load = t.Spawn(game.At3(arm, 0, 0), physics3d.Sphere(0.3), physics3d.Body{Mass: mass}, joint)
			})
			r.Step(60)
			if rose := r.at(load).Y; rose > 0 != (share > 1) || geom.Abs(rose) < 0.02 {
				t.Errorf("a motor of kind %d with %v of the need has lifted its load by %v", motor.Kind, share, rose)
			}
		}
	}
}

func TestBallKeepsToItsConeAndTwist(t *testing.T) {
	var limb game.Entity
	r := start(t, func(t *game.Tick) {
		shoulder := physics3d.Joint{
			Kind: physics3d.Ball, Anchor: game.V3(-1, 0, 0), Cone: 0.6, Limited: true, Min: -0.2, Max: 0.3,
		}
		limb = t.Spawn(game.At3(1, 0, 0), physics3d.Box(2, 0.3, 0.3),
			physics3d.Body{Velocity: game.V3(0, 0, 3), Damping: 3}, shoulder)
	})
	for range 300 {
		r.body(limb).Torque = r.at(limb).Scale(5)
		r.Step(1)
		Near(t, "the swing", geom.Acos(r.at(limb).Normalize().X), 0.3, 0.31)
	}
	near(t, "the limb at rest", r.at(limb), game.V3(geom.Cos(0.6), -geom.Sin(0.6), 0), 0.03)
	twist := geom.QuatBetween(axisX, r.at(limb)).Inverse().Mul(get[game.Transform](r, limb).Rotation)
	Near(t, "the twist", 2*geom.Asin(twist.X), 0.3, 0.005)
	Near(t, "the twist that it reports", get[physics3d.Joint](r, limb).Position, 0.3, 0.005)
}

func TestHingeSpringSliderAndWeld(t *testing.T) {
	var door, drawer, beam game.Entity
	r := start(t, func(t *game.Tick) {
		post := t.Spawn(game.Transform{Position: game.V3(-0.2, 0, 0), Rotation: geom.QuatEuler(0, 1, 0)},
			physics3d.Box(0.5, 3, 0.5))
		door = t.Spawn(game.At3(0.5, 0, 0), physics3d.Box(1, 2, 0.1), physics3d.Body{},
			physics3d.Joint{Other: post, Anchor: game.V3(-0.5, 0, 0), Axis: axisY, Hertz: 1, Rest: 4})
		drawer = t.Spawn(game.At3(10, 0, 0), physics3d.Box(1, 1, 1), physics3d.Body{Spin: game.V3(1, 2, 3)},
			physics3d.Joint{Kind: physics3d.Slider, Axis: game.V3(0, 4, 3), Limited: true, Min: -2, Max: 1})
		beam = t.Spawn(game.At3(20, 0, 0), physics3d.Box(3, 0.2, 0.2), physics3d.Body{Mass: 2},
			physics3d.Joint{Kind: physics3d.Weld, Anchor: game.V3(-1.5, 0, 0)})
	})
	r.Step(240)
	near(t, "the door, more than half way round", r.at(door), game.V3(geom.Cos(4), 0, -geom.Sin(4)).Scale(0.5), 0.01)
	near(t, "the drawer", r.at(drawer), game.V3(10, -1.6, -1.2), 0.005)
	near(t, "the beam", r.at(beam), game.V3(20, 0, 0), 0.005)
	Near(t, "the weld's torque", get[physics3d.Joint](r, beam).Torque, 2*gravity*1.5, 0.5)

	var broke []physics3d.Broke
	r.each = func(*game.Tick) { broke = slices.AppendSeq(broke, r.space.Broke.All()) }
	get[physics3d.Joint](r, beam).BreakForce = 1.9 * gravity
	r.Step(31)
	if len(broke) != 1 || broke[0].Body != beam || r.at(beam).Y > -2 {
		t.Errorf("the beam is at %v, after %+v", r.at(beam), broke)
	}
}

func TestCartSteersRoundItsCircle(t *testing.T) {
	const steer = 0.2
	var cart game.Entity
	r := start(t, func(t *game.Tick) {
		floor(t)
		cart = t.Spawn(game.At3(0, 0.6, 0), physics3d.Box(1, 0.3, 3), physics3d.Body{})
		for i := range 4 {
			axle := physics3d.Joint{Kind: physics3d.Wheel, Other: cart, Hertz: 6, Steer: steer}
			if i >= 2 {
				axle.Steer, axle.Speed, axle.MaxForce = 0, -5, 60
			}
			t.Spawn(game.At3(float32(i%2)-0.5, 0.4, float32(i/2*2-1)), physics3d.Sphere(0.4), physics3d.Body{}, axle)
		}
	})
	r.Step(300)
	Near(t, "the speed", r.body(cart).Velocity.Len(), 5*0.4, 0.15)
	Near(t, "the curve", r.body(cart).Spin.Y/r.body(cart).Velocity.Len(), geom.Tan(steer)/2, 0.015)
}

func TestDragHoldsABodyByItsCorner(t *testing.T) {
	var crate game.Entity
	r := start(t, func(t *game.Tick) {
		drag := physics3d.Joint{
			Kind: physics3d.Drag, Anchor: game.V3(0.5, 0.5, 0.5), Target: game.V3(3, 4, 5), Hertz: 8, MaxForce: 9000,
		}
		crate = t.Spawn(game.At3(0, 0, 0), physics3d.Box(1, 1, 1), physics3d.Body{}, drag)
	})
	r.Step(480)
	near(t, "the crate", r.at(crate), game.V3(3, 4-geom.Sqrt(0.75), 5), 0.03)
}
