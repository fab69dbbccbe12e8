// Package bmfont reads AngelCode bitmap fonts, ".fnt", in their text, XML and binary forms. Lengths are pixels of
// the font's pages.
package bmfont

import (
	"bytes"
	"errors"
	"image"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits of one font.
const (
	maxPages   = 256
	maxRecords = 1 << 20 // glyphs and kerning pairs
)

// AllChannels is the Channels of a glyph that is not packed with others.
const AllChannels = 15

// Font is the glyphs of one size.
type Font struct {
	Size       int // of the em
	LineHeight int
	Base       int            // from the top of a line to its baseline
	Pages      map[int]string // the pictures' paths
	Glyphs     map[rune]Glyph
	Kerning    map[[2]rune]int

	// Range is not 0 if the pages hold distances to the glyphs' edges. It is the pixels that their values span.
	Range float32
}

// Glyph is one character's picture and its place.
type Glyph struct {
	Page     int
	Source   image.Rectangle
	Offset   image.Point // from the pen, at the top of the line
	Advance  int
	Channels int // that hold it: 1 is blue, 2 green, 4 red and 8 alpha
}

// Is reports whether a file begins as one of the three forms does.
func Is(data []byte) bool {
	text := bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	for _, start := range []string{"BMF", "<", "info", "common"} {
		if bytes.HasPrefix(text, []byte(start)) {
			return true
		}
	}
	return false
}

// Load reads a font, and checks the headers of its pages.
func Load(fsys fs.FS, name string) (*Font, error) {
	data, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	b := builder{Font: &Font{Pages: map[int]string{}, Glyphs: map[rune]Glyph{}, Kerning: map[[2]rune]int{}}}
	switch {
	case bytes.HasPrefix(data, []byte("BMF")):
		err = b.readBinary(data)
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")):
		err = b.readXML(data)
	default:
		err = b.readText(string(data))
	}
	if err == nil {
		err = b.finish()
	}
	if err != nil {
		return nil, fault.New("font-invalid", "not a usable bitmap font: %w", err).
			At(name, b.line).Fix("export it again, as text or XML")
	}
	if err := b.findPages(fsys, name); err != nil {
		return nil, err
	}
	return b.Font, nil
}

// findPages resolves the pages' paths.
func (f *Font) findPages(fsys fs.FS, name string) error {
	for id := range maxPages {
		ref, used := f.Pages[id]
		if !used {
			continue
		}
		path, err := asset.Resolve(name, ref)
		if err == nil {
			_, err = asset.LoadImageSize(fsys, path)
		}
		if err != nil {
			return errors.Join(assetfile.Via(err, "a page of "+name)...)
		}
		f.Pages[id] = path
	}
	return nil
}
