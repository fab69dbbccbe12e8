package asset

import (
	"image"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
)

// MaxImageSide is the most pixels that a picture may have across or down.
const MaxImageSide = picture.MaxSide

var (
	// Images loads pictures with [LoadImage].
	Images = NewLoader(LoadImage)
	// ImageSizes loads only the width and height of pictures, from their headers.
	ImageSizes = NewLoader(LoadImageSize)
)

// LoadImage reads a picture as [DecodeImage] does. A path such as "hero.aseprite#Hat" is one layer or group.
func LoadImage(fsys fs.FS, name string) (*image.NRGBA, error) {
	file, view, err := openImage(fsys, name)
	if err != nil {
		return nil, err
	}
	return file.View(view)
}

// LoadImageSize reads the width and height of a picture without decoding it.
func LoadImageSize(fsys fs.FS, name string) (image.Point, error) {
	file, view, err := openImage(fsys, name)
	if err != nil {
		return image.Point{}, err
	}
	return file.ViewSize(view), nil
}

func openImage(fsys fs.FS, name string) (file *picture.File, view string, err error) {
	ref := picture.ParseRef(name)
	data, err := Read(fsys, ref.File)
	if err != nil {
		return nil, "", err
	}
	file, err = picture.Open(ref.File, data, ref.Layer)
	return file, ref.View, err
}

// DecodeImage turns a PNG, JPEG, WebP, GIF, BMP or Aseprite file, whatever it is called, into 8-bit pixels with
// straight alpha, top row first. Of an animation it gives the first frame. The name is for errors.
func DecodeImage(name string, data []byte) (*image.NRGBA, error) {
	file, err := picture.Open(name, data, "")
	if err != nil {
		return nil, err
	}
	return file.First()
}
