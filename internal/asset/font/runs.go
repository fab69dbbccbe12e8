package font

import (
	"reflect"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	opentype "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
)

// stack is a font and its fallbacks, in order. It is never empty.
type stack []*face

// ResolveFace implements [shaping.Fontmap] with one face for all, so that the segmenter divides text only by
// direction and script. [stack.choose] divides it further, since a choice of face depends on the neighbours.
func (s stack) ResolveFace(rune) *opentype.Face { return s[len(s)-1].Face }

// of returns the face that a run was shaped in.
func (s stack) of(run *shaping.Output) *face {
	return s[slices.IndexFunc(s, func(f *face) bool { return f.Face == run.Face })]
}

// The selectors that ask for the character before them as text, and as an emoji.
const (
	asText  = '\ufe0e'
	asEmoji = '\ufe0f'
)

// choose returns the face for the first character of a text, which follows one in the face before, if any. What
// no font has goes to the last, to be drawn as a box.
func (s stack) choose(text []rune, before *face) *face {
	r := text[0]
	if before != nil && (invisible(r) || before.has(r) && continues(r, before)) {
		return before
	}
	var selector rune
	if len(text) > 1 {
		selector = text[1]
	}
	var second *face
	for _, f := range s {
		// A font of emoji has digits and a space only as parts of its pictures.
		unwanted := f.emoji && (r < '\u0100' || selector == asText) && selector != asEmoji ||
			!f.emoji && selector == asEmoji
		switch {
		case !f.has(r):
		case !unwanted:
			return f
		case second == nil:
			second = f
		}
	}
	if second != nil {
		return second
	}
	return s[len(s)-1]
}

// invisible reports whether a character only says something about its neighbours.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Zl, unicode.Variation_Selector) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// continues reports whether a character should stay in the face of the one before it.
func continues(r rune, before *face) bool {
	if before.emoji {
		return r >= '\u0100' && (unicode.IsSymbol(r) || unicode.IsMark(r))
	}
	return unicode.In(r, unicode.Zs, unicode.Mark)
}

// embeddingLevels returns the level of each character of a paragraph, as Unicode's bidirectional algorithm gives
// it. The library tells only the direction of runs, and by that alone a number within right-to-left words would
// cut them in two. It keeps the levels in a field, which is read here, and which a test pins.
func (b *builder) embeddingLevels(rtl bool) {
	direction := bidi.LeftToRight
	if rtl {
		direction = bidi.RightToLeft
	}
	levels := reflect.ValueOf(b.library.bidi.Segment(b.runes, direction)).FieldByName("levels")
	b.levels = append(b.levels[:0], make([]int8, len(b.runes))...)
	for i := range min(levels.Len(), len(b.levels)) {
		b.levels[i] = int8(levels.Index(i).Int())
	}
}

// shapeRuns shapes a paragraph in runs that each have one level, one script, one setting and one face.
func (b *builder) shapeRuns(whole shaping.Input) (runs []shaping.Output) {
	var current *face
	var set *setting
	for _, part := range b.library.segmenter.Split(whole, b.plain.fonts) {
		for end := part.RunEnd; part.RunStart < end; part.RunStart = part.RunEnd {
			if next := b.settingOf(part.RunStart); next != set {
				set = next
				current = nil
			}
			current = set.fonts.choose(b.runes[part.RunStart:], current)
			part.Face = current.Face
			part.RunEnd = part.RunStart + 1
			for part.RunEnd < end && b.levels[part.RunEnd] == b.levels[part.RunStart] &&
				b.settingOf(part.RunEnd) == set && set.fonts.choose(b.runes[part.RunEnd:], current) == current {
				part.RunEnd++
			}
			switch {
			case set.room > 0:
				runs = append(runs, blank(part, set.room))
			case current.bitmap != nil:
				runs = append(runs, current.bitmap.shape(part))
			default:
				runs = append(runs, b.library.shaper.Shape(part))
			}
		}
	}
	return runs
}

// reorder puts the runs of a line from left to right: from the highest level down to 1, each stretch at that level
// or above is reversed.
func (b *builder) reorder(runs shaping.Line) {
	level := func(i int) int8 { return b.levels[runs[i].Runes.Offset] }
	var highest int8
	for i := range runs {
		highest = max(highest, level(i))
	}
	for least := highest; least > 0; least-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && level(end) >= least {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
