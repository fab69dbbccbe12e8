package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func init() { kinds = append(kinds, flipbookKind) }

func flipbookKind(g *game.Game) kind {
	books := flipbook.Use(g)
	return kind{
		name:       "flipbook",
		extensions: []string{".json", ".xml", ".toml", ".aseprite", ".ase"},
		claims: func(t *game.Tick, path string) bool {
			switch extension(path) {
			case ".json":
				return holds(t, path, `"frames"`) && (holds(t, path, `"meta"`) || holds(t, path, `"textures"`))
			case ".xml":
				return holds(t, path, "<TextureAtlas")
			}
			return true
		},
		open: func(t *game.Tick, path string) error {
			sheet := game.Asset[asset.Flipbook](t, path)
			if _, err := game.AssetStatus(t, sheet); err != nil {
				return err
			}
			clips := books.Info(t, sheet).Clips
			first := clips[min(1, len(clips)-1)]
			e := t.Spawn(t.Named("flipbook"), game.At(0, 0), flipbook.New(t, path, first.Tag), Shown{})
			area, _, _ := books.Slice(t, e, "")
			for _, frame := range first.Frames {
				area = area.Union(geom.RectAround(area.Center(), vec(frame.Canvas)))
			}
			frameFlat(t, area, backdrop)
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			book := books.Info(t, game.Asset[asset.Flipbook](t, path))
			if book == nil {
				return
			}
			frames := 0
			for _, frame := range book.Clips[0].Frames {
				if frame.Name != "" || !frame.Source.Empty() { // the file lists it
					frames++
				}
			}
			facts["frames"] = frames
			facts["animations"] = len(book.Clips) - 1
		},
	}
}
