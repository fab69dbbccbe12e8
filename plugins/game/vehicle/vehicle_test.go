package vehicle_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/vehicle"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// road has a car on ground that is tilted.
func road(v vehicle.Vehicle, tilt geom.Quat) func(g *game.Game) {
	return func(g *game.Game) {
		vehicle.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.Transform{Rotation: tilt}, physics3d.Box(2000, 1, 2000).At(0, -0.5, 0))
			at := game.Transform{Position: tilt.Rotate(game.V3(0, 0.69, 0)), Rotation: tilt}
			t.Spawn(t.Named("car"), at, physics3d.Box(1.8, 0.6, 4), physics3d.Body{Mass: 1200}, v)
		})
	}
}

func after(run *gametest.Run, ticks int) (at game.Transform, body physics3d.Body, v vehicle.Vehicle) {
	run.Step(ticks)
	run.Do(func(t *game.Tick) {
		car := t.Find("car")
		at, body = *game.Read[game.Transform](t, car), *game.Read[physics3d.Body](t, car)
		v = *game.Read[vehicle.Vehicle](t, car)
	})
	return at, body, v
}

func TestItSagsAcceleratesAndBrakesByItsNumbers(t *testing.T) {
	run := gametest.New(t, road(vehicle.Vehicle{Throttle: 1}, geom.QuatIdentity()), gametest.Options{})
	at, _, v := after(run, 300)
	const omega = geom.Tau * 1.5
	Near(t, "the height", at.Position.Y, 0.8-9.81/(omega*omega), 0.005)
	Near(t, "the speed", v.Speed, 30*(1-geom.Exp(float32(-7.0*5/30))), 0.2)
	run.Do(func(t *game.Tick) {
		v := game.Get[vehicle.Vehicle](t, t.Find("car"))
		v.Throttle, v.Brake = 0, 0.5
	})
	stopped, _, _ := after(run, 300)
	Near(t, "the braking distance", at.Position.Dist(stopped.Position), v.Speed*v.Speed/(2*0.5*1.2*9.81), 1)
}

func TestItSteersRoundItsCircleAndSkidsWithoutRolling(t *testing.T) {
	run := gametest.New(t, road(vehicle.Vehicle{Throttle: 1, Steer: 0.5, TopSpeed: 4}, geom.QuatIdentity()),
		gametest.Options{})
	_, body, v := after(run, 300)
	Near(t, "the curve", -body.Spin.Y/v.Speed, geom.Tan(geom.Radians(15))/2.6, 0.003)

	run = gametest.New(t, road(vehicle.Vehicle{Throttle: 1}, geom.QuatIdentity()), gametest.Options{})
	run.Step(400)
	run.Do(func(t *game.Tick) { game.Get[vehicle.Vehicle](t, t.Find("car")).Steer = 1 })
	skidded := false
	for range 30 {
		at, _, v := after(run, 10)
		skidded = skidded || v.Wheels[0].Skidding
		Near(t, "how upright it is", at.Rotation.Rotate(game.V3(0, 1, 0)).Y, 1, 0.02)
	}
	if !skidded {
		t.Error("it never skidded")
	}
}

func TestItStaysParkedOnASlope(t *testing.T) {
	run := gametest.New(t, road(vehicle.Vehicle{Brake: 1}, geom.QuatEuler(0.25, 0, 0.2)), gametest.Options{})
	before, _, _ := after(run, 120)
	at, _, _ := after(run, 300)
	Near(t, "the creep in five seconds", at.Position.Dist(before.Position), 0, 0.02)
}

func TestSurvives(t *testing.T) {
	Survives(t, nil, 40, road(vehicle.Vehicle{Throttle: 1, Steer: 1}, geom.QuatZ(0.1)))
}
