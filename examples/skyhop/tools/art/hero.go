package main

import "github.com/ogkernel/ogkernel/plugins/geom"

// pose is one frame of the hero, a rabbit facing right with its feet at the
// bottom middle of a 112 pixel square.
type pose struct {
	lift, lean   float32   // of the body, in pixels up and degrees forward
	ears, arm    float32   // degrees swept back; degrees swung forward
	front, back  geom.Vec2 // the feet, from where they stand
	wind, ripple float32   // how far the scarf flies, 0 to 1, and where its wave is
	eyes         eyes
}

type eyes int

const (
	open eyes = iota
	happy
	dazed
)

func heroSheet() sheet {
	draw := func(at func(t float32) pose) func(canvas, float32) {
		return func(c canvas, t float32) { drawHero(c, at(t)) }
	}
	return sheet{"hero", 112, 112, []clip{
		{"idle", 6, 130, draw(func(t float32) pose {
			return pose{lift: wave(t), ears: 8 + 4*wave(t-0.2), arm: 10, wind: 0.25, ripple: t}
		})},
		{"run", 8, 55, draw(func(t float32) pose {
			foot := func(t float32) geom.Vec2 { return geom.V2(12*wave(t), -8*max(wave(t+0.25), 0)) }
			return pose{
				lift: 2 + 2*wave(2*t-0.25), lean: 9, ears: 32 + 9*wave(2*t), arm: -55 * wave(t),
				front: foot(t), back: foot(t + 0.5).Add(geom.V2(6, 0)), wind: 1, ripple: 2 * t,
			}
		})},
		{"jump", 2, 90, draw(func(t float32) pose {
			return pose{
				lift:   3,
				lean:   5,
				ears:   52,
				arm:    115,
				front:  geom.V2(7, -7),
				back:   geom.V2(-6, -1),
				wind:   0.8,
				ripple: t,
			}
		})},
		{"fall", 2, 90, draw(func(t float32) pose {
			return pose{
				lift:   3,
				lean:   -3,
				ears:   6 + 10*t,
				arm:    -100,
				front:  geom.V2(6, -2),
				back:   geom.V2(-2, -4),
				wind:   1.35,
				ripple: t,
			}
		})},
		{"hurt", 1, 100, draw(func(float32) pose {
			return pose{
				lean:  -14,
				ears:  50,
				arm:   130,
				front: geom.V2(12, -8),
				back:  geom.V2(6, -3),
				wind:  0.6,
				eyes:  dazed,
			}
		})},
		{"cheer", 6, 80, draw(func(t float32) pose {
			hop := geom.V2(0, -6*max(wave(t), 0))
			return pose{
				lift:   -hop.Y,
				ears:   10 + 10*wave(t-0.2),
				arm:    -120 + 20*wave(t),
				front:  hop,
				back:   hop,
				wind:   0.5,
				ripple: t,
				eyes:   happy,
			}
		})},
	}}
}

func drawHero(c canvas, p pose) {
	const x, ground = 56, 108
	place := func(s shape) shape { return s.turn(p.lean, 0, -12).move(x, ground-p.lift) }
	foot := func(at geom.Vec2, dx float32) shape {
		return ellipse(2, 0, 8, 4.5).turn(-2*at.X, 0, 0).move(x+dx+at.X, ground-4.5+at.Y)
	}
	ear := func(dx, sweep, size float32) shape {
		return place(ellipse(0, -16, 6.5*size, 17*size).turn(-sweep, 0, 0).move(dx, -55))
	}
	far := material{fur.base, fur.shade, 0xd4b8c8, fur.line}

	tail := capsule(0, 0, 3, -30, 0, 5).ripple(2.5, 26, p.ripple).turn(-65+70*p.wind, 0, 0).move(-9, -28)
	c.solid(place(tail), scarf, 3)
	c.solid(ear(7, p.ears-16, 0.95), far, 2)
	c.solid(foot(p.back, -7), far, 2)
	c.solid(place(circle(-14, -13, 5.5)), fur, 2)
	c.solid(place(ellipse(0, -19, 13, 14)), fur, 4)
	c.solid(foot(p.front, 4), fur, 2)
	c.solid(smoothUnion(4, place(ellipse(2, -44, 20, 16.5)), ear(-5, p.ears, 1)), fur, 4)
	c.fill(ear(-5, p.ears, 0.62).grow(-0.8), flat(bloom.base))
	c.solid(place(stroke(3.6, arc(1, -32, 14, 5, 20, 160)...)), scarf, 2.5)
	c.solid(place(capsule(0, 0, 3, 0, 8, 3.6).turn(-p.arm, 0, 0).move(-2, -20)), fur, 2)

	for _, ex := range []float32{3, 15} {
		switch p.eyes {
		case open:
			c.fill(place(ellipse(ex, -45.5, 2.7, 4.2)), flat(ink))
			c.fill(place(circle(ex+0.6, -47.3, 1.2)), flat(0xffffff))
		case happy:
			c.fill(place(stroke(1.1, arc(ex, -44, 3, 3.5, 180, 360)...)), flat(ink))
		case dazed:
			c.fill(place(union(stroke(1.1, ex-3, -48, ex+3, -42), stroke(1.1, ex+3, -48, ex-3, -42))), flat(ink))
		}
	}
	c.blur(place(ellipse(-4, -39, 4, 2.6)), 2, translucent(0xff8fa8, 0.8))
	c.fill(place(ellipse(10, -40.5, 2.1, 1.5)), flat(0xf2678a))
	c.fill(place(stroke(0.7, arc(9.5, -38.5, 3, 2.2, 20, 160)...)), flat(ink))
}
