package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func init() { kinds = append(kinds, imageKind) }

func imageKind(*game.Game) kind {
	return kind{
		name:       "image",
		extensions: []string{".png", ".jpg", ".jpeg"},
		open: func(t *game.Tick, path string) error {
			picture, err := asset.Images.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			t.Spawn(t.Named("image"), game.At(0, 0), game.Sprite{Image: t.Image(path)}, Shown{})
			size := game.V2(float32(picture.Rect.Dx()), float32(picture.Rect.Dy()))
			frameFlat(t, geom.RectAround(game.Vec2{}, size), game.Color{})
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if size, err := asset.ImageSizes.Load(t.Assets(), path); err == nil {
				facts["width"], facts["height"] = size.X, size.Y
			}
		},
	}
}
