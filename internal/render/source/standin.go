package source

import (
	"image"
	"image/color"
	"sync"
)

// chequers stands in for a picture that cannot be loaded.
var chequers = sync.OnceValue(func() *image.NRGBA {
	const side, square = 32, 8
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			lit := uint8(255 * ((x/square + y/square + 1) % 2))
			img.SetNRGBA(x, y, color.NRGBA{R: lit, B: lit, A: 255})
		}
	}
	return img
})
