package main

import (
	"image"
	"image/color"

	"github.com/ogkernel/ogkernel/plugins/game"
)

// paintScenery makes a river at night, and the ferryman's two faces.
func paintScenery(t *game.Tick) {
	t.Spawn(game.At3(0, 180, -3), game.Box(1280, 360, game.Hex(0x1b2447)))
	t.Spawn(game.At3(380, 230, -2), game.Circle(54, game.Hex(0xf4ecc9)))
	t.Spawn(game.At3(-420, -130, -2), game.Circle(300, game.Hex(0x142a33)))
	t.Spawn(game.At3(-60, -210, -2), game.Circle(300, game.Hex(0x10222b)))
	t.Spawn(game.At3(0, -180, -1), game.Box(1280, 360, game.Hex(0x24406b)))
	for ripple := range 6 {
		n := float32(ripple)
		t.Spawn(game.At(380, -14-18*n), game.Box(120-16*n, 4, game.Hex(0xb9c4c9)))
	}
	t.Spawn(game.At(-120, -20), game.Shape{Size: game.V2(260, 44), Corner: 22, Color: game.Hex(0x6b4630)})
	t.Spawn(game.At(-20, 44), game.Box(5, 90, game.Hex(0x6b4630)))
	t.Spawn(game.At(-20, 92), game.Circle(11, game.Hex(0xffc857)))
	t.Texture("ferryman", portrait(0))
	t.Texture("ferryman-cross", portrait(5))
}

// portrait draws a bearded face under a hat, whose brows are lowered by some pixels.
func portrait(frown int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, 256, 256))
	ellipse := func(x, y, wide, high int, rgb uint32) {
		fill := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
		for dy := -high; dy <= high; dy++ {
			for dx := -wide; dx <= wide; dx++ {
				if dx*dx*high*high+dy*dy*wide*wide <= wide*wide*high*high {
					picture.SetRGBA(x+dx, y+dy, fill)
				}
			}
		}
	}
	ellipse(128, 128, 190, 190, 0x2c3560) // the sky
	ellipse(128, 270, 110, 80, 0x3f6b5c)  // his coat
	ellipse(128, 168, 62, 62, 0xd8d8d2)   // beard
	ellipse(128, 122, 56, 48, 0xe2b088)
	ellipse(128, 146, 11, 13, 0xcf9470)
	for _, x := range []int{105, 151} {
		ellipse(x, 124, 6, 7, 0x22202a)
		ellipse(x, 108+2*frown, 16, 5, 0xd8d8d2)
	}
	ellipse(128, 64, 52, 36, 0x6b4630)
	ellipse(128, 84, 96, 15, 0x7d5439)
	return picture
}
