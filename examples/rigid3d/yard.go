package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/vehicle"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

var v3 = game.V3

// buildYard returns the car.
func buildYard(t *game.Tick) game.Entity {
	ground(t, v3(600, 1, 600))
	ramp := block(t, v3(0, 0.4, -24), v3(5, 0.4, 7), stone)
	game.Get[game.Transform](t, ramp).Rotation = geom.QuatEuler(0.18, 0, 0)
	buildGate(t, v3(0, 0, -7))
	buildWall(t, v3(0, 0, -34))
	buildWall(t, v3(-9, 0, -11))
	buildCrane(t, v3(-9, 9, -10))
	buildDominoes(t, v3(12, 0, -14))
	for i := range 6 {
		row := []float32{0, 0, 0, 1, 1, 2}[i]
		x := []float32{-1, 0, 1, -0.5, 0.5, 0}[i]
		barrel(t, v3(6.5+x, 0.6+1.2*row, -4), 0.45, 1.2, teal, physics3d.Body{Mass: 20})
	}
	ball(t, v3(-7.5, 1, -1), 1, chalk, physics3d.Body{Mass: 8})
	dropFox(t, v3(-4, 2, 1))
	return buildCar(t, v3(0, 0.7, 0))
}

func buildCar(t *game.Tick, at game.Vec3) game.Entity {
	car := block(t, at, v3(1.6, 0.55, 3.9), coral, t.Named("car"), physics3d.Body{Mass: 900, Compound: true})
	cabin := block(t, v3(0, 0.5, 0.3), v3(1.4, 0.5, 1.8), chalk, game.Parent{Entity: car})
	game.Get[physics3d.Collider](t, cabin).Density = 10 // so that the weight is low

	var wheels [4]vehicle.Wheel
	for i := range wheels {
		hub := t.Spawn(game.At3(0, 0, 0), game.Parent{Entity: car})
		tyre := scene.Mesh{Form: scene.FormCylinder, Size: v3(0.8, 0.35, 0.8)}
		t.Spawn(game.Transform{Rotation: geom.QuatZ(geom.Pi / 2)}, tyre,
			scene.Material{Color: soot}, game.Parent{Entity: hub})
		t.Spawn(game.At3(0, 0, 0), scene.Mesh{Size: v3(0.38, 0.5, 0.12)},
			scene.Material{Color: chalk}, game.Parent{Entity: hub})
		wheels[i].Entity = hub
	}
	t.Add(car, vehicle.Vehicle{Wheels: wheels})
	return car
}

// buildGate hangs two doors on sprung hinges, which tear off if they are hit too hard.
func buildGate(t *game.Tick, at game.Vec3) {
	for _, side := range []float32{-1, 1} {
		post := block(t, at.Add(v3(2.5*side, 1.25, 0)), v3(0.4, 2.5, 0.4), stone)
		hinge := physics3d.Joint{
			Other: post, Anchor: v3(1.1*side, 0, 0), Axis: v3(0, 1, 0),
			Limited: true, Min: -1.7, Max: 1.7, Hertz: 0.5, DampingRatio: 0.3, BreakForce: 60000,
		}
		block(t, at.Add(v3(1.15*side, 1.2, 0)), v3(2.2, 1.8, 0.12), wood, physics3d.Body{}, hinge)
	}
}

func buildWall(t *game.Tick, at game.Vec3) {
	const rows = 6
	for row := range rows {
		for i := range rows - row {
			place := v3(1.05*(float32(i)+float32(row-rows+1)/2), 0.5+float32(row), 0)
			color := geom.HSV(0.07+0.012*float32(row), 0.5+0.1*float32(i%2), 0.9)
			block(t, at.Add(place), v3(1, 1, 1), color, physics3d.Body{Mass: 15})
		}
	}
}

// buildCrane holds a ball out on a chain, ready to swing.
func buildCrane(t *game.Tick, top game.Vec3) {
	block(t, top.Add(v3(-2, 0.2, 0)), v3(5, 0.4, 0.4), gold)
	block(t, v3(top.X-4.3, top.Y/2, top.Z), v3(0.4, top.Y, 0.4), gold)
	const links, length = 8, 0.7
	way := v3(0.1, -0.45, 1).Normalize()
	var last game.Entity
	for i := range links {
		joint := physics3d.Joint{Kind: physics3d.Ball, Other: last, Anchor: v3(0, -length/2, 0), Axis: v3(0, 1, 0)}
		last = barrel(t, top.AddScaled(way, length*(float32(i)+0.5)), 0.08, length,
			soot, physics3d.Body{Mass: 8}, joint)
		game.Get[game.Transform](t, last).Rotation = geom.QuatBetween(v3(0, 1, 0), way)
	}
	hook := physics3d.Joint{Kind: physics3d.Ball, Other: last, Anchor: way.Scale(-0.8)}
	ball(t, top.AddScaled(way, links*length+0.8), 0.8, soot, physics3d.Body{Mass: 200}, hook)
}

// buildDominoes stands them round most of a circle.
func buildDominoes(t *game.Tick, centre game.Vec3) {
	const count, radius = 26, 5
	for i := range count {
		turn := geom.QuatEuler(0, 0.22*float32(i), 0)
		at := centre.Add(turn.Rotate(v3(radius, 1, 0)))
		domino := block(t, at, v3(1, 2, 0.25), geom.HSV(float32(i)/count, 0.55, 0.95), physics3d.Body{})
		game.Get[game.Transform](t, domino).Rotation = turn
	}
}
