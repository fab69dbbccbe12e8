package model3d

import (
	"image"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Image is a picture file, decoded only by a process that needs its pixels.
type Image struct {
	Name string
	Data []byte

	derive func() (*image.NRGBA, error) // makes the pixels in place of Data

	once   sync.Once
	pixels atomic.Pointer[image.NRGBA]
	err    error
}

// NewImage returns an image of pixels that were made rather than read. It has no Data.
func NewImage(pixels *image.NRGBA) *Image {
	return DeriveImage("", func() (*image.NRGBA, error) { return pixels, nil })
}

// DeriveImage returns an image whose pixels are worked out when they are first needed.
func DeriveImage(name string, derive func() (*image.NRGBA, error)) *Image {
	return &Image{Name: name, derive: derive}
}

// Pixels decodes the image, once.
func (i *Image) Pixels() (*image.NRGBA, error) {
	i.once.Do(func() {
		var pixels *image.NRGBA
		if i.derive != nil {
			pixels, i.err = i.derive()
		} else {
			pixels, i.err = asset.DecodeImage(i.Name, i.Data)
		}
		i.pixels.Store(pixels)
	})
	return i.pixels.Load(), i.err
}
