// Package look reads looks, which restyle a whole picture, and the palettes that they use.
package look

import (
	"errors"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// formatVersion is the newest version of a look's file that can be read.
const formatVersion = 1

// Looks loads TOML files.
var Looks = asset.NewLoader(load)

// Look is a style of picture. Each part is off at zero.
type Look struct {
	Pixel        int     // the side of a square of the pixel grid, in surface pixels
	Palette      Palette // the only colours that the picture may have
	Dither       float32 // from 0 to 1: how much an ordered pattern mixes the palette's colours
	Toon         int     // the number of bands into which direct light falls
	Outline      int     // the width of the line round solids, in pixels of the grid
	OutlineColor geom.Color
}

type file struct {
	Pixel        int
	Palette      string
	Dither       float32
	Toon         int
	Outline      int
	OutlineColor string
}

// load reads a look, with its palette.
func load(fsys fs.FS, name string) (*Look, error) {
	keys := file{OutlineColor: "#000"}
	f, err := tomlasset.Read(fsys, name, formatVersion, &keys)
	if f == nil {
		return nil, err
	}
	faults := []error{err}
	within := func(key string, value, least, most float32) {
		if !(value >= least && value <= most) {
			faults = append(faults, f.Locate(fault.New("look-range", "%s is %v", key, value).
				Fix("use %v to %v", least, most), key))
		}
	}
	within("pixel", float32(keys.Pixel), 0, 64)
	within("dither", keys.Dither, 0, 1)
	within("toon", float32(keys.Toon), 0, 16)
	within("outline", float32(keys.Outline), 0, 8)
	l := &Look{Pixel: keys.Pixel, Dither: keys.Dither, Toon: keys.Toon, Outline: keys.Outline}
	l.OutlineColor, err = geom.ParseColor(keys.OutlineColor)
	if err != nil {
		faults = append(faults, f.Locate(fault.New("look-color", "%w", err), "outlineColor"))
	}
	if keys.Palette != "" {
		path, err := asset.Resolve(name, keys.Palette)
		if err == nil {
			l.Palette, err = loadPalette(fsys, path)
		}
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return l, nil
}
