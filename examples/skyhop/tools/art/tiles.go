package main

import (
	"math/rand/v2"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The tileset is a grid of tiles, numbered along its rows from 0.
const (
	tile        = 64
	tileColumns = 16
	tileRows    = 8

	// The first rows are ground: a column for each set of bare sides, and a row
	// for each arrangement of pebbles.
	groundVariants = 3
)

// The sides on which a ground tile has no neighbour.
const (
	bareTop = 1 << iota
	bareRight
	bareBottom
	bareLeft
)

// The fourth row.
const (
	plankLeft = groundVariants*tileColumns + iota
	plankMiddle
	plankRight
	spikes
	tuft
	daisies
	tulips
	mushroom
	rock
	fence
	sign
	vine
	roots
)

// stamp is a picture that takes several tiles.
type stamp struct{ first, width, height int }

var (
	oak    = stamp{4 * tileColumns, 3, 4}
	cherry = stamp{4*tileColumns + 3, 3, 4}
	bush   = stamp{4*tileColumns + 6, 2, 1}
)

func tileset() canvas {
	c := newCanvas(tileColumns*tile, tileRows*tile)
	at := func(s stamp) canvas {
		return c.part(s.first%tileColumns*tile, s.first/tileColumns*tile, s.width*tile, s.height*tile)
	}
	for id := range groundVariants * tileColumns {
		drawGround(at(stamp{id, 1, 1}), id%tileColumns, id)
	}
	drawPlanks(at(stamp{plankLeft, 3, 1}))
	for id, draw := range map[int]func(canvas){
		spikes: drawSpikes, tuft: drawTuft, daisies: drawDaisies, tulips: drawTulips, mushroom: drawMushroom,
		rock: drawRock, fence: drawFence, sign: drawSign, vine: drawVine, roots: drawRoots,
	} {
		draw(at(stamp{id, 1, 1}))
	}
	drawTree(at(oak), leaf, 0xff6b5e)
	drawTree(at(cherry), bloom, 0xffffff)
	drawBush(at(bush))
	return c
}

// drawGround draws the earth as if it went on past every side that is not bare.
func drawGround(c canvas, bare, seed int) {
	edge := func(side int, inset float32) float32 {
		if bare&side != 0 {
			return inset
		}
		return -2 * tile
	}
	left := edge(bareLeft, 5)
	right := tile - edge(bareRight, 5)
	top := edge(bareTop, 8)
	bottom := tile - edge(bareBottom, 3)
	round := float32(40)
	if bare&(bareLeft|bareRight) == bareLeft|bareRight {
		round = 26
	}
	earth := box(left, top-tile, right-left, bottom-top+tile, round).within(box(-200, top, 500, 500, 0))
	c.fill(earth.grow(outline), flat(soil.line))
	c.fill(earth, flat(soil.base))

	random := rand.New(rand.NewPCG(7, uint64(seed)))
	between := func(lo, hi float32) float32 { return geom.Lerp(lo, hi, random.Float32()) }
	c.fill(box(-tile, 40, 3*tile, 9, 0).ripple(3, tile, 0).within(earth), translucent(soil.shade, 0.22))
	for i := range 3 {
		x := 13 + 19*float32(i)
		y := between(10, 54)
		size := between(2, 8)
		if s := ellipse(x, y, size, size*0.7).turn(between(-25, 25), x, y); earth.distance(geom.V2(x, y)) < -size-8 {
			c.fill(s.move(0.5, 2), flat(pebble.line))
			c.fill(s, flat([]uint32{pebble.base, pebble.light, pebble.shade}[random.IntN(3)]))
		}
	}
	c.fill(earth.minus(earth.move(-7, -11)), flat(soil.shade))
	c.fill(earth.minus(earth.move(4, 0)).within(earth.move(-7, -11)), flat(soil.light))

	if bare&bareTop != 0 {
		parts := []shape{box(left-2.5, 2.2, right-left+5, 19, 9)}
		for x := float32(-21); x < tile+32; x += 32 {
			parts = append(parts, circle(x, 18, 8.5), circle(x+13, 17, 6).within(earth.grow(2)))
		}
		grass := smoothUnion(3, parts...).within(box(left-2.5, 2.2, right-left+5, 60, 9))
		c.fill(grass.move(0, 8).within(earth), translucent(soil.line, 0.3))
		c.fill(grass.grow(outline), flat(lawn.line))
		c.fill(grass, flat(lawn.base))
		c.fill(grass.minus(grass.move(0, -6)), flat(lawn.shade))
		c.fill(grass.minus(grass.move(0, 4.5)), flat(lawn.light))
	}
}

func drawPlanks(c canvas) {
	for _, x := range []float32{26, 3*tile - 26} {
		c.solid(box(x-5, 12, 10, 20, 4), bark, 3)
	}
	for x := float32(0); x < 3*tile; x += tile / 2 {
		c.solid(box(x+2, 2.2, tile/2-4, 17, 4), wood, 5)
		c.fill(circle(x+tile/4, 9.5, 1.8), flat(bark.shade))
	}
}

func drawSpikes(c canvas) {
	for _, x := range []float32{12, 52, 32} {
		c.solid(polygon(x-9, 68, x, 33, x+9, 68).grow(0.6), stone, 8)
	}
}

func drawTuft(c canvas) {
	for _, x := range []float32{20, 47} {
		size := 1.4 - x/70
		c.solid(union(capsule(x-3, 66, 3, x-9*size, 64-14*size, 0.6), capsule(x, 66, 3, x+1, 64-21*size, 0.6),
			capsule(x+3, 66, 3, x+10*size, 64-12*size, 0.6)), lawn, 2)
	}
}

func drawStem(c canvas, x, y float32) {
	c.fill(union(stroke(1.5, x, y, x-1, 66), ellipse(x+5, 57, 5.5, 2.4).turn(-35, x+5, 57)), flat(leaf.shade))
}

func drawDaisies(c canvas) {
	for _, at := range []geom.Vec2{{X: 20, Y: 37}, {X: 44, Y: 46}} {
		drawStem(c, at.X, at.Y)
		var petals []shape
		for i := range 5 {
			petals = append(petals, circle(at.X, at.Y-5, 3.4).turn(72*float32(i), at.X, at.Y))
		}
		c.solid(union(petals...), material{0xffffff, 0xffffff, 0xe4e6fa, 0x7a86b8}, 1)
		c.fill(circle(at.X, at.Y, 3.3), flat(gold.base))
	}
}

func drawTulips(c canvas) {
	for i, at := range []geom.Vec2{{X: 18, Y: 45}, {X: 41, Y: 38}} {
		drawStem(c, at.X, at.Y)
		cup := ellipse(0, 0, 6, 7).minus(polygon(-5, -9, -2, -3, 0, -7, 2, -3, 5, -9))
		c.solid(cup.move(at.X, at.Y), []material{gold, scarf}[i], 2)
	}
}

func drawMushroom(c canvas) {
	c.solid(box(26, 46, 11, 24, 4), fur, 4)
	c.solid(ellipse(32, 49, 16, 15).within(box(0, 0, tile, 50, 0)).grow(1), scarf, 3)
	c.fill(union(circle(25, 43, 3), circle(35, 39, 2.4), circle(41, 45, 2)), flat(0xffffff))
}

func drawRock(c canvas) {
	c.solid(polygon(14, 68, 17, 50, 29, 44, 40, 50, 44, 68).grow(4), stone, 7)
	c.solid(ellipse(48, 64, 10, 9), stone, 4)
}

func drawFence(c canvas) {
	c.solid(box(-8, 38, 80, 6, 0), wood, 2)
	for _, x := range []float32{16, 48} {
		c.solid(polygon(x-4, 70, x-4, 29, x, 24, x+4, 29, x+4, 70).grow(1.5), wood, 4)
	}
}

func drawSign(c canvas) {
	c.solid(box(26, 8, 8, 62, 3), bark, 3)
	c.solid(polygon(8, 15, 46, 15, 57, 27, 46, 39, 8, 39).grow(2), wood, 4)
	c.fill(union(stroke(2, 17, 27, 42, 27), stroke(2, 36, 21, 43, 27, 36, 33)), flat(bark.shade))
}

func drawVine(c canvas) {
	c.fill(stroke(1.6, 30, -2, 33, 14, 29, 32, 32, 50), flat(leaf.line))
	for i := range 4 {
		side := float32(1 - 2*(i%2))
		y := 9 + 14*float32(i)
		c.solid(ellipse(31+6*side, y, 5.5, 2.8).turn(35*side, 31+6*side, y), leaf, 1.5)
	}
}

func drawRoots(c canvas) {
	rocks := smoothUnion(5, capsule(22, -8, 15, 25, 24, 3), capsule(44, -8, 11, 43, 11, 3))
	c.solid(rocks, material{soil.shade, soil.shade, 0x7d4842, soil.line}, 7)
}

// drawFoliage draws a clump of leaves from circles, as x, y, radius.
func drawFoliage(c canvas, m material, circles ...[3]float32) {
	var parts []shape
	for _, at := range circles {
		parts = append(parts, circle(at[0], at[1], at[2]))
	}
	clump := smoothUnion(3, parts...)
	c.solid(clump, m, 13)
	for _, at := range circles {
		c.fill(stroke(1.4, arc(at[0], at[1], at[2]*0.4, at[2]*0.35, 30, 150)...).within(clump.grow(-8)), flat(m.shade))
	}
}

func drawTree(c canvas, m material, fruit uint32) {
	c.solid(smoothUnion(12, capsule(96, 262, 15, 98, 130, 9), capsule(97, 190, 6, 130, 140, 4),
		capsule(96, 175, 6, 66, 135, 4),
		ellipse(96, 262, 27, 10)), bark, 11)
	behind := material{m.base, m.shade, m.shade, m.line}
	drawFoliage(c, behind, [3]float32{52, 126, 30}, [3]float32{96, 122, 34}, [3]float32{142, 128, 28})
	drawFoliage(c, m, [3]float32{38, 98, 32}, [3]float32{62, 58, 34}, [3]float32{104, 44, 38}, [3]float32{140, 70, 30},
		[3]float32{158, 102, 28}, [3]float32{116, 100, 34}, [3]float32{76, 104, 30})
	for _, at := range [][2]float32{{50, 84}, {88, 40}, {128, 58}, {100, 84}, {146, 100}, {70, 112}} {
		c.fill(circle(at[0]+0.7, at[1]+1.6, 5), flat(m.shade))
		c.fill(circle(at[0], at[1], 4.6), flat(fruit))
	}
}

func drawBush(c canvas) {
	drawFoliage(c, leaf, [3]float32{28, 58, 21}, [3]float32{58, 44, 27}, [3]float32{88, 54, 22},
		[3]float32{108, 64, 15})
}
