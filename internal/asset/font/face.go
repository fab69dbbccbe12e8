package font

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"

	opentype "github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ogkernel/ogkernel/internal/asset/bmfont"
	"github.com/ogkernel/ogkernel/internal/asset/font/colorglyph"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// face is one font: of outlines, which may have colours, or of bitmaps.
type face struct {
	*opentype.Face // for a bitmap font, a blank one that stands for it in the shaper's runs

	bitmap  *bitmapFont
	colored bool // some glyphs have colours of their own
	emoji   bool // and it has no alphabet
}

func (f *face) has(r rune) bool {
	if f.bitmap != nil {
		_, ok := f.bitmap.Glyphs[r]
		return ok
	}
	_, ok := f.NominalGlyph(r)
	return ok
}

// Describe returns the characters of a font, in order, and the size that it was drawn at if it is a bitmap font.
func Describe(assets fs.FS, name string) (characters []rune, size int, err error) {
	f, err := loadFace(assets, name)
	if err != nil {
		return nil, 0, err
	}
	if f.bitmap != nil {
		return slices.Sorted(maps.Keys(f.bitmap.Glyphs)), f.bitmap.Size, nil
	}
	for all := f.Cmap.Iter(); all.Next(); {
		if r, id := all.Char(); id != 0 {
			characters = append(characters, r)
		}
	}
	slices.Sort(characters)
	return characters, 0, nil
}

func loadFace(assets fs.FS, name string) (*face, error) {
	data, err := read(assets, name)
	if err != nil {
		return nil, err
	}
	if bmfont.Is(data) {
		font, err := bmfont.Load(assets, name)
		if err != nil {
			return nil, err
		}
		blank := &opentype.Face{Font: &opentype.Font{}}
		return &face{Face: blank, bitmap: &bitmapFont{Font: font, assets: assets}}, nil
	}
	faces, err := opentype.ParseTTC(bytes.NewReader(data))
	if err == nil && len(faces) == 0 {
		err = errors.New("it holds no font")
	}
	if err != nil {
		return nil, fault.New("font-invalid", "not a usable font: %w", err).At(name, 0).
			Fix("save it as TrueType (.ttf), OpenType (.otf) or an AngelCode bitmap font (.fnt) in UTF-8")
	}
	f := &face{Face: faces[0]}
	f.colored = colorglyph.Possible(f.Face)
	f.emoji = f.colored && !f.has('a')
	return f, nil
}

func read(assets fs.FS, name string) ([]byte, error) {
	switch name {
	case Regular:
		return goregular.TTF, nil
	case Bold:
		return gobold.TTF, nil
	case Italic:
		return goitalic.TTF, nil
	case Mono:
		return gomono.TTF, nil
	}
	data := []byte(nil)
	err := fs.ErrNotExist
	if assets != nil {
		data, err = fs.ReadFile(assets, name)
	}
	if err != nil {
		return nil, fault.New("font-missing", "cannot read the font: %w", err).At(name, 0).
			Fix("name a file inside the assets folder, in its own letter case, or regular, bold, italic or mono")
	}
	if len(data) > maxFileBytes {
		return nil, fault.New("font-too-large", "the font is %d bytes, limit %d", len(data), maxFileBytes).At(name, 0).
			Fix("subset it to the characters that the game shows")
	}
	return data, nil
}
