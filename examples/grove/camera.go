package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Chase keeps a camera behind the player, and out of the scenery.
type Chase struct {
	Yaw      float32   `og:"unit=rad" doc:"At zero it looks along -Z."`
	Pitch    float32   `og:"tunable,min=-0.2,max=1.4,default=0.13,unit=rad"`
	Distance float32   `og:"tunable,min=1,max=30,default=4.8,unit=m"`
	Focus    game.Vec3 `doc:"It trails the player."`
	Boom     float32   `og:"unit=m" doc:"The distance that there is room for."`
}

func declareCamera(g *game.Game) {
	turn := g.Axis("turn", game.KeyAxis(input.KeyQ, input.KeyE), game.RightStick())
	phys, cameras := physics3d.Use(g), game.Query2[game.Transform, Chase](g)
	follow := func(t *game.Tick) {
		target := game.Read[game.Transform](t, t.Find("player")).Position.Add(game.V3(0, 1.3, 0))
		for at, c := range cameras.All() {
			if c.Focus.Dist(target) > 20 { // the start, or a teleport
				c.Focus, c.Boom = target, c.Distance
				at.Teleport(at.Position)
			}
			c.Yaw -= 2.2 * t.Dt * turn.Value(t)
			c.Focus = c.Focus.Lerp(target, geom.Damp(0.08, t.Dt))
			at.Rotation = geom.QuatEuler(-c.Pitch, c.Yaw, 0)
			back := at.Rotation.Rotate(game.V3(0, 0, 1))

			c.Boom = geom.Lerp(c.Boom, c.Distance, geom.Damp(0.3, t.Dt))
			solid := physics3d.Filter{Layers: physics3d.Scenery | physics3d.Terrains}
			if hit, ok := phys.Cast(t, physics3d.Sphere(0.3), game.Transform{Position: c.Focus}, c.Focus.AddScaled(back, c.Boom), solid); ok {
				c.Boom = max(hit.Distance, 0.8)
			}
			at.Position = c.Focus.AddScaled(back, c.Boom)
		}
	}
	g.Start(follow)
	g.Late("chase", follow)
}
