package look

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxColors is the most that a palette may have.
const maxColors = 256

// Palettes loads files of colours: .hex, .gpl or .png.
var Palettes = asset.NewLoader(loadPalette)

// Palette is distinct opaque colours, in the order of their file.
type Palette []geom.Color

// loadPalette reads a .hex file (a colour a line), a GIMP .gpl file, or the opaque pixels of a picture.
func loadPalette(fsys fs.FS, name string) (Palette, error) {
	read := readText
	if picture.Is(name) {
		read = readPicture
	}
	var p Palette
	err := read(fsys, name, func(c geom.Color) {
		if len(p) <= maxColors && !slices.Contains(p, c) {
			p = append(p, c)
		}
	})
	if err != nil {
		return nil, err
	}
	if len(p) == 0 || len(p) > maxColors {
		return nil, fault.New("palette-size", "the palette is empty or has over %d colours", maxColors).At(name, 0).
			Fix("give it 1 to %d", maxColors)
	}
	return p, nil
}

func readPicture(fsys fs.FS, name string, add func(geom.Color)) error {
	picture, err := asset.LoadImage(fsys, name)
	if err != nil {
		return err
	}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[3] == 255 {
			add(geom.RGBA8(pixel[0], pixel[1], pixel[2], 255))
		}
	}
	return nil
}

func readText(fsys fs.FS, name string, add func(geom.Color)) error {
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return err
	}
	gimp := asset.Ext(name) == ".gpl"
	for i, line := range strings.Split(string(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || gimp && (line[0] < '0' || line[0] > '9') { // a heading or a comment
			continue
		}
		c, err := geom.ParseColor(line)
		if gimp {
			var r, g, b uint8
			_, err = fmt.Sscanf(line, "%d %d %d", &r, &g, &b)
			c = geom.RGBA8(r, g, b, 255)
		}
		if err != nil {
			return fault.New("palette-color", "%.40q is not a colour", line).At(name, i+1).
				Fix("write rrggbb in a .hex file, and three numbers up to 255 in a .gpl file")
		}
		add(c.WithAlpha(1))
	}
	return nil
}
