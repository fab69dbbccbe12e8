package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var (
	slate = game.Hex(0x3b4663)
	chalk = game.Hex(0xdfe5f2)
	wood  = game.Hex(0xd9a05b)
	coral = game.Hex(0xff6b5e)
	teal  = game.Hex(0x3fc7b8)
	sky   = game.Hex(0x62a8ff)
	gold  = game.Hex(0xffd35c)
)

// block spawns a box that looks as it collides, with more components.
func block(t *game.Tick, x, y, width, height float32, color game.Color, more ...any) game.Entity {
	size, corner := game.V2(width, height), min(width, height, 0.5)/5
	e := t.Spawn(game.At(x, y), physics.Collider{Size: size, Radius: corner},
		game.Shape{Size: size, Corner: corner, Color: color})
	t.Add(e, more...)
	return e
}

// disc is block for a circle, with a spot to show it turning.
func disc(t *game.Tick, x, y, radius float32, color game.Color, more ...any) game.Entity {
	e := t.Spawn(game.At(x, y), physics.Circle(radius), game.Circle(radius, color))
	t.Add(e, more...)
	spot := game.Circle(radius/5, slate)
	spot.Layer = 1
	t.Spawn(game.At(radius*0.55, 0), spot, game.Parent{Entity: e})
	return e
}

func buildPlayground(t *game.Tick) {
	block(t, -14, -2, 14, 4, slate)
	block(t, 11, -2, 20, 4, slate)
	block(t, -3, -4, 8, 2, slate)
	block(t, -20, 15, 2, 30, slate)
	block(t, 20, 15, 2, 30, slate)
	buildBridge(t, -7, 1)
	buildCar(t, -15)
	buildWindmill(t, -12, 9)
	buildHangers(t, -4, 17)
	buildWreckingBall(t, 10, 14)
	buildTower(t, 12)

	piston := physics.Joint{
		Kind: physics.Slider, Axis: game.V2(0, 1), Limited: true, Min: -1.5, Max: 2, Hertz: 1.5, DampingRatio: 0.1,
	}
	block(t, 17.2, 2, 3, 0.4, teal, physics.Body{Mass: 4}, piston)
	disc(t, 17.2, 9, 0.7, gold, physics.Body{})
}

// buildBridge hinges planks from one bank to the other.
func buildBridge(t *game.Tick, from, to float32) {
	const planks = 10
	length := (to - from) / planks
	var last game.Entity
	for i := range planks {
		hinge := physics.Joint{Other: last, Anchor: game.V2(-length/2, 0)}
		last = block(t, from+length*(float32(i)+0.5), -0.12, length, 0.24, wood, physics.Body{Mass: 1}, hinge)
	}
	t.Spawn(physics.Joint{Body: last, Anchor: game.V2(length/2, 0)})
}

// buildCar puts a compound body on two sprung wheels.
func buildCar(t *game.Tick, x float32) {
	car := block(t, x, 1, 3.2, 0.6, coral, t.Named("car"), physics.Body{Compound: true, Mass: 4})
	block(t, -0.3, 0.55, 1.6, 0.6, coral, game.Parent{Entity: car})
	for _, side := range []float32{-1.1, 1.1} {
		axle := physics.Joint{Kind: physics.Wheel, Other: car, Hertz: 5, MaxForce: 9}
		wheel := disc(t, x+side, 0.5, 0.5, chalk, physics.Body{}, axle, Driven{TopSpeed: 18})
		game.Get[physics.Collider](t, wheel).Friction = 2
	}
}

// buildWindmill turns a cross by a motor, with a bucket on a hinge at each end.
func buildWindmill(t *game.Tick, x, y float32) {
	mill := block(t, x, y, 8, 0.35, sky, physics.Body{Compound: true}, physics.Joint{Speed: 0.5, MaxForce: 2000})
	block(t, 0, 0, 0.35, 8, sky, game.Parent{Entity: mill})
	for i := range 4 {
		end := geom.Direction(geom.Pi / 2 * float32(i)).Scale(3.8).Add(game.V2(x, y))
		hinge := physics.Joint{Other: mill, Anchor: game.V2(0, 0.6)}
		block(t, end.X, end.Y-0.6, 0.9, 1.3, gold, physics.Body{SpinDamping: 2}, hinge)
	}
}

// buildHangers hangs weights from a beam: on a spring, on a rope, and on two rods.
func buildHangers(t *game.Tick, x, y float32) {
	block(t, x+3, y+0.2, 10, 0.4, slate)
	spring := physics.Joint{Kind: physics.Spring, Target: game.V2(x, y), Hertz: 0.5, DampingRatio: 0.01}
	block(t, x, y-4, 1.2, 1.2, teal, physics.Body{}, spring)
	rope := physics.Joint{Kind: physics.Rope, Anchor: game.V2(0, 0.5), Target: game.V2(x+2.5, y), Length: 7}
	block(t, x+2, y-2, 1, 1, coral, physics.Body{}, rope)
	upper := disc(t, x+7.5, y-1, 0.35, sky, physics.Body{},
		physics.Joint{Kind: physics.Distance, Target: game.V2(x+5.5, y)})
	disc(t, x+9.5, y-1.5, 0.35, sky, physics.Body{}, physics.Joint{Kind: physics.Distance, Other: upper})
}

// buildWreckingBall holds a ball out on a chain, ready to swing.
func buildWreckingBall(t *game.Tick, x, y float32) {
	const links, length = 12, 0.8
	disc(t, x, y+0.5, 0.3, slate)
	way := geom.Direction(-geom.Pi * 0.78)
	var last game.Entity
	for i := range links {
		at := game.V2(x, y).AddScaled(way, length*(float32(i)+0.5))
		last = block(t, at.X, at.Y, length, 0.2, chalk, physics.Body{Mass: 1},
			physics.Joint{Other: last, Anchor: game.V2(-length/2, 0)})
		game.Get[game.Transform](t, last).SetAngle(way.Angle())
	}
	at := game.V2(x, y).AddScaled(way, links*length+0.9)
	disc(t, at.X, at.Y, 1, coral, physics.Body{Mass: 25}, physics.Joint{Other: last, Anchor: way.Scale(-0.9)})
}

// buildTower welds blocks together, weakly.
func buildTower(t *game.Tick, x float32) {
	var last game.Entity
	for i := range 8 {
		weld := physics.Joint{Kind: physics.Weld, Other: last, Anchor: game.V2(0, -0.45), BreakTorque: 150}
		last = block(t, x, 0.45+0.9*float32(i), 1.2, 0.9, geom.HSV(0.72+0.03*float32(i), 0.45, 0.95),
			physics.Body{}, weld)
	}
}
