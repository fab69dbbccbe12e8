package main

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// sheets lists everything that is animated.
func sheets() []sheet {
	return []sheet{
		heroSheet(),
		{"coin", 48, 48, []clip{{"spin", 8, 80, drawCoin}}},
		{"beetle", 80, 64, []clip{
			{"walk", 6, 80, func(c canvas, t float32) { drawBeetle(c, t, 1) }},
			{"beaten", 1, 100, func(c canvas, t float32) { drawBeetle(c, t, 0.45) }},
		}},
		{"bee", 80, 72, []clip{
			{"fly", 4, 45, func(c canvas, t float32) { drawBee(c, t, false) }},
			{"beaten", 1, 100, func(c canvas, _ float32) { drawBee(c, 0.25, true) }},
		}},
		{"flag", 160, 208, []clip{{"wave", 8, 90, drawFlag}}},
		{"lantern", 96, 128, []clip{
			{"dark", 1, 100, func(c canvas, _ float32) { drawLantern(c, 0) }},
			{"lit", 4, 140, func(c canvas, t float32) { drawLantern(c, 0.85+0.15*wave(t)) }},
		}},
		{"lift", 200, 72, []clip{{"hover", 4, 50, drawLift}}},
	}
}

func drawCoin(c canvas, t float32) {
	turn := geom.Abs(wave(t/2 + 0.25))
	face := ellipse(24, 24, max(17*turn, 2), 18)
	c.solid(union(face.move(-3*(1-turn), 0), face.move(3*(1-turn), 0), face), gold, 3)
	if turn > 0.3 {
		c.fill(ellipse(24, 24, 12*turn, 13), flat(gold.shade))
		emblem := star(0, 0, 8, 4, 5).grow(1)
		c.fill(shape{face.bounds, func(p geom.Vec2) float32 {
			return emblem.distance(geom.V2((p.X-24)/turn, p.Y-24.5))
		}}, flat(gold.light))
	}
}

// drawBeetle faces right; height is 1 until it has been jumped on.
func drawBeetle(c canvas, t, height float32) {
	for i, x := range []float32{22, 35, 48} {
		step := t + float32(i)/2
		c.solid(capsule(x, 52, 2.5, x+4*wave(step), 58-2*max(wave(step+0.25), 0), 3), coal, 1)
	}
	y := 53 + wave(2*t)*0.8
	headY := y - 11*height
	c.solid(capsule(63, headY-6, 3.5, 70, headY-18*height, 1.2), material{0xffffff, 0xffe9c4, 0xe8c498, coal.line}, 1)
	c.solid(ellipse(59, headY, 13, 4+8*height), coal, 3)
	dome := ellipse(33, y-3, 25, 31*height).within(box(0, 0, 80, y, 0)).grow(1)
	c.solid(dome, shell, 5)
	for _, spot := range [][3]float32{{21, 14, 4.5}, {35, 24, 4}, {44, 12, 5}, {31, 8, 2.5}} {
		c.fill(ellipse(spot[0], y-spot[1]*height, spot[2], spot[2]*height), flat(0xe6d2ff))
	}
	if height < 1 {
		c.fill(stroke(1.1, 62, headY-1, 68, headY-1), flat(0xffffff))
		return
	}
	c.fill(ellipse(65, headY-1, 4.4, 5), flat(0xffffff))
	c.fill(circle(66.5, headY, 2.3), flat(ink))
	c.fill(stroke(1.5, 60, headY-7, 69.5, headY-3.5), flat(coal.line))
}

func drawBee(c canvas, t float32, beaten bool) {
	wing := material{0xffffff, 0xe2f6ff, 0xb8dcf5, 0x5a7aa8}
	c.solid(ellipse(42, 17, 7, 13).turn(-5-25*wave(t), 42, 30), wing, 2)
	c.solid(capsule(18, 45, 4, 7, 47, 0.5), coal, 1)
	body := ellipse(42, 44, 25, 19)
	c.solid(body, material{gold.light, gold.base, gold.shade, coal.line}, 5)
	for _, x := range []float32{44, 58} {
		c.fill(stroke(3.4, arc(x, 44, 18, 26, 110, 250)...).within(body), flat(coal.base))
	}
	c.solid(ellipse(36, 17, 8, 14).turn(-35-25*wave(t), 36, 30), wing, 2)
	if beaten {
		c.fill(union(stroke(1.3, 53, 38, 60, 45), stroke(1.3, 60, 38, 53, 45)), flat(ink))
		return
	}
	c.fill(ellipse(56, 41, 5, 5.5), flat(0xffffff))
	c.fill(circle(57.5, 42, 2.7), flat(ink))
	c.fill(union(stroke(1.5, 50, 34, 61, 38), stroke(0.9, arc(58, 54, 4, 3, 200, 320)...)), flat(coal.line))
}

func drawFlag(c canvas, t float32) {
	// The cloth is pinned at the pole, and waves more towards its tip.
	fly := func(s shape) shape {
		return shape{s.bounds.Grow(8), func(p geom.Vec2) float32 {
			return s.distance(geom.V2(p.X, p.Y+(p.X-80)/12*wave(p.X/70-t)))
		}}
	}
	c.solid(fly(polygon(82, 28, 152, 31, 136, 54, 152, 77, 82, 80).grow(1.5)), scarf, 5)
	c.fill(fly(star(109, 55, 14, 6.5, 5).grow(1)), flat(0xfff6d8))
	c.solid(box(76, 18, 8, 180, 4), stone, 4)
	c.solid(circle(80, 15, 9), gold, 4)
	c.solid(box(60, 190, 40, 24, 8), stone, 3)
}

func drawLantern(c canvas, glow float32) {
	c.blur(circle(48, 44, 24), 36, translucent(0xffe08a, 0.75*glow))
	c.solid(box(44, 56, 8, 80, 3), bark, 4)
	glass := material{0xa9b6d6, 0x8492bb, 0x6b77a3, coal.line}
	if glow > 0 {
		glass = material{0xffffff, 0xffec9e, 0xffc247, coal.line}
	}
	c.solid(polygon(38, 32, 58, 32, 55, 56, 41, 56).grow(2), glass, 4)
	c.solid(union(polygon(34, 30, 48, 19, 62, 30).grow(1.5), circle(48, 16, 3)), coal, 2)
	c.solid(box(38, 56, 20, 5, 2), coal, 1)
}

// drawLift is a deck three tiles wide, kept up by two propellers.
func drawLift(c canvas, t float32) {
	for _, x := range []float32{48, 152} {
		c.solid(box(x-3, 30, 6, 24, 2), coal, 1)
		c.solid(box(x-13, 20, 26, 21, 8), scarf, 4)
		c.blur(ellipse(x, 56, 34, 5), 3, translucent(0xffffff, 0.4))
		c.solid(ellipse(x, 56, 6+26*geom.Abs(wave(t/2)), 2.6), stone, 1.5)
	}
	c.solid(box(6, 4, 188, 22, 9), wood, 6)
	for x := float32(24); x < 190; x += 38 {
		c.fill(circle(x, 14, 2.2), flat(bark.shade))
	}
}

// staticSprites lists the small pictures that do not move.
func staticSprites() map[string]canvas {
	coin := newCanvas(48, 48)
	puff := newCanvas(32, 32)
	spark := newCanvas(32, 32)
	icon := newCanvas(96, 96)
	drawCoin(coin, 0)
	puff.blur(circle(16, 16, 13), 2, flat(0xffffff))
	spark.fill(star(16, 16, 14, 4, 4).grow(0.8), flat(0xffffff))
	drawHero(icon.part(-8, -14, 104, 110), pose{ears: 8, arm: 10, wind: 0.6})
	return map[string]canvas{"coin-icon": coin, "puff": puff, "spark": spark, "icon": icon, "logo": logo()}
}

func logo() canvas {
	const r = 15 // half the width of a stroke; letters are 100 tall

	bowl := slices.Concat([]float32{0, 0}, arc(26, 30, 30, 30, -90, 90), []float32{0, 60}) // of the P
	letters := []struct {
		shape
		x, y, tilt float32
	}{
		{stroke(r, append(arc(30, 24, 27, 25, 325, 100), arc(30, 75, 29, 25, 280, 510)...)...), 50, 70, -7},
		{union(stroke(r, 0, 0, 0, 100), stroke(r, 54, 0, 8, 52, 58, 100)), 155, 58, -3},
		{union(stroke(r, 0, 0, 32, 52, 64, 0), stroke(r, 32, 52, 32, 100)), 247, 52, 2},
		{union(stroke(r, 0, 0, 0, 100), stroke(r, 56, 0, 56, 100), stroke(r, 0, 52, 56, 52)), 354, 62, -3},
		{stroke(r, append(arc(36, 50, 36, 50, 0, 180), arc(36, 50, 36, 50, 180, 360)...)...), 452, 36, 5},
		{union(stroke(r, 0, 0, 0, 100), stroke(r, bowl...)), 566, 66, 7},
	}
	c := newCanvas(690, 230)
	for i := range letters {
		l := &letters[i]
		l.shape = l.turn(l.tilt, 30, 50).move(l.x, l.y)
		c.fill(l.grow(13).move(0, 10), flat(0x2b2352))
		c.fill(l.grow(13), flat(0x2b2352))
	}
	for i, l := range letters {
		colours := []uint32{0xffffff, 0xbfeaff, 0x4aa6ee}
		if i >= 3 {
			colours = []uint32{0xfff3a0, 0xffb92e, 0xe8702a}
		}
		c.fill(union(l.move(0, 4), l.move(0, 8)).grow(2), flat(colours[2]))
		c.fill(l.grow(2), gradient(l.y-10, l.y+110, colours[:2]...))
		c.fill(l.grow(-3).minus(l.grow(-2).move(2, 5)), translucent(0xffffff, 0.85))
	}
	return c
}
