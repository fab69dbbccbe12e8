package main

import (
	"math/rand/v2"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The sky fills the screen. The two layers before it repeat sideways.
const (
	skyWidth, skyHeight = 1280, 720
	farWidth, farHeight = 1792, 560
	seaWidth, seaHeight = 1536, 340
)

// weather is the look of one level.
type weather struct {
	name        string
	sky         []uint32 // from the top down
	sun         uint32
	sunAt       geom.Vec2
	stars       int
	cloud, haze uint32 // a cloud's lit top and its underside
	rock, turf  uint32 // of distant islands
	tint        string // over the ground
}

var (
	morning = weather{
		name:  "morning",
		sky:   []uint32{0x3f97ec, 0x6fbdf7, 0xaee2fb, 0xfdf0dc},
		sun:   0xfffbe0,
		sunAt: geom.V2(1010, 150),
		stars: 0,
		cloud: 0xffffff,
		haze:  0xc3e0f8,
		rock:  0x8fb0dc,
		turf:  0x93d8bc,
		tint:  "#ffffff",
	}
	sunset = weather{
		name:  "sunset",
		sky:   []uint32{0x54489f, 0xb765a8, 0xfb9384, 0xffd89a},
		sun:   0xfff0c0,
		sunAt: geom.V2(860, 400),
		stars: 25,
		cloud: 0xffdcc2,
		haze:  0xe693a8,
		rock:  0x9a5f9c,
		turf:  0xc880a2,
		tint:  "#ffdfd0",
	}
	night = weather{
		name:  "night",
		sky:   []uint32{0x11143a, 0x212a66, 0x3a4690, 0x6d6cb8},
		sun:   0xf2f2ff,
		sunAt: geom.V2(980, 160),
		stars: 170,
		cloud: 0x8e96d8,
		haze:  0x505aa6,
		rock:  0x303878,
		turf:  0x3f6092,
		tint:  "#b0b8f0",
	}
)

func (w weather) drawSky() canvas {
	c := newCanvas(skyWidth, skyHeight)
	c.fill(box(-2, -2, skyWidth+4, skyHeight+4, 0), gradient(0, skyHeight-80, w.sky...))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range w.stars {
		x := random.Float32() * skyWidth
		y := random.Float32() * random.Float32() * 520
		twinkle := circle(x, y, 0.7+random.Float32())
		if i%12 == 0 {
			twinkle = star(x, y, 7, 1.5, 4)
		}
		c.fill(twinkle, translucent(0xffffff, 0.9-y/700))
	}
	sun := circle(w.sunAt.X, w.sunAt.Y, 52)
	c.blur(sun.grow(50), 220, translucent(w.sun, 0.35))
	c.fill(sun.grow(48), translucent(w.sun, 0.1))
	c.fill(sun.grow(22), translucent(w.sun, 0.18))
	c.fill(sun, flat(w.sun))
	if w.name == night.name {
		craters := union(circle(-16, -12, 11), circle(18, 14, 14), circle(-12, 26, 6))
		c.fill(craters.move(w.sunAt.X, w.sunAt.Y), flat(0xd4d6f2))
	}
	return c
}

// drawFar draws drifting clouds and other islands.
func (w weather) drawFar() canvas {
	c := newCanvas(farWidth, farHeight)
	// Each is x, y and a scale.
	clouds := [][3]float32{{170, 120, 0.9}, {640, 70, 0.55}, {900, 250, 0.7}, {1330, 130, 1.1}, {1640, 300, 0.6}}
	islands := [][3]float32{{450, 300, 0.9}, {720, 400, 0.45}, {1130, 370, 0.7}, {1480, 390, 1}, {110, 420, 0.5}}
	for _, at := range clouds {
		x, y, s := at[0], at[1], at[2]
		cloud := smoothUnion(6*s, circle(x-62*s, y, 30*s), circle(x-12*s, y-20*s, 46*s), circle(x+46*s, y-4*s, 34*s),
			capsule(x-100*s, y+14*s, 16*s, x+98*s, y+14*s, 16*s)).within(box(0, 0, farWidth, y+30*s, 0))
		c.fill(cloud, gradient(y-30*s, y+50*s, w.cloud, w.haze))
	}
	for _, at := range islands {
		x, y, s := at[0], at[1], at[2]
		crag := smoothUnion(14*s, capsule(x-60*s, y, 36*s, x-44*s, y+66*s, 7*s),
			capsule(x, y, 52*s, x+6*s, y+122*s, 7*s),
			capsule(x+62*s, y, 34*s, x+52*s, y+58*s, 7*s)).within(box(0, y, farWidth, farHeight, 0))
		c.fill(crag, gradient(y, y+260*s, w.rock, w.haze))
		c.fill(crag.within(crag.move(-26*s, -14*s)), translucent(w.cloud, 0.16))
		c.fill(union(stroke(4*s, x+36*s, y, x+36*s, y-40*s), stroke(3*s, x-48*s, y, x-48*s, y-26*s)), flat(w.rock))
		c.fill(union(box(x-104*s, y-10*s, 208*s, 20*s, 10*s), ellipse(x-6*s, y-8*s, 30*s, 16*s),
			circle(x+36*s, y-56*s, 24*s), circle(x+18*s, y-44*s, 15*s), circle(x+55*s, y-44*s, 15*s),
			circle(x-48*s, y-36*s, 16*s)), flat(w.turf))
	}
	return c
}

// drawSea draws the banks of cloud under everything.
func (w weather) drawSea() canvas {
	c := newCanvas(seaWidth, seaHeight)
	random := rand.New(rand.NewPCG(3, 4))
	for bank := range 3 {
		y := 100 + 68*float32(bank)
		top := geom.Hex(w.haze).Lerp(geom.Hex(w.cloud), 0.45+0.275*float32(bank))
		colour := func(p geom.Vec2) geom.Color {
			return top.Lerp(geom.Hex(w.haze), 0.8*geom.Smoothstep(y-50, y+130, p.Y))
		}
		c.fill(box(-2, y+10, seaWidth+4, seaHeight, 0), colour)
		for x := float32(0); x < seaWidth; x += 64 {
			puff := circle(x+20*random.Float32(), y+18+24*wave(x/512+float32(bank)*0.37), 42+26*random.Float32())
			for _, wrap := range []float32{-seaWidth, 0, seaWidth} {
				c.fill(puff.move(wrap, 0), colour)
			}
		}
	}
	return c
}
