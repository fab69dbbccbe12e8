package ui

import (
	"maps"
	"math"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// textSizes remembers the size of every text on show. The font library's cache has a fixed budget, so a list with
// more text than that would be shaped again on every tick.
type textSizes struct {
	fonts *font.Library // that measured them
	sizes map[textKey]*textSize
	pass  uint64 // counts layouts
	used  int    // sizes in this pass
}

type textKey struct {
	text    string
	options font.Options
}

type textSize struct {
	size geom.Vec2
	pass uint64 // in which it was last used
}

// spareSizes is how many that are not in use may be kept in any case, for menus that come and go.
const spareSizes = 1024

// measure returns a text's size, in whole pixels.
func (ts *textSizes) measure(fonts *font.Library, text string, options font.Options) geom.Vec2 {
	if fonts != ts.fonts {
		ts.fonts = fonts
		clear(ts.sizes)
	}
	known := ts.sizes[textKey{text, options}]
	if known == nil {
		layout := fonts.Layout(text, options)
		known = &textSize{size: geom.V2(geom.Ceil(layout.Width), geom.Ceil(layout.Height))}
		if sum := options.Size + options.Width + options.LineHeight; !math.IsNaN(float64(sum)) { // no map finds a NaN
			ts.sizes[textKey{strings.Clone(text), options}] = known
		}
	}
	known.pass = ts.pass
	ts.used++
	return known.size
}

// sweep ends a layout, and forgets the sizes that it did not use once they outnumber the others.
func (ts *textSizes) sweep() {
	if len(ts.sizes) > 2*ts.used+spareSizes {
		maps.DeleteFunc(ts.sizes, func(_ textKey, s *textSize) bool { return s.pass != ts.pass })
	}
	ts.pass++
	ts.used = 0
}
