package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/ragdoll"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

var (
	grass = game.Hex(0x7fa65a)
	stone = game.Hex(0x9aa3b2)
	soot  = game.Hex(0x2b2f3a)
	wood  = game.Hex(0xd9a05b)
	coral = game.Hex(0xf2503f)
	teal  = game.Hex(0x2fb7a8)
	gold  = game.Hex(0xffcb45)
	chalk = game.Hex(0xf0f2f7)
)

// thing spawns a shape that looks as it collides, with more components.
func thing(
	t *game.Tick, at game.Vec3, mesh scene.Mesh, collider physics3d.Collider, color game.Color, more []any,
) game.Entity {
	e := t.Spawn(game.Transform{Position: at}, mesh, collider, scene.Material{Color: color, Roughness: 0.6})
	t.Add(e, more...)
	return e
}

func block(t *game.Tick, at, size game.Vec3, color game.Color, more ...any) game.Entity {
	return thing(t, at, scene.Mesh{Size: size}, physics3d.Box(size.X, size.Y, size.Z), color, more)
}

func ball(t *game.Tick, at game.Vec3, radius float32, color game.Color, more ...any) game.Entity {
	collider := physics3d.Sphere(radius)
	collider.Bounce, collider.Rolling = 0.4, 0.02
	return thing(t, at, scene.Mesh{Form: scene.FormSphere, Size: game.V3(2, 2, 2).Scale(radius)}, collider, color, more)
}

func barrel(t *game.Tick, at game.Vec3, radius, height float32, color game.Color, more ...any) game.Entity {
	collider := physics3d.Cylinder(radius, height)
	collider.Rolling = 0.02
	return thing(t, at, scene.Mesh{Form: scene.FormCylinder, Size: game.V3(2*radius, height, 2*radius)},
		collider, color, more)
}

func ground(t *game.Tick, size game.Vec3) game.Entity {
	e := block(t, game.V3(0, -size.Y/2, 0), size, grass)
	game.Get[scene.Mesh](t, e).NoShadow = true
	return e
}

func dropFox(t *game.Tick, at game.Vec3) {
	tumbling := game.Transform{
		Position: at, Rotation: geom.QuatEuler(0.2, t.Rand().Range(1, 2), 0.3), Scale: game.V3(2, 2, 2),
	}
	t.Spawn(tumbling, model.New(t, "fox.glb"), ragdoll.Ragdoll{Mass: 30})
}
