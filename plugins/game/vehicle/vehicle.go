// Package vehicle makes a car of a 3D body. Its four wheels are rays, each with a spring and a tyre.
//
//	vehicle.Use(g)
//	t.Spawn(game.At3(0, 1, 0), physics3d.Box(1.8, 0.6, 4), physics3d.Body{Mass: 1200}, vehicle.Vehicle{Throttle: 1})
//
// docs/collision3d.md is the manual.
package vehicle

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Vehicle is the component og.Vehicle, for an entity with a dynamic [physics3d.Body]. It drives along its -Z.
// No setting depends on the body's mass.
type Vehicle struct {
	_        struct{} `og:"name=og.Vehicle"`
	Throttle float32  `og:"min=-1,max=1" doc:"Negative is reverse."`
	Steer    float32  `og:"min=-1,max=1" doc:"Positive is to the right."`
	Brake    float32  `og:"min=0,max=1"`

	Wheelbase    float32 `og:"min=0,default=2.6,unit=m" doc:"From the front wheels to the rear."`
	Track        float32 `og:"min=0,default=1.7,unit=m" doc:"From the left wheels to the right."`
	Radius       float32 `og:"min=0.01,default=0.4,unit=m" doc:"Of a wheel."`
	Travel       float32 `og:"min=0,default=0.4,unit=m" doc:"How far a wheel hangs below the origin with no load."`
	Hertz        float32 `og:"tunable,min=0,max=4,default=1.5,unit=Hz" doc:"How fast it bounces on its springs."`
	DampingRatio float32 `og:"tunable,min=0,max=1,default=0.5"`
	Acceleration float32 `og:"tunable,min=0,default=7,unit=m/s2" doc:"At full throttle, from rest."`
	TopSpeed     float32 `og:"tunable,min=0,default=30,unit=m/s"`
	Grip         float32 `og:"tunable,min=0,default=1.2" doc:"The tyres' friction."`
	MaxSteer     float32 `og:"tunable,min=0,max=80,default=30,unit=deg"`

	Wheels [4]Wheel `doc:"Front left, front right, rear left, rear right."`
	Speed  float32  `og:"unit=m/s" doc:"Forwards, at the last step."`
}

// Wheel is one wheel of a [Vehicle].
type Wheel struct {
	Entity   game.Entity `doc:"A child that shows it, with its axle along X. The module places it."`
	Grounded bool
	Skidding bool

	angle, spin float32
}

// Module is a game's vehicles.
type Module struct {
	physics  *physics3d.Module
	vehicles *world.Query1[Vehicle]
}

// Use adds vehicles to a game, and with them [physics3d.Use]. After each step of physics it sets the forces for the
// next.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{physics3d.Use(g), game.Query1[Vehicle](g, game.OnlyShared(), game.With[physics3d.Body]())}
		g.System("og.vehicle", m.run, game.Last())
		return m
	})
}

func (m *Module) run(t *game.Tick) {
	for e, v := range m.vehicles.All() {
		if mass := m.physics.Mass(t, e); mass > 0 && t.Dt > 0 {
			c := chassis{physics: m.physics, t: t, entity: e, Vehicle: v, share: mass / 4}
			c.drive()
		}
	}
}

// chassis is a vehicle during one tick.
type chassis struct {
	*Vehicle
	physics  *physics3d.Module
	t        *game.Tick
	entity   game.Entity
	share    float32 // the mass on each wheel
	position game.Vec3
	rotation geom.Quat
	gravity  game.Vec3
}

func (c *chassis) drive() {
	body := game.Read[physics3d.Body](c.t, c.entity)
	c.position, c.rotation, _ = c.t.Placement(c.entity).Decompose()
	c.gravity = c.physics.Settings.Read().Gravity.Scale(body.GravityScale)
	c.Speed = body.Velocity.Dot(c.rotation.Rotate(game.V3(0, 0, -1)))
	for i := range c.Wheels {
		mount := game.V3(c.Track*(float32(i%2)-0.5), 0, c.Wheelbase*(float32(i/2)-0.5))
		var steer float32
		if i < 2 {
			steer = c.steering(mount.X)
		}
		wheel := &c.Wheels[i]
		drop := c.roll(wheel, mount, steer)
		wheel.angle = geom.WrapAngle(wheel.angle + wheel.spin*c.t.Dt)
		if at := game.Get[game.Transform](c.t, wheel.Entity); at != nil {
			at.Position, at.Rotation = game.V3(mount.X, -drop, mount.Z), geom.QuatEuler(-wheel.angle, steer, 0)
		}
	}
}

// steering is the angle, to the left, of a front wheel: the inner one turns more, so that all go round one point.
func (c *chassis) steering(x float32) float32 {
	tan := geom.Tan(-geom.Clamp(c.Steer, -1, 1) * geom.Radians(c.MaxSteer))
	return geom.Atan2(c.Wheelbase*tan, c.Wheelbase+x*tan)
}

// roll applies the forces of one wheel, and returns how far it hangs.
func (c *chassis) roll(wheel *Wheel, mount game.Vec3, steer float32) (drop float32) {
	top, up := c.position.Add(c.rotation.Rotate(mount)), c.rotation.Rotate(game.V3(0, 1, 0))
	hit, ok := c.physics.Ray(c.t, top, top.AddScaled(up, -c.Travel-c.Radius), physics3d.Filter{Except: c.entity})
	wheel.Grounded, wheel.Skidding = ok, false
	if !ok {
		return c.Travel
	}
	drop = hit.Distance - c.Radius
	velocity := c.physics.VelocityAt(c.t, c.entity, hit.Point).Sub(c.physics.VelocityAt(c.t, hit.Entity, hit.Point))
	omega := min(geom.Tau*c.Hertz, 0.5/c.t.Dt) // any stiffer, and a force that lasts a tick would overshoot
	load := c.share * max(omega*omega*(c.Travel-drop)-2*c.DampingRatio*omega*velocity.Dot(hit.Normal), 0)

	axle := c.rotation.Mul(geom.QuatEuler(0, steer, 0)).Rotate(game.V3(1, 0, 0))
	ahead := hit.Normal.Cross(axle).Normalize()
	traction := c.traction(velocity, ahead, ahead.Cross(hit.Normal))
	if most := c.Grip * load; traction.Len() > most {
		traction, wheel.Skidding = traction.Normalize().Scale(most), true
	}
	wheel.spin = velocity.Dot(ahead) / c.Radius

	force := traction.AddScaled(hit.Normal, load)
	c.physics.ForceAt(c.t, hit.Entity, force.Neg(), hit.Point)
	// A car leans in a bend about a point well above the road, or every sharp one would roll it over.
	const rollCentre = 0.7
	c.physics.ForceAt(c.t, c.entity, force, hit.Point.Lerp(top, rollCentre))
	return drop
}

// traction is the force that a tyre would give if its grip were endless.
func (c *chassis) traction(velocity, ahead, right game.Vec3) game.Vec3 {
	// Half of the slip goes in each tick, since the four tyres do not know of one another.
	hold := func(along game.Vec3) float32 { return -velocity.Dot(along)/(2*c.t.Dt) - c.gravity.Dot(along) }
	throttle := geom.Clamp(c.Throttle, -1, 1)
	var push float32
	if c.TopSpeed > 0 {
		push = throttle * c.Acceleration * geom.Clamp(1-c.Speed*geom.Sign(throttle)/c.TopSpeed, 0, 1)
	}
	const coasting = 0.03 // the share of its brakes that its engine and its tyres are worth
	braking := geom.Clamp(c.Brake, 0, 1)
	if throttle == 0 {
		braking = max(braking, coasting)
	}
	most := braking * c.Grip * c.gravity.Len()
	push += geom.Clamp(hold(ahead)-push, -most, most)
	return ahead.Scale(push).AddScaled(right, hold(right)).Scale(c.share)
}
