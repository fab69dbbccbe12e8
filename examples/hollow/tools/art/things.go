package main

import "math"

func drawThings(out files) {
	for _, name := range []string{"heart", "potion", "key", "sword", "lantern", "ember"} {
		out.picture("items/"+name, centred(name, 16, nil).outlined())
	}
	out.picture("items/iron-key", centred("key", 16, palette{'y': stone[4], 'Y': stone[2]}).outlined())
	out.picture("items/no-heart", centred("heart", 16, palette{'r': stone[0], 'R': stone[0], 'w': stone[1]}).outlined())
	out.picture("items/coin", coin(4))
	out.sheet("sprites/coin", coin(4), coin(3), coin(1), coin(3))
	for _, name := range []string{"pot", "sign", "barrel", "brazier"} {
		out.picture("sprites/"+name, onGround(drawing(name, nil)))
	}
	open := newCanvas(14, 12)
	open.stamp(drawing("chest", nil), 0, 3)
	open.stamp(drawing("lid", nil), 0, 0)
	out.picture("sprites/chest", onGround(drawing("chest", nil)))
	out.picture("sprites/chest-open", onGround(open))
	out.sheet("sprites/flame", flame(0), flame(1), flame(2), flame(3), flame(4), flame(5))
	out.sheet("sprites/slash", slash(0), slash(1), slash(2), newCanvas(48, 48))
	out.picture("sprites/tree", tree())
	out.picture("sprites/lamp", lamp())
	out.picture("sprites/logo", logo())
	spark := newCanvas(1, 1)
	spark.dot(0, 0, 0xffffff)
	out.picture("sprites/spark", spark)
}

// onGround stands a drawing at the foot of a tile.
func onGround(d canvas) canvas {
	c := newCanvas(16, 16)
	c.stamp(d, (16-d.Rect.Dx())/2, 14-d.Rect.Dy())
	return c.standing(14)
}

func coin(width float64) canvas {
	c := newCanvas(16, 16)
	c.ball(8, 8, width, 4, ramp{0xd08a2e, fire[2], fire[2], fire[3]}, 0)
	if width > 2 {
		c.box(8, 6, 1, 4, 0xd08a2e)
	}
	return c.outlined()
}

func flame(frame int) canvas {
	c, phase := newCanvas(16, 16), float64(frame)*math.Pi/3
	c.paint(0, 0, 16, 16, func(x, y int) ink {
		up := (15.5 - float64(y)) / (13 + 1.5*math.Sin(2*phase))
		aside := math.Abs(float64(x) - 7.5 - 1.8*up*math.Sin(phase-5*up))
		heat := (1-up)*min(0.6+2.5*up, 1.2) - aside/5
		if heat <= 0 {
			return 0
		}
		return fire.at(heat * 1.25)
	})
	return c
}

// slash is a crescent that sweeps past +X.
func slash(frame int) canvas {
	c, tip := newCanvas(48, 48), []float64{0.1, 1, 1.4}[frame]
	c.blob(24, 24, 23, 23, func(u, v float64, _, _ int) ink {
		behind := (tip - math.Atan2(v, u)) / []float64{1.4, 2.2, 1.2}[frame]
		if behind < 0 || behind > 1 || math.Hypot(u, v) < 1-0.38*math.Sin(math.Pi*math.Sqrt(behind)) {
			return 0
		}
		return ramp{0xffffff, 0xdfe8f5, 0x9fc4ec}.at(behind)
	})
	return c
}

func tree() canvas {
	c := newCanvas(48, 56)
	c.paint(20, 34, 8, 18, func(x, y int) ink { return wood.at(0.7 - float64(x)/11 + 0.2*noise(x, y/3, 2)) })
	c.box(18, 50, 12, 2, wood[1])
	c.ball(24, 25, 20, 16, leaves[:2], 0.4)
	for _, clump := range [][3]float64{
		{12, 29, 9}, {36, 29, 9}, {24, 32, 10}, {11, 20, 8}, {36, 19, 9}, {24, 11, 10}, {17, 17, 9}, {28, 21, 9},
	} {
		shades := leaves
		if clump[1] > 25 {
			shades = leaves[:4]
		}
		c.ball(clump[0], clump[1], clump[2], clump[2]*0.9, shades, 0.35)
	}
	return c.standing(32)
}

func lamp() canvas {
	c := newCanvas(16, 36)
	c.box(7, 11, 2, 22, stone[0])
	c.box(7, 11, 1, 22, stone[1])
	c.box(5, 31, 6, 2, stone[1])
	c.stamp(drawing("lantern", nil), 4, 1)
	return c.standing(10)
}

func logo() canvas {
	letters := drawing("logo", palette{'x': 1})
	c := newCanvas(letters.Rect.Dx()+3, letters.Rect.Dy()+5)
	for _, drop := range []int{1, 0} {
		c.paint(2, 2+drop, letters.Rect.Dx(), letters.Rect.Dy(), func(x, y int) ink {
			switch {
			case letters.NRGBAAt(x, y).A == 0:
				return 0
			case drop > 0:
				return 0x962b3f
			}
			return fire[1:].at(1 - float64(y)/11)
		})
	}
	return c.outlined()
}
