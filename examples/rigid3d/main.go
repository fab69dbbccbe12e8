// Rigid3d is a yard of things to knock over. Drive with the arrow keys and brake with Space; drag anything with the
// left mouse button and look round with the right; B throws a ball, R drops a ragdoll, and F1 shows what physics sees.
//
// The commands roll, stack and pile each put an experiment in its place.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/orbit"
	"github.com/ogkernel/ogkernel/plugins/game/ragdoll"
	"github.com/ogkernel/ogkernel/plugins/game/vehicle"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func main() { game.Main(setup) }

func setup(g *game.Game) {
	g.Start(func(t *game.Tick) {
		sky := t.Environment()
		sky.Zenith, sky.Horizon, sky.Ground = game.Hex(0x4a8fe0), game.Hex(0xd8e8f4), game.Hex(0x8c9488)
		sky.FogDensity = 0.004

		sun := game.At3(-3, 5, 2.5)
		sun.LookAt(game.Vec3{})
		t.SpawnLocal(sun, scene.Light{Color: game.Hex(0xfff0d8), Intensity: 1.5, Shadows: true})
		view := orbit.Camera{Target: buildYard(t), Distance: 11, Pitch: 0.32}
		t.SpawnLocal(t.Named("camera"), game.At3(0, 0, 0), game.Camera{Fov: 55}, view)
	})
	declareControls(g)
	declareExperiments(g)
	orbit.Use(g)
	vehicle.Use(g)
	ragdoll.Use(g)
}
