package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/anim"
	"github.com/ogkernel/ogkernel/plugins/game/orbit"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Fox is the player.
type Fox struct {
	Speed   float32 `og:"tunable,min=1,max=20,default=6.5,unit=m/s"`
	Jump    float32 `og:"tunable,min=0,max=20,default=7.5,unit=m/s"`
	Heading float32 `og:"unit=rad" doc:"From +Z, about Y."`
	Pitch   float32 `og:"unit=rad" doc:"With the slope that it is on."`
}

// Jumped is sent when the fox leaves the ground by its own will.
type Jumped struct{}

const (
	floatDepth = 0.5 // how deep the fox floats
	horizon    = 118 // how far out it may swim
)

func declareFox(g *game.Game) {
	steer := g.Vector("steer", game.Arrows(), game.WASD(), game.LeftStick()).OnScreen("Steer")
	jump := g.Button("jump", game.Keys(input.Space), game.PadButtons(input.PadA)).OnScreen("Jump")
	trot := g.Button("trot", game.Keys(input.ShiftLeft, input.ShiftRight))
	foxes := game.Query3[game.Transform, physics3d.Character, Fox](g)
	jumped := game.Event[Jumped](g)
	view, graphs := orbit.Use(g), anim.Use(g)

	g.System("fox", func(t *game.Tick) {
		for e, row := range foxes.Rows() {
			at, body, fox := row.Get()
			speed, swimming := fox.Speed, at.Position.Y <= sea-floatDepth
			if swimming || trot.Down(t) {
				speed *= 0.4
			}
			wish := view.Heading(steer.Vector(t)).Scale(speed)
			if out := game.V3(at.Position.X, 0, at.Position.Z); out.Len() > horizon {
				wish = out.Normalize().Scale(-speed)
			}
			pace := game.V3(body.Velocity.X, 0, body.Velocity.Z).MoveToward(wish, 30*t.Dt)
			body.Velocity.X, body.Velocity.Z = pace.X, pace.Z

			body.Floating = swimming
			if swimming {
				body.Velocity.Y = (sea - floatDepth - at.Position.Y) * 6
			}
			if body.Grounded && jump.Pressed(t) {
				body.Velocity.Y = fox.Jump
				jumped.Send(t, Jumped{})
			}
			fox.face(t, at, body, pace)
			graphs.Set(t, e, "speed", pace.Len())
			graphs.SetFlag(t, e, "airborne", !body.Grounded && !swimming)
		}
	})
}

// face turns the fox the way that it goes, and tips it with the ground.
func (f *Fox) face(t *game.Tick, at *game.Transform, body *physics3d.Character, pace game.Vec3) {
	ease := geom.Damp(0.06, t.Dt)
	if pace.Len() > 0.3 {
		f.Heading = geom.WrapAngle(f.Heading + ease*geom.WrapAngle(geom.Atan2(pace.X, pace.Z)-f.Heading))
	}
	ahead := geom.QuatEuler(0, f.Heading, 0).Rotate(game.V3(0, 0, 1))
	slope := geom.Asin(body.GroundNormal.Dot(ahead))
	f.Pitch = geom.Lerp(f.Pitch, slope-0.04*geom.Clamp(body.Velocity.Y, -10, 10), ease)
	at.Rotation = geom.QuatEuler(f.Pitch, f.Heading, 0)
}
