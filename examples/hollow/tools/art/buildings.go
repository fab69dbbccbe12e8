package main

import "math"

func drawBuildings(out files) {
	out.picture("sprites/house-red", house(ramp{0x6e2a3a, 0x9c3c40, 0xbf5446, 0xdb7852}))
	out.picture("sprites/house-blue", house(ramp{0x2b3a66, 0x3a5488, 0x4d70a6, 0x6d94c0}))
	out.picture("sprites/stall", stall())
	out.picture("sprites/beacon", beacon())
	out.picture("sprites/altar", altar())
	out.picture("sprites/gate", gate())
	out.picture("sprites/mouth", mouth())
	out.picture("sprites/stairs", stairs())
}

// masonry shades blocks of some size, which are laid in courses. It repeats with each tile.
func masonry(r ramp, width, height, seed int) func(x, y int) ink {
	return func(x, y int) ink {
		x = (x + y/height%2*width/2) % tileSize
		light := 0.35 + 0.3*noise(x/width, y/height, seed)
		switch {
		case x%width == width-1 || y%height == height-1:
			light = 0
		case y%height == 0:
			light += 0.25
		case noise(x, y, seed) < 0.05:
			light -= 0.2
		}
		return r.at(light)
	}
}

func house(tiles ramp) canvas {
	c := newCanvas(96, 80)
	c.paint(10, 42, 76, 34, func(x, y int) ink {
		if x%25 < 2 || x > 73 || y == 7 {
			return wood[1]
		}
		return ramp{0xa8957e, 0xd5c3a0, 0xe8dab8}.at(float64(y)/14 - 0.3*noise(x/2, y, 3))
	})
	c.paint(10, 70, 76, 7, masonry(stone[:4], 8, 4, 1))
	c.box(41, 54, 14, 23, wood[0])
	c.paint(42, 55, 12, 22, func(x, _ int) ink { return wood[1+min(x%4, 1)] })
	c.box(51, 66, 2, 2, fire[2])
	for _, left := range []int{17, 66} {
		c.box(left, 53, 13, 12, wood[0])
		c.paint(left+1, 54, 11, 10, func(x, y int) ink {
			if x == 5 || y == 4 {
				return wood[1]
			}
			return fire[2+(1-y/5)*(1-x/6)]
		})
		flowers := ramp{leaves[2], leaves[3], 0xf08aa0}
		c.paint(left-1, 64, 15, 2, func(x, _ int) ink { return flowers.at(noise(x, left, 4)) })
		c.box(left-1, 66, 15, 2, wood[2])
	}
	c.paint(3, 8, 90, 37, func(x, y int) ink {
		if inset := (36 - y) / 4; x < inset || x >= 90-inset {
			return 0
		}
		x += y / 5 % 2 * 4
		if y%5 == 4 || x%8 == 0 && y%5 > 1 || y > 34 {
			return tiles[0]
		}
		return tiles[1:].at(0.75 - float64(y)/70 + 0.4*(noise(x/8, y/5, 5)-0.5))
	})
	c.box(12, 7, 72, 2, tiles[3])
	c.paint(66, 3, 10, 15, masonry(stone[1:], 4, 3, 2))
	c.box(65, 1, 12, 3, stone[3])
	return c.standing(92)
}

func stall() canvas {
	c := newCanvas(48, 48)
	c.box(4, 14, 2, 31, wood[1])
	c.box(42, 14, 2, 31, wood[1])
	for i, ware := range []string{"potion", "lantern", "potion"} {
		c.stamp(centred(ware, 16, nil).outlined(), 5+11*i, 20)
	}
	c.paint(3, 33, 42, 12, func(x, y int) ink {
		if y < 3 {
			return wood[3]
		}
		return wood[min(x%7, 2, y-3)]
	})
	c.paint(1, 2, 46, 16, func(x, y int) ink {
		if y == 15 && (x+1)%6 < 2 {
			return 0
		}
		return [2]ramp{{0x2a5c47, 0x3f8a5a, 0x58a566}, {0xb39c78, 0xe2d2ac, 0xfff3d6}}[x/6%2].at(1.1 - float64(y)/14)
	})
	return c.standing(46)
}

func beacon() canvas {
	c := newCanvas(40, 52)
	c.paint(3, 40, 34, 9, masonry(stone[1:], 8, 5, 3))
	c.box(3, 37, 34, 3, stone[4])
	c.paint(12, 14, 16, 25, masonry(stone[1:], 8, 5, 4))
	c.box(26, 14, 2, 25, stone[1])
	c.blob(20, 7, 14, 10, func(u, v float64, _, _ int) ink {
		if v < 0 {
			return 0
		}
		return ramp{0x5a3a2e, 0x96602e, 0xd08a2e, fire[2]}.at(0.7 - 0.35*u - 0.4*v)
	})
	c.blob(20, 7, 14, 4, func(u, v float64, _, _ int) ink {
		if u*u+v*v > 0.6 {
			return fire[2]
		}
		return stone[0]
	})
	return c.standing(40)
}

func altar() canvas {
	c := newCanvas(32, 20)
	c.paint(5, 8, 22, 10, masonry(stone[:4], 8, 5, 6))
	c.box(2, 2, 28, 5, stone[4])
	c.box(2, 7, 28, 2, stone[2])
	return c.standing(30)
}

func gate() canvas {
	c := newCanvas(48, 32)
	c.paint(1, 1, 46, 30, func(x, y int) ink {
		switch {
		case x < 5 || x > 40:
			return masonry(stone[1:], 16, 6, 7)(x, y)
		case x%5 > 1 && x%5 < 4:
			return stone[5-x%5]
		case y%14 == 6 || y%14 == 7:
			return stone[1]
		}
		return 0
	})
	c.box(20, 14, 8, 8, fire[2])
	c.box(23, 16, 2, 4, outline)
	return c.outlined()
}

// mouth is the way into the barrow.
func mouth() canvas {
	c := newCanvas(56, 40)
	c.blob(28, 40, 26, 38, func(u, v float64, x, y int) ink {
		if math.Hypot(u/0.7, v/0.8) > 1 {
			return masonry(stone[1:], 8, 5, 8)(x, y)
		}
		return ramp{0x0c0914, 0x0c0914, 0x1a1428, 0x2c2540}.at(1 + 1.3*v)
	})
	return c.outlined()
}

func stairs() canvas {
	c := newCanvas(32, 24)
	c.paint(1, 1, 30, 22, func(x, y int) ink {
		if x < 2 || x > 27 || y%4 == 0 {
			return stone[0]
		}
		return stone[1:].at(float64(y/4) / 5)
	})
	return c.outlined()
}
