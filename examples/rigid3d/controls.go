package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/vehicle"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Grip is the mouse's hold on a body. Its entity has a drag joint.
type Grip struct {
	Reach float32 `og:"unit=m" doc:"From the camera."`
}

func declareControls(g *game.Game) {
	drive := g.Vector("drive", game.Arrows(), game.WASD(), game.LeftStick())
	brake := g.Button("brake", game.Keys(input.Space), game.PadButtons(input.PadA))
	cars := game.Query1[vehicle.Vehicle](g)
	g.System("drive", func(t *game.Tick) {
		for _, car := range cars.All() {
			car.Throttle, car.Brake = drive.Vector(t).Y, brake.Value(t)
			car.Steer = geom.MoveToward(car.Steer, drive.Vector(t).X, 4*t.Dt)
		}
	})

	phys := physics3d.Use(g)
	grab, grips := g.Button("grab", game.Mouse(input.ButtonLeft)), game.Query2[Grip, physics3d.Joint](g)
	throw, drop := g.Button("throw", game.Keys(input.KeyB)), g.Button("drop", game.Keys(input.KeyR))
	overlay := g.Button("overlay", game.Keys(input.F1))
	g.System("poke", func(t *game.Tick) {
		eye, way := t.Eye().Ray(t.Devices().Pointers[0].Position)
		way = way.Normalize()
		for e, row := range grips.Rows() {
			row.B.Target = eye.AddScaled(way, row.A.Reach)
			if !grab.Down(t) {
				t.Despawn(e)
			}
		}
		if grab.Pressed(t) {
			pickUp(t, phys, eye, way)
		}
		if throw.Pressed(t) {
			ball(t, eye.Add(way), 0.35, gold, physics3d.Body{Mass: 40, Velocity: way.Scale(35)})
		}
		if drop.Pressed(t) {
			dropFox(t, eye.AddScaled(way, 9).Add(game.V3(0, 3, 0)))
		}
		if overlay.Pressed(t) {
			phys.Overlay.Get().Show = !phys.Overlay.Read().Show
		}
	})
}

// pickUp ties the body that is first along a ray to the mouse.
func pickUp(t *game.Tick, phys *physics3d.Module, eye, way game.Vec3) {
	hit, _ := phys.Ray(t, eye, eye.AddScaled(way, 100), physics3d.Filter{})
	if mass := phys.Mass(t, hit.Entity); mass > 0 {
		t.Spawn(Grip{Reach: hit.Distance}, physics3d.Joint{
			Kind:     physics3d.Drag,
			Body:     hit.Entity,
			Anchor:   t.Placement(hit.Entity).Inverse().Point(hit.Point),
			Target:   hit.Point,
			Hertz:    6,
			MaxForce: 300 * mass,
		})
	}
}
