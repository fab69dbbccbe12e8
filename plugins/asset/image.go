package asset

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// MaxImageSide is the most pixels that a picture may have across or down.
const MaxImageSide = 8192

var (
	// Images loads pictures with [LoadImage].
	Images = NewLoader(LoadImage)
	// ImageSizes loads only the width and height of pictures, from their headers.
	ImageSizes = NewLoader(LoadImageSize)
)

// LoadImage reads a picture with [DecodeImage].
func LoadImage(fsys fs.FS, name string) (*image.NRGBA, error) {
	data, err := Read(fsys, name)
	if err != nil {
		return nil, err
	}
	return DecodeImage(name, data)
}

// LoadImageSize reads the width and height of a picture without decoding it.
func LoadImageSize(fsys fs.FS, name string) (image.Point, error) {
	data, err := Read(fsys, name)
	if err != nil {
		return image.Point{}, err
	}
	return imageSize(name, data)
}

// DecodeImage turns PNG or JPEG bytes, whatever the file is called, into 8-bit
// pixels with straight alpha, top row first. The name is for errors.
func DecodeImage(name string, data []byte) (*image.NRGBA, error) {
	if _, err := imageSize(name, data); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, badImage(name, err)
	}
	return straight(decoded), nil
}

func imageSize(name string, data []byte) (image.Point, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, badImage(name, err)
	}
	if min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > MaxImageSide {
		return image.Point{}, fault.New("image-size", "the picture is %dx%d", config.Width, config.Height).
			At(name, 0).Fix("keep each side between 1 and %d pixels", MaxImageSide)
	}
	return image.Pt(config.Width, config.Height), nil
}

func badImage(name string, err error) error {
	return fault.New("image-broken", "cannot decode the picture: %w", err).At(name, 0).Fix("save it again as PNG or JPEG")
}

func straight(src image.Image) *image.NRGBA {
	if ready, ok := src.(*image.NRGBA); ok {
		return ready
	}
	dst := image.NewNRGBA(src.Bounds())
	// Going through premultiplied colours, as image/draw does, would spoil
	// translucent pixels; only these two forms can have any.
	switch src := src.(type) {
	case *image.NRGBA64:
		for i := range dst.Pix {
			dst.Pix[i] = src.Pix[2*i]
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range src.Palette {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		for y := range dst.Rect.Dy() {
			for x := range dst.Rect.Dx() {
				dst.SetNRGBA(x, y, palette[src.ColorIndexAt(x, y)])
			}
		}
	default:
		draw.Draw((*image.RGBA)(dst), dst.Rect, src, dst.Rect.Min, draw.Src)
	}
	return dst
}
