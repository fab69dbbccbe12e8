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

	// Most ticks ask for what the last one did, in the same order, and so need not search the map.
	asked, askedBefore []*textSize
}

type textKey struct {
	text    string
	options font.Options
}

type textSize struct {
	key  textKey
	size geom.Vec2
	pass uint64 // in which it was last used
}

// spareSizes is how many that are not in use may be kept in any case, for menus that come and go.
const spareSizes = 1024

// measure returns a text's size, in whole pixels.
func (ts *textSizes) measure(fonts *font.Library, text string, options font.Options) geom.Vec2 {
	if fonts != ts.fonts {
		ts.fonts = fonts
		ts.askedBefore = nil
		clear(ts.sizes)
	}
	known := ts.find(textKey{text, options})
	known.pass = ts.pass
	ts.asked = append(ts.asked, known)
	return known.size
}

func (ts *textSizes) find(key textKey) *textSize {
	if i := len(ts.asked); i < len(ts.askedBefore) && ts.askedBefore[i].key == key {
		return ts.askedBefore[i]
	}
	if known := ts.sizes[key]; known != nil {
		return known
	}
	layout := ts.fonts.Layout(key.text, key.options)
	key.options.Styles = strings.Clone(key.options.Styles)
	measured := &textSize{
		key:  textKey{strings.Clone(key.text), key.options},
		size: geom.V2(geom.Ceil(layout.Width), geom.Ceil(layout.Height)),
	}
	if o := key.options; !math.IsNaN(float64(o.Size + o.Width + o.LineHeight)) { // no map finds a NaN again
		ts.sizes[measured.key] = measured
	}
	return measured
}

// sweep ends a layout, and forgets the sizes that it did not use once they outnumber the others.
func (ts *textSizes) sweep() {
	if len(ts.sizes) > 2*len(ts.asked)+spareSizes {
		maps.DeleteFunc(ts.sizes, func(_ textKey, s *textSize) bool { return s.pass != ts.pass })
	}
	ts.pass++
	ts.asked, ts.askedBefore = ts.askedBefore[:0], ts.asked
}
