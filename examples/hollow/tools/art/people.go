package main

import "math"

// The letters h, i and H are a hood or hair, f a fringe, c and C clothes, and d a collar.
var people = map[string]palette{
	"hero": {
		'h': 0xd6453f, 'i': 0xf57a55, 'H': 0x962b3f, 'f': 0x5a3426, 'c': 0x3f7fa8, 'C': 0x2c5584, 'd': 0xd6453f,
	},
	"maren": {
		'h': 0xcfd0dc, 'i': 0xffffff, 'H': 0x9393ad, 'f': 0xe4e4ee, 'c': 0x7d4fa0, 'C': 0x573679, 'd': 0xe8c56a,
	},
	"tobb": {
		'h': 0x3f8a5a, 'i': 0x6bb56a, 'H': 0x2a5c47, 'f': 0x9a5230, 'c': 0xe2d2ac, 'C': 0xb39c78, 'd': 0x9a5230,
	},
	"pip": {
		'h': 0xf0b840, 'i': 0xffe488, 'H': 0xc27f2c, 'f': 0xf7cb58, 'c': 0x4fae9b, 'C': 0x327a78, 'd': 0xfff8ea,
	},
}

// drawPeople makes a sheet for each, of four steps facing down, up and right; and a portrait.
func drawPeople(out files) {
	for name, colors := range people {
		var frames []canvas
		for _, view := range []string{"down", "up", "side"} {
			for step := range 4 {
				frames = append(frames, person(view, step, colors))
			}
		}
		out.sheet("sprites/"+name, frames...)
		if name != "hero" {
			out.picture("faces/"+name, portrait(name, colors))
		}
	}
}

func person(view string, step int, colors palette) canvas {
	c, stride := newCanvas(16, 20), []int{0, 1, 0, -1}[step]
	for _, side := range []int{-1, 1} {
		x, length := 7+2*side, 3-max(side*stride, 0)
		if view == "side" {
			x, length = 7+side*(1+stride*stride), 3-stride*stride*max(side*stride, 0)
		}
		c.box(x, 15, 2, length, wood[0])
		c.box(x, 14+length, 2, 1, wood[1])
	}
	c.stamp(drawing(view, colors), 2, 2-step%2)
	return c.standing(12)
}

func portrait(name string, colors palette) canvas {
	c, face := newCanvas(24, 24), newCanvas(24, 24)
	c.paint(0, 0, 24, 24, func(_, y int) ink { return ramp{0x3a3358, 0x4a3d66, 0x62486e}.at(float64(y) / 24) })
	face.stamp(drawing("face", colors), 2, 4)
	switch name {
	case "tobb":
		face.stamp(drawing("beard", colors), 5, 15)
	case "maren":
		face.stamp(drawing("glasses", colors), 6, 12)
	}
	c.stamp(face.outlined(), 0, 0)
	return c
}

func drawFoes(out files) {
	var shades, slimes, wardens []canvas
	for frame := range 4 {
		phase := float64(frame) * math.Pi / 2
		shades = append(shades, ghost(20, 22, phase).standing(10))
		slimes = append(slimes, slime(phase))
		warden := ghost(36, 42, phase)
		warden.stamp(drawing("crown", nil), 10, 3+int(math.Round(math.Sin(phase))))
		wardens = append(wardens, warden.standing(24))
	}
	out.sheet("sprites/shade", shades...)
	out.sheet("sprites/slime", slimes...)
	out.sheet("sprites/warden", wardens...)
}

// ghost is a hood with two eyes, over a hem that ripples.
func ghost(width, height int, phase float64) canvas {
	c, w, h := newCanvas(width, height), float64(width), float64(height)
	radius, neck := w*0.36, h*0.44+math.Round(math.Sin(phase))
	c.paint(0, 0, width, height, func(x, y int) ink {
		u, below := (float64(x)+0.5-w/2)/radius, float64(y)-neck
		if below < 0 || math.Abs(u) > 1+below/h/2 || below > h*0.28+h/14*math.Sin(u*7+phase) {
			return 0
		}
		return gloom.at(0.5 - 0.25*u - below/h + 0.1*math.Sin(u*7))
	})
	c.ball(w/2, neck, radius, radius, gloom[1:], 0)
	c.blob(w/2, neck+1, radius*0.7, radius*0.55, func(_, _ float64, _, _ int) ink { return 0x140c24 })
	for _, side := range []float64{-1, 1} {
		c.blob(w/2+side*radius*0.3, neck+1, w/20, w/14, func(_, _ float64, _, _ int) ink { return 0xb8fff4 })
	}
	return c
}

func slime(phase float64) canvas {
	c, squash := newCanvas(20, 22), math.Sin(phase)
	c.ball(10, 15+squash, 6.5+squash, 5-squash, ramp{0x237a62, 0x35a56c, 0x62cf7a, 0xb4f09a}, 0)
	for _, x := range []int{7, 12} {
		c.box(x, 14+int(math.Round(squash)), 1, 2, outline)
	}
	return c.standing(15)
}
