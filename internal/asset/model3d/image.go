package model3d

import (
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Image is a PNG or JPEG, decoded only by a process that needs its pixels.
type Image struct {
	Name string
	Data []byte

	once   sync.Once
	pixels *image.NRGBA
	err    error
}

// NewImage returns an image of pixels that were made rather than read. It has no Data.
func NewImage(pixels *image.NRGBA) *Image {
	i := &Image{pixels: pixels}
	i.once.Do(func() {})
	return i
}

// Pixels decodes the image, once.
func (i *Image) Pixels() (*image.NRGBA, error) {
	i.once.Do(func() { i.pixels, i.err = asset.DecodeImage(i.Name, i.Data) })
	return i.pixels, i.err
}
