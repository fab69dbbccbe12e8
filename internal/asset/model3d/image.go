package model3d

import (
	"bytes"
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Image is a picture file, decoded only by a process that needs its pixels.
type Image struct {
	Name string
	Data []byte

	derive func() (*image.NRGBA, error) // makes the pixels in place of Data

	once   sync.Once
	pixels *image.NRGBA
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
		if i.derive != nil {
			i.pixels, i.err = i.derive()
		} else {
			i.pixels, i.err = asset.DecodeImage(i.Name, i.Data)
		}
	})
	return i.pixels, i.err
}

// MemorySize is the bytes that the image takes once it is decoded, by which a store weighs its model.
func (i *Image) MemorySize() int {
	size, _, _ := image.DecodeConfig(bytes.NewReader(i.Data)) // a broken one has no pixels
	return len(i.Data) + 4*size.Width*size.Height
}

// UsedImages lists the images that a model's materials show. Others are stand-ins for other viewers.
func UsedImages(m *Model) (images []*Image) {
	seen := map[*Image]bool{nil: true}
	for _, material := range m.Materials {
		for _, t := range material.Textures {
			if !seen[t.Image] {
				seen[t.Image] = true
				images = append(images, t.Image)
			}
		}
	}
	return images
}
