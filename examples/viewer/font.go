package main

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/plugins/asset/typeface"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func init() { kinds = append(kinds, fontKind) }

// A specimen shows a font's first characters in rows.
const (
	specimenColumns = 16
	specimenRows    = 8
)

func fontKind(*game.Game) kind {
	return kind{
		name:       "font",
		extensions: []string{".ttf", ".otf", ".ttc", ".fnt", ".xml"},
		open: func(t *game.Tick, path string) error {
			info, err := typeface.Infos.Load(t.Assets(), path)
			if err != nil {
				return err
			}
			rows := specimen(info.Characters)
			size := float32(cmp.Or(info.Size, 48))
			caption := game.Caption{Text: t.Text(strings.Join(rows, "\n")), Font: t.Text(path), Size: size}
			t.Spawn(t.Named("font"), game.At(0, 0), caption, Shown{})
			cells := game.V2(float32(min(len(info.Characters), specimenColumns)), float32(len(rows)))
			frameFlat(t, geom.RectAround(game.Vec2{}, cells.Scale(1.3*size)), game.Color{})
			return nil
		},
		facts: func(t *game.Tick, path string, facts map[string]any) {
			if info, err := typeface.Infos.Load(t.Assets(), path); err == nil {
				facts["glyphs"] = len(info.Characters)
			}
		},
	}
}

func specimen(characters []rune) (rows []string) {
	visible := slices.DeleteFunc(slices.Clone(characters), func(r rune) bool {
		return !unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.IsMark(r)
	})
	for row := range slices.Chunk(visible[:min(len(visible), specimenColumns*specimenRows)], specimenColumns) {
		rows = append(rows, string(row))
	}
	return rows
}
