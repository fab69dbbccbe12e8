// Package typeface tells what a font file holds, such as for checking that it covers a translation.
package typeface

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Info describes a font.
type Info struct {
	Characters []rune // in order
	Size       int    // at which a bitmap font is sharp; 0 for a font of outlines
}

// Infos loads the descriptions of fonts through an [asset.Store].
var Infos = asset.NewLoader(func(fsys fs.FS, path string) (Info, error) {
	characters, size, err := font.Describe(fsys, path)
	return Info{characters, size}, err
})
