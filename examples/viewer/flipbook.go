package main

import (
	"bytes"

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
		extensions: []string{".json"},
		claims: func(t *game.Tick, path string) bool {
			data, _ := asset.Read(t.Assets().FS(), path) // another kind reports an unreadable file
			return bytes.Contains(data, []byte(`"frames"`)) && bytes.Contains(data, []byte(`"meta"`))
		},
		open: func(t *game.Tick, path string) error {
			sheet := game.Asset[asset.Flipbook](t, path)
			if _, err := game.AssetStatus(t, sheet); err != nil {
				return err
			}
			book := books.Info(t, sheet)
			first := book.Clips[min(1, len(book.Clips)-1)]
			t.Spawn(t.Named("flipbook"), game.At(0, 0), flipbook.New(t, path, first.Tag), Shown{})
			canvas := first.Frames[0].Canvas
			frameFlat(t, geom.RectAround(game.Vec2{}, game.V2(float32(canvas.X), float32(canvas.Y))), game.Hex(0x8793a8))
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if book := books.Info(t, game.Asset[asset.Flipbook](t, path)); book != nil {
				facts["frames"], facts["animations"] = len(book.Clips[0].Frames), len(book.Clips)-1
			}
		},
	}
}
