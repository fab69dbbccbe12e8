package main

import "math"

const tileSize = 16

// patch is a cell of the plan, and which of its neighbours are of the same ground.
type patch struct {
	ground  byte
	same    [3][3]bool // by row and column
	variant int
}

// inside is how far a pixel is from other ground, with the corners rounded.
func (p patch) inside(x, y int) float64 {
	const round = 7
	column, row := 2*(x/8), 2*(y/8)
	dx, dy := float64(min(x, tileSize-1-x))+0.5, float64(min(y, tileSize-1-y))+0.5
	switch beside, above := p.same[1][column], p.same[row][1]; {
	case !beside && !above:
		return round - math.Hypot(max(round-dx, 0), max(round-dy, 0))
	case !beside:
		return dx
	case !above:
		return dy
	case !p.same[row][column]:
		return math.Hypot(dx, dy)
	}
	return tileSize
}

// ragged is inside, with an uneven edge.
func (p patch) ragged(x, y int) float64 { return p.inside(x, y) - 2*noise(x/2, y/2, 9) }

// grounds shade the tiles, by their letters in the plan.
var grounds = map[byte]func(p patch, x, y int) ink{
	'.': patch.grass,
	',': patch.flowers,
	'F': func(p patch, x, y int) ink { return p.over(x, y, leaves[:2].at(0.45+noise(x/2, y/2, p.variant))) },
	':': patch.path,
	'o': patch.cobbles,
	'~': patch.pond,
	'"': patch.crops,
	'=': patch.fence,
	'C': patch.cliff,
	'_': patch.flagstones,
	'x': patch.bones,
	'w': patch.puddle,
	'#': patch.wall,
}

func (p patch) grass(x, y int) ink {
	tuft := func(x, y int) bool { return y < tileSize && noise(x, y, p.variant+20) < 0.018 }
	switch {
	case tuft(x, y+1) || tuft(x-2, y+1):
		return grass[3]
	case tuft(x, y) || tuft(x-1, y) || tuft(x-2, y):
		return grass[0]
	}
	return grass[1:3].at(0.38 + noise(x/2, y, p.variant))
}

// over is a colour that gives way to grass at the edge.
func (p patch) over(x, y int, own ink) ink {
	switch depth := p.ragged(x, y); {
	case depth < 0.5:
		return p.grass(x, y)
	case depth < 1.5:
		return grass[0]
	}
	return own
}

func (p patch) flowers(x, y int) ink {
	for i := range 3 {
		dx, dy := x-2-5*i, y-2-int(11*noise(i, p.variant, 6))
		switch dx*dx + dy*dy {
		case 0:
			return fire[2]
		case 1:
			return []ink{0xfff8ea, 0xf08aa0, 0xa9c4ff}[(i+p.variant)%3]
		}
	}
	return p.grass(x, y)
}

func (p patch) path(x, y int) ink {
	if noise(x/2, y, p.variant+3) < 0.03 {
		return p.over(x, y, dirt[3])
	}
	return p.over(x, y, dirt[:3].at(min(p.ragged(x, y)/6, 0.62)+0.35*noise(x/2, y, p.variant)))
}

func (p patch) cobbles(x, y int) ink {
	stones := ramp{0x6f6a72, 0x8f8a8c, 0x9e9894, 0xb3aca2}
	return p.over(x, y, masonry(stones, 8, 4, p.variant)(x, y))
}

func (p patch) pond(x, y int) ink {
	switch depth := p.inside(x, y); {
	case depth < 1:
		return p.grass(x, y)
	case depth < 3:
		return dirt[0]
	case depth < 4:
		return water[3]
	case depth < 7 || noise(x/4, y, p.variant) < 0.05:
		return water[2]
	}
	return water[1]
}

func (p patch) crops(x, y int) ink {
	u, v := float64(x%8)-3.5, float64(y%8)-3.5
	if u*u+v*v < 7 && p.inside(x, y) > 2 {
		return leaves[2:].at(0.5 - (u+v)/6)
	}
	return p.over(x, y, []ink{wood[1], dirt[0]}[min(y%4, 1)])
}

func (p patch) fence(x, y int) ink {
	switch post := x%8 - 3; {
	case post >= 0 && post < 3 && y > 1 && y < 14:
		return wood[3-post]
	case y == 5 || y == 10:
		return wood[2]
	case y == 6 || y == 11:
		return wood[0]
	case y == 14:
		return grass[0]
	}
	return p.grass(x, y)
}

func (p patch) cliff(x, y int) ink {
	light := 0.3 + 0.35*noise((x+y/6*3)/5, y/6, p.variant)
	switch {
	case !p.same[0][1] && float64(y) < 2+3*noise(x/2, 0, p.variant):
		return leaves[1]
	case y%6 == 5 || (x+y/6*3)%5 == 4 && noise(x, y/6, p.variant) < 0.6:
		light = 0.1
	case y%6 == 0:
		light += 0.25
	}
	if !p.same[2][1] {
		light -= float64(y) / 50
	}
	return ramp{0x3d3446, 0x574a58, 0x72626a, 0x8f7d7c}.at(light)
}

func (p patch) flagstones(x, y int) ink {
	if p.variant == 3 && noise(x/2, y/2, 11)*float64(x+y) > 17 {
		return 0x4d6e5c
	}
	return masonry(ramp{0x4a465e, 0x5f5b74, 0x68647c, 0x77738a}, 8+8*(p.variant%2), 8, p.variant)(x, y)
}

func (p patch) bones(x, y int) ink {
	if c := drawing("bones", nil).NRGBAAt(x-2, y-5); c.A != 0 {
		return ink(c.R)<<16 | ink(c.G)<<8 | ink(c.B)
	}
	return p.flagstones(x, y)
}

func (p patch) puddle(x, y int) ink {
	switch depth := p.ragged(x, y); {
	case depth < 1:
		return p.flagstones(x, y)
	case depth < 2 || noise(x/4, y, p.variant) < 0.05:
		return water[2]
	}
	return water[0]
}

// wall shows its face where there is floor to the south, and else its top.
func (p patch) wall(x, y int) ink {
	if !p.same[2][1] && y > 1 {
		return masonry(ramp{0x352c44, 0x6a5668, 0x80697a, 0xa08890}, 8, 4, p.variant)(x, y+2)
	}
	if !p.same[2][1] || p.inside(x, y) < 3 {
		return ramp{0x8a7888, 0x9c8a96}.at(noise(x/3, y/3, 5))
	}
	return 0x1a1524
}
