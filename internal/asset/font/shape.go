package font

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

	"github.com/ogkernel/ogkernel/internal/asset/font/thai"
)

// em is the size at which everything is shaped. The shaper then works in whole
// numbers, the same on every CPU, and a layout is one multiplication away.
const em fixed.Int26_6 = 64 << 6

// capHeight is about how tall capitals are, in ems. Lines centre on them, which
// is what the eye expects of a label in a button.
const capHeight = 0.72

// builder makes one layout.
type builder struct {
	*Layout
	library *Library
	unit    float32 // the length of one shaper unit

	plain    setting
	settings []setting // in the text's order
	faces    stack     // of all the settings

	runes     []rune // the current paragraph
	levels    []int8 // the bidirectional level of each
	offsets   []int  // the byte offset of each of its runes, and of its end
	glyphEnds []int  // for each line, the end of its glyphs
}

func (l *Library) shape(text string, o Options) *builder {
	b := &builder{
		Layout:  &Layout{Size: o.Size, LineHeight: o.Size * o.LineHeight},
		library: l,
		unit:    o.Size / float32(em),
	}
	b.style(o)
	width := fixed.Int26_6(math.MaxInt32)
	if units := float64(o.Width / b.unit); units > 0 && units < math.MaxInt32/2 {
		width = fixed.Int26_6(units) + 2 // so that text fits the width that it measured
	}
	start := 0
	for paragraph := range strings.SplitSeq(text, "\n") {
		b.paragraph(strings.TrimSuffix(paragraph, "\r"), start, width)
		start += len(paragraph) + 1
	}
	b.Height = float32(len(b.Lines)) * b.LineHeight
	return b
}

func (b *builder) paragraph(text string, start int, width fixed.Int26_6) {
	b.runes, b.offsets = b.runes[:0], b.offsets[:0]
	for i, r := range text {
		// The shaper drops what follows a character that ends a paragraph.
		if unicode.IsControl(r) {
			r = ' '
		} else if r == '\u2029' {
			r = '\u2028' // a line separator
		}
		b.runes = append(b.runes, r)
		b.offsets = append(b.offsets, start+i)
	}
	b.offsets = append(b.offsets, start+len(text))
	if text == "" {
		b.line(nil, false)
		return
	}

	direction := di.DirectionLTR
	rtl := rightToLeft(text)
	if rtl {
		direction = di.DirectionRTL
	}
	b.embeddingLevels(rtl)
	runs := b.shapeRuns(shaping.Input{Text: b.runes, RunEnd: len(b.runes), Direction: direction, Size: em})
	breakable := b.runes
	if width < math.MaxInt32 {
		breakable = withWordBreaks(b.runes)
	}
	config := shaping.WrapConfig{Direction: direction, DisableTrailingWhitespaceTrim: true}
	lines, _ := b.library.wrapper.WrapParagraphF(config, width, breakable, shaping.NewSliceIterator(runs))
	for _, line := range lines {
		b.line(line, rtl)
	}
}

// withWordBreaks returns a text for the wrapper to find its breaks in. Unicode's rules see none within Thai, so the
// last letter of each word there becomes a character that a line may end with.
func withWordBreaks(text []rune) []rune {
	breaks := thai.AppendBreaks(nil, text)
	if len(breaks) > 0 {
		text = slices.Clone(text)
	}
	for _, at := range breaks {
		text[at-1] = '|'
	}
	return text
}

// rightToLeft reports whether the first letter of text is of a script that is
// written from right to left.
func rightToLeft(text string) bool {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return false
		case bidi.R, bidi.AL:
			return true
		}
	}
	return false
}

// line adds wrapped runs, given in the text's order, as the next line.
func (b *builder) line(runs shaping.Line, rtl bool) {
	first, end := 0, 0 // in runes
	if len(runs) > 0 {
		last := runs[len(runs)-1].Runes
		first = runs[0].Runes.Offset
		end = last.Offset + last.Count
	}
	line := Line{Start: b.offsets[first], End: b.offsets[end], RTL: rtl, firstCell: len(b.cells)}
	for i := first; i < end; i++ {
		b.cells = append(b.cells, cell{start: b.offsets[i], end: b.offsets[i+1]})
	}
	line.endCell = len(b.cells)
	cells := b.cells[line.firstCell:]

	baseline := float32(len(b.Lines))*b.LineHeight + (b.LineHeight+capHeight*b.Size)/2
	b.reorder(runs)
	var pen fixed.Int26_6
	for i := range runs {
		pen = b.run(&runs[i], pen, baseline, cells, first)
	}

	for end > first && unicode.IsSpace(b.runes[end-1]) {
		end--
	}
	if end > first {
		left, right := float32(math.Inf(1)), float32(math.Inf(-1))
		for _, c := range cells[:end-first] {
			left = min(left, c.leading, c.trailing)
			right = max(right, c.leading, c.trailing)
		}
		line.X = left
		line.Width = right - left
	}
	b.Width = max(b.Width, line.Width)
	b.Lines = append(b.Lines, line)
	b.glyphEnds = append(b.glyphEnds, len(b.glyphs))
}

// run places a run's glyphs from pen rightwards, fills in its characters among
// cells, the first of which is rune first, and returns the pen.
func (b *builder) run(run *shaping.Output, pen fixed.Int26_6, baseline float32, cells []cell, first int) fixed.Int26_6 {
	face := b.faces.of(run)
	rtl := run.Direction.Progression() == di.TowardTopLeft
	for glyphs := run.Glyphs; len(glyphs) > 0; {
		cluster := glyphs[:min(max(glyphs[0].GlyphsCount(), 1), len(glyphs))]
		glyphs = glyphs[len(cluster):]
		left := pen
		for _, g := range cluster {
			if g.GlyphID == 0 && face.bitmap == nil {
				b.library.warnMissing(b.runes[g.TextIndex()])
			}
			if (g.Width != 0 || face.colored) && g.GlyphID != blankGlyph {
				x := float32(pen+g.XOffset) * b.unit
				y := baseline - float32(g.YOffset)*b.unit
				offset := int32(b.offsets[g.TextIndex()])
				b.glyphs = append(b.glyphs, placedGlyph{X: x, Y: y, offset: offset, face: face, id: g.GlyphID})
			}
			pen += g.Advance
		}
		// The characters of a ligature share its width evenly.
		from, to := float32(left)*b.unit, float32(pen)*b.unit
		if rtl {
			from, to = to, from
		}
		at := cluster[0].TextIndex() - first
		count := cluster[0].RunesCount()
		for i := range min(count, len(cells)-at) {
			cells[at+i].leading = from + (to-from)*float32(i)/float32(count)
			cells[at+i].trailing = from + (to-from)*float32(i+1)/float32(count)
		}
	}
	return pen
}

// align moves each line to its place within width.
func (b *builder) align(align Align, width float32) {
	firstGlyph := 0
	for i := range b.Lines {
		line := &b.Lines[i]
		var x float32
		switch {
		case align == Center:
			x = (width - line.Width) / 2
		case align == Right, align == End && !line.RTL, align == Start && line.RTL:
			x = width - line.Width
		}
		shift := x - line.X
		line.X = x
		for j := firstGlyph; j < b.glyphEnds[i]; j++ {
			b.glyphs[j].X += shift
		}
		for j := line.firstCell; j < line.endCell; j++ {
			b.cells[j].leading += shift
			b.cells[j].trailing += shift
		}
		firstGlyph = b.glyphEnds[i]
	}
}
