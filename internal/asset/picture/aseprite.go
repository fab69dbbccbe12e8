package picture

import (
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func openAseprite(data []byte) (*File, error) {
	sprite, err := aseprite.Parse(data)
	if err != nil {
		return nil, err
	}
	f := &File{Size: sprite.Size, Sprite: sprite, frames: spriteFrames(sprite, aseprite.AllLayers)}
	for _, frame := range sprite.Frames {
		f.Durations = append(f.Durations, frame.Duration)
	}
	return f, nil
}

func spriteFrames(sprite *aseprite.File, layer int) func(int) nextFrame {
	return func(frame int) nextFrame {
		return func() (*image.NRGBA, error) {
			pixels, err := sprite.Draw(frame, layer)
			frame++
			return pixels, err
		}
	}
}

func (f *File) showOnly(layer string) error {
	var names []string
	if f.Sprite != nil {
		for _, l := range f.Sprite.Layers {
			names = append(names, l.Name)
		}
	}
	index := slices.Index(names, layer)
	if index < 0 {
		return fault.New("image-unknown-layer", "there is no layer %q", layer).
			At(f.name, 0).Fix("%s", fault.Suggest(layer, names))
	}
	f.frames = spriteFrames(f.Sprite, index)
	return nil
}
