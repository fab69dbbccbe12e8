package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Grip is a player's hold on a body. Its entity has a drag joint.
type Grip struct{ Player int32 }

// Driven marks a joint whose motor the arrow keys run.
type Driven struct{ TopSpeed float32 }

// players is how many may join in.
const players = 4

func declareControls(g *game.Game) {
	phys := physics.Use(g)
	grab, aim := g.Button("grab", game.Mouse(input.ButtonLeft)), g.Vector("aim", game.Aim())
	grips := game.Query2[Grip, physics.Joint](g)
	g.System("drag", func(t *game.Tick) {
		for e, row := range grips.Rows() {
			grip, joint := row.Get()
			joint.Target = aim.Of(int(grip.Player)).Vector(t)
			if !grab.Of(int(grip.Player)).Down(t) {
				t.Despawn(e)
			}
		}
		for player := range players {
			if grab.Of(player).Pressed(t) {
				pickUp(t, phys, player, aim.Of(player).Vector(t))
			}
		}
	})

	drive := g.Axis("drive", game.Arrows(), game.WASD(), game.LeftStick())
	motors := game.Query2[Driven, physics.Joint](g)
	g.System("drive", func(t *game.Tick) {
		var throttle float32
		for player := range players {
			throttle += drive.Of(player).Value(t)
		}
		for motor, joint := range motors.All() {
			joint.Speed = -throttle * motor.TopSpeed
		}
	})
}

// pickUp ties the body under a player's pointer to it.
func pickUp(t *game.Tick, phys *physics.Module, player int, at game.Vec2) {
	for _, e := range phys.Overlapping(t, nil, physics.Circle(0.15), game.At(at.X, at.Y), physics.Filter{}) {
		if mass := phys.Mass(t, e); mass > 0 {
			anchor := t.Placement(e).Inverse().Point(at.Vec3(0)).XY()
			drag := physics.Joint{
				Kind: physics.Drag, Body: e, Anchor: anchor, Target: at, Hertz: 6, MaxForce: 300 * mass,
			}
			t.Spawn(Grip{Player: int32(player)}, drag)
			return
		}
	}
}
