// Package picture decodes picture files, which it tells apart by their content: PNG, JPEG, WebP, GIF, BMP and
// Aseprite's own. Pixels have 8 bits a channel and straight alpha, top row first.
package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits of one file.
const (
	MaxSide   = 8192
	maxFrames = 1 << 14
	maxPixels = 1 << 28 // over all frames
)

// File is a picture whose headers have been read. A still picture is an animation of one frame.
type File struct {
	Size      image.Point
	Durations []time.Duration // of each frame
	Plays     int             // 0 is for ever
	Sprite    *aseprite.File  // if it is one

	name string
	// frames returns a function that gives each frame from first on. A frame is good until the next is asked for.
	frames func(first int) nextFrame
}

type nextFrame func() (*image.NRGBA, error)

// defaultDuration is that of a frame that has none, as in web browsers.
const defaultDuration = 100 * time.Millisecond

// Open reads the headers of a file, whatever it is called. The name is for errors. A layer, if one is given,
// is the only one of an Aseprite file to draw.
func Open(name string, data []byte, layer string) (*File, error) {
	f, err := open(data)
	if err != nil {
		return nil, broken(name, err)
	}
	f.name = name
	if min(f.Size.X, f.Size.Y) < 1 || max(f.Size.X, f.Size.Y) > MaxSide {
		return nil, fault.New("image-size", "the picture is %dx%d", f.Size.X, f.Size.Y).
			At(name, 0).Fix("keep each side between 1 and %d pixels", MaxSide)
	}
	if count := len(f.Durations); count > maxFrames || count*f.Size.X*f.Size.Y > maxPixels {
		return nil, fault.New("image-size", "the picture has %d frames of %dx%d", count, f.Size.X, f.Size.Y).
			At(name, 0).Fix("keep to %d frames and %d pixels in all, or make it a video", maxFrames, maxPixels)
	}
	if layer != "" {
		if err := f.showOnly(layer); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func open(data []byte) (*File, error) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case starts("\x89PNG"):
		return openPNG(data)
	case starts("\xff\xd8\xff"):
		return openJPEG(data)
	case starts("GIF8"):
		return openGIF(data)
	case starts("RIFF"):
		return openWebP(data)
	case aseprite.Is(data): // before BMP, since it starts with its length, which may spell anything
		return openAseprite(data)
	case starts("BM"):
		return openBMP(data)
	}
	return nil, errors.New("it is in no known format")
}

func broken(name string, err error) error {
	return fault.New("image-broken", "cannot decode the picture: %w", err).
		At(name, 0).Fix("save it again as PNG, JPEG, WebP, GIF, BMP or Aseprite")
}

// First returns the first frame.
func (f *File) First() (*image.NRGBA, error) {
	pixels, err := f.frames(0)()
	if err != nil {
		return nil, broken(f.name, err)
	}
	return pixels, nil
}

// Verify decodes every frame, and keeps none.
func (f *File) Verify() error {
	next := f.frames(0)
	for range f.Durations {
		if _, err := next(); err != nil {
			return broken(f.name, err)
		}
	}
	return nil
}

func still(size image.Point, decode nextFrame) *File {
	return &File{
		Size:      size,
		Durations: []time.Duration{defaultDuration},
		frames:    func(int) nextFrame { return decode },
	}
}

func openPNG(data []byte) (*File, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	return still(image.Pt(config.Width, config.Height), func() (*image.NRGBA, error) {
		decoded, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return straight(decoded), nil
	}), err
}

func openJPEG(data []byte) (*File, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	turn := jpegOrientation(data)
	return still(turn.size(image.Pt(config.Width, config.Height)), func() (*image.NRGBA, error) {
		decoded, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return turn.apply(straight(decoded)), nil
	}), err
}

func straight(src image.Image) *image.NRGBA {
	if ready, ok := src.(*image.NRGBA); ok {
		return ready
	}
	dst := image.NewNRGBA(src.Bounds())
	// Going through premultiplied colours, as image/draw does, would spoil translucent pixels; only these two
	// forms can have any.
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
		for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
			for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
				dst.SetNRGBA(x, y, palette[src.ColorIndexAt(x, y)])
			}
		}
	default:
		draw.Draw((*image.RGBA)(dst), dst.Rect, src, dst.Rect.Min, draw.Src)
	}
	return dst
}
