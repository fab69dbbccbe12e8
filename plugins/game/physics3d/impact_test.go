package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func TestPerfectBallKeepsItsHeight(t *testing.T) {
	var ball game.Entity
	r := start(t, func(t *game.Tick) {
		floor(t)
		shape := physics3d.Sphere(0.5)
		shape.Bounce = 1
		ball = t.Spawn(game.At3(0, 3, 0), shape, physics3d.Body{})
	})
	r.Step(900)
	var highest float32
	for range 70 {
		r.Step(1)
		highest = max(highest, r.at(ball).Y)
	}
	Near(t, "the height after fifteen bounces", highest, 3, 0.03)
}

func TestBallGoesByACornerThatItJustMisses(t *testing.T) {
	for _, kind := range []physics3d.Kind{physics3d.Static, physics3d.Dynamic} {
		var ball game.Entity
		r := start(t, func(t *game.Tick) {
			t.Spawn(game.At3(0, 0, 0), physics3d.Box(1, 1, 1), physics3d.Body{Kind: kind})
			ball = t.Spawn(game.At3(-2.1, 1.02, 0), physics3d.Sphere(0.5), physics3d.Body{Velocity: game.V3(25, 0, 0)})
		})
		r.space.Settings.Get().Gravity.Y = 0
		r.Step(10)
		near(t, "the velocity", r.body(ball).Velocity, game.V3(25, 0, 0), 0)
	}
}

func TestBallLoopsALoopOfBoxes(t *testing.T) {
	const boxes, speed = 64, 20
	var ball game.Entity
	r := start(t, func(t *game.Tick) {
		for i := range boxes {
			at := game.Transform{Rotation: geom.QuatZ(geom.Tau * float32(i) / boxes)}
			t.Spawn(at, physics3d.Box(0.6, 0.5, 3).At(0, -5.25, 0))
		}
		rolling := physics3d.Body{Velocity: game.V3(speed, 0, 0), Spin: game.V3(0, 0, -speed/0.3)}
		ball = t.Spawn(game.At3(0, -4.7, 0), physics3d.Sphere(0.3), rolling)
	})
	r.space.Settings.Get().Gravity.Y = 0
	for r.at(ball).X >= 0 && r.World.Tick() < 120 {
		r.Step(1)
	}
	// Each join takes the speed that is across the next box, of which the spin gives back its share.
	want := speed * geom.Pow(5.0/7*geom.Cos(geom.Tau/boxes)+2.0/7, boxes/2)
	Near(t, "the speed half way round", r.body(ball).Velocity.Len(), want, 0.5)
}

func TestThinThingsFallFlatAndGainNoEnergy(t *testing.T) {
	for name, shape := range map[string]physics3d.Collider{
		"coin":   physics3d.Cylinder(0.3, 0.03),
		"plank":  physics3d.Box(3, 0.03, 0.3),
		"needle": physics3d.Capsule(0.02, 3),
	} {
		var all []game.Entity
		r := start(t, func(t *game.Tick) {
			t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(400, 1, 400))
			for i := range 6 {
				at := game.At3(20*float32(i), 4, 0)
				at.Rotation = geom.QuatEuler(t.Rand().Range(0, 6), t.Rand().Range(0, 6), 1)
				all = append(all, t.Spawn(at, shape, physics3d.Body{Spin: game.V3(3, 2, -1), SpinDamping: 0.5}))
			}
		})
		var highest float32
		for range 300 {
			r.Step(1)
			for _, e := range all {
				highest = max(highest, r.at(e).Y)
			}
		}
		Near(t, "the highest that a "+name+" goes", highest, 4, 0.01)
		for i, e := range all {
			Near(t, fmt.Sprint("the speed at which ", name, " ", i, " still falls"), r.body(e).Velocity.Y, 0, 0.01)
		}
	}
}

func TestChainHoldsAThousandTimesItsWeight(t *testing.T) {
	var last game.Entity
	r := start(t, func(t *game.Tick) {
		for i := range 10 {
			joint := physics3d.Joint{Kind: physics3d.Ball, Other: last, Anchor: game.V3(-0.25, 0, 0)}
			last = t.Spawn(game.At3(0.5*float32(i)+0.25, 0, 0), physics3d.Box(0.5, 0.1, 0.1),
				physics3d.Body{Mass: 1}, joint)
		}
		game.Get[physics3d.Body](t, last).Mass = 1000
	})
	r.space.Settings.Get().Gravity.Y = -9.81
	r.Step(400)
	Near(t, "the weight's distance from the top", r.at(last).Len(), 6, 2)
}

func TestCharacterTipsASeesaw(t *testing.T) {
	var plank game.Entity
	r := start(t, func(t *game.Tick) {
		floor(t)
		plank = t.Spawn(game.At3(0, 1, 0), physics3d.Box(6, 0.2, 1),
			physics3d.Body{Mass: 20}, physics3d.Joint{Axis: axisZ})
		t.Spawn(t.Named("hero"), game.At3(2, 1.2, 0), physics3d.Character{})
	})
	r.Step(120)
	Near(t, "the plank's angle", get[physics3d.Joint](r, plank).Position, -geom.Asin(0.905/3), 0.01)
	if _, c := r.hero(); c.Ground != plank {
		t.Errorf("%+v", c)
	}
}
