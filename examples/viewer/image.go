package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func init() { kinds = append(kinds, imageKind) }

func imageKind(g *game.Game) kind {
	books := flipbook.Use(g)
	frames := func(t *game.Tick, path string) int {
		book := books.Info(t, game.Asset[asset.Flipbook](t, path))
		if book == nil {
			return 0
		}
		return len(book.Clips[0].Frames)
	}
	return kind{
		name:       "image",
		extensions: []string{".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"},
		open: func(t *game.Tick, path string) error {
			picture, err := asset.Images.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			e := t.Spawn(t.Named("image"), game.At(0, 0), game.Sprite{Image: t.Image(path)}, Shown{})
			if frames(t, path) > 1 {
				t.Add(e, flipbook.New(t, path, ""))
			}
			frameFlat(t, geom.RectAround(game.Vec2{}, vec(picture.Rect.Size())), backdrop)
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if size, err := asset.ImageSizes.Load(t.Assets(), path); err == nil {
				facts["width"] = size.X
				facts["height"] = size.Y
				facts["frames"] = frames(t, path)
			}
		},
	}
}
