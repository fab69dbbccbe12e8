package font

import (
	"cmp"
	"strings"

	opentype "github.com/go-text/typesetting/font"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Align places lines within the width of their text.
type Align uint8

// Start and End follow each paragraph's direction; the others do not.
const (
	Start Align = iota
	Center
	End
	Left
	Right
)

// Options say how to lay text out. Lengths are in any one unit, pixels or world
// units alike: a layout scales exactly with its size.
type Options struct {
	// Font lists fonts, separated by commas: paths of assets and built-in names.
	// Each character takes the first that has it, and [Regular] comes last.
	Font string
	// Size is the height of the em square; 0 means 16.
	Size float32
	// Width is where lines wrap, and what they are aligned in. With 0, only a
	// newline ends a line, and lines are aligned within the longest.
	Width float32
	// LineHeight is the distance between baselines as a multiple of Size; 0
	// means 1.25. It does not depend on which fonts a line falls back to.
	LineHeight float32
	Align      Align
	// Styles sets parts of the text apart. [Style.Append] makes it, from styles that are in order and do not overlap.
	Styles string
}

// Layout is shaped text. Its origin is the top left corner, and Y grows
// downwards. It is shared through the library's cache: do not change it.
type Layout struct {
	Width, Height float32 // of the longest line, less trailing space; of all lines
	Size          float32
	LineHeight    float32 // as a length
	Lines         []Line  // at least one

	glyphs []placedGlyph // those that leave ink
	cells  []cell        // one for each character but newlines, in the text's order
}

// placedGlyph is one shape of a font, placed by its origin on the baseline.
type placedGlyph struct {
	X, Y   float32
	offset int32 // of its first character in the text

	face *face
	id   opentype.GID // 0 when no font has the character
}

// Line is one row of a layout.
type Line struct {
	Start, End int     // byte offsets in the text; End leaves out a newline
	X, Width   float32 // its extent, less trailing space
	RTL        bool    // its paragraph runs from right to left

	firstCell, endCell int
}

// cell is the room that one character takes. In right-to-left text its leading
// edge is the right one.
type cell struct {
	start, end        int // byte offsets
	leading, trailing float32
}

// Layout shapes and wraps text. Asking again for recent text allocates nothing,
// and the library keeps no reference to the caller's strings.
func (l *Library) Layout(text string, o Options) *Layout {
	if !(o.Size > 0) { // as are the next two, written to catch NaN, which no map would find again
		o.Size = 16
	}
	if !(o.LineHeight > 0) {
		o.LineHeight = 1.25
	}
	if !(o.Width > 0) {
		o.Width = 0
	}
	if len(text) > maxTextBytes {
		l.warnOnce("too long", fault.New("text-too-long", "a text of %d bytes is cut at %d", len(text), maxTextBytes).
			Fix("show it in parts"))
		text = text[:maxTextBytes]
	}
	if layout := l.layouts.get(layoutKey{text, o}); layout != nil {
		return layout
	}
	text = strings.Clone(text)
	o.Font = strings.Clone(o.Font)
	o.Styles = strings.Clone(o.Styles)
	layout := l.shape(text, o)
	layout.align(o.Align, cmp.Or(o.Width, layout.Width))
	l.layouts.put(layoutKey{text, o}, layout.Layout)
	return layout.Layout
}

type layoutKey struct {
	text    string
	options Options
}

type cachedLayout struct {
	key    layoutKey // the cache's own copy of the strings
	layout *Layout
}

// cacheBudget is roughly the number of characters in one generation.
const cacheBudget = 1 << 15

// layoutCache keeps two generations. What is used moves to the young one, and
// when that is full the old one is dropped, which bounds the memory.
type layoutCache struct {
	young, old map[layoutKey]cachedLayout
	cost       int
}

func (c *layoutCache) get(key layoutKey) *Layout {
	if hit, ok := c.young[key]; ok {
		return hit.layout
	}
	hit, ok := c.old[key]
	if ok {
		c.put(hit.key, hit.layout)
	}
	return hit.layout
}

func (c *layoutCache) put(key layoutKey, layout *Layout) {
	if c.young == nil || c.cost > cacheBudget {
		c.old = c.young
		c.young = map[layoutKey]cachedLayout{}
		c.cost = 0
	}
	c.young[key] = cachedLayout{key, layout}
	c.cost += len(layout.cells) + len(layout.Lines) + 8
}
