package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/navmesh"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// posts are where the agents of the yard go, in turn: up the ramp, across the gap, and back down.
var posts = []game.Vec3{{X: -5, Y: 2, Z: -5}, {X: 7, Y: 2, Z: -5}, {X: 8, Z: 6}}

func addYard(g *game.Game) {
	navmesh.Use(g)
	agents, things := nav.Use(g), game.Query1[game.Transform](g)

	g.Command("yard", "Show agents on a mesh.", func(t *game.Tick, _ *game.Args) error {
		things.DespawnAll()
		buildYard(t)
		agents.Overlay.Get().Show = true
		return nil
	})
	g.System("patrol", func(t *game.Tick) {
		cart := game.Get[game.Transform](t, t.Find("cart"))
		if cart == nil {
			return
		}
		cart.Position.Z = 4.5 + 3*geom.Sin(float32(t.Seconds())/2)
		for arrival := range agents.Arrivals.All() {
			agent := game.Get[nav.Agent](t, arrival.Entity)
			for i, post := range posts {
				if agent != nil && agent.Target == post {
					agent.GoTo3(posts[(i+1)%len(posts)])
					break
				}
			}
		}
	})
}

func buildYard(t *game.Tick) {
	eye, sun := game.At3(0, 16, 17), game.At3(-2, 5, 3)
	eye.LookAt(game.V3(0, -0.5, 0.5))
	sun.LookAt(game.Vec3{})
	t.Spawn(eye, game.Camera{Fov: 50, Background: game.Hex(0x141a2b)})
	t.Spawn(sun, scene.Light{Shadows: true})
	t.Spawn(game.At3(0, 0, 0), navmesh.Mesh{Radius: 0.4})

	block := func(at game.Transform, size game.Vec3) {
		t.Spawn(at, physics3d.Box(size.X, size.Y, size.Z), scene.Mesh{Form: scene.FormBox, Size: size},
			scene.Material{Color: game.Hex(0x3b4a66)})
	}
	ramp := game.At3(-8, 0.81, 0.8)
	ramp.Rotation = geom.QuatAxisAngle(game.V3(1, 0, 0), geom.Asin(2.0/6))
	block(ramp, game.V3(3, 0.4, 6))
	block(game.At3(0, -0.5, 0), game.V3(24, 1, 18))
	block(game.At3(-6, 1, -5), game.V3(8, 2, 6.1))
	block(game.At3(6, 1, -5), game.V3(8, 2, 6))
	t.Spawn(game.At3(-2.5, 2, -5), nav.Link{To: game.V3(5, 0, 0), Arc: 1.2})
	t.Spawn(game.At3(8, 2, -2.5), nav.Link{To: game.V3(0, -2, 2), Arc: 0.8, OneWay: true})

	cart := game.V3(2.4, 1.2, 3)
	t.Spawn(t.Named("cart"), game.At3(0, 0.6, 4.5), nav.Obstacle{Size: cart},
		scene.Mesh{Form: scene.FormBox, Size: cart}, scene.Material{Color: game.Hex(0xe9724c)})
	for i := range 12 {
		agent := nav.Agent{Reach: 1.2}
		agent.GoTo3(posts[0])
		feet := t.Spawn(game.At3(4+float32(i%4)*1.5, 0, 2+float32(i/4)*2), agent)
		t.Spawn(game.At3(0, 0.8, 0), game.Parent{Entity: feet}, scene.Material{Color: game.Hex(0xffc857)},
			scene.Mesh{Form: scene.FormCapsule, Size: game.V3(0.8, 1.6, 0.8)})
	}
}
