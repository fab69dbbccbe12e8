package gltf

import "image"

// Drawn returns an image of pixels that were made rather than read. It has no
// Data, and so cannot be encoded.
func Drawn(pixels *image.NRGBA) *Image {
	i := &Image{pixels: pixels}
	i.once.Do(func() {})
	return i
}
