package font

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// Gap is the character that stands in a text for something that is not text, such as an icon.
const Gap = "\ufffc"

// Style sets some bytes of a text apart.
type Style struct {
	Start, End int
	Font       string  // a font list that comes before the text's own
	Room       float32 // above 0, each character is left blank, and is this many ems wide
}

// Append adds the style to the bytes of [Options.Styles].
func (s Style) Append(styles []byte) []byte {
	styles = strconv.AppendInt(styles, int64(s.Start), 10)
	styles = strconv.AppendInt(append(styles, ' '), int64(s.End), 10)
	styles = strconv.AppendFloat(append(styles, ' '), float64(s.Room), 'g', -1, 32)
	styles = append(append(styles, ' '), s.Font...)
	return append(styles, '\n')
}

// maxRoom is the widest gap, in ems.
const maxRoom = 256

// parseStyles leaves out whatever [Style.Append] would not have written.
func parseStyles(styles string) (all []Style) {
	for line := range strings.SplitSeq(styles, "\n") {
		fields := strings.SplitN(line, " ", 4)
		if len(fields) < 4 {
			continue
		}
		start, _ := strconv.Atoi(fields[0])
		end, _ := strconv.Atoi(fields[1])
		room, _ := strconv.ParseFloat(fields[2], 32)
		all = append(all, Style{Start: start, End: end, Font: fields[3], Room: min(float32(room), maxRoom)})
	}
	return all
}

// setting is how a stretch of text is set.
type setting struct {
	start, end int // byte offsets
	fonts      stack
	room       float32
}

// style makes the text's settings, and gathers their faces.
func (b *builder) style(o Options) {
	b.plain = setting{fonts: b.library.stack(o.Font)}
	b.faces = b.plain.fonts
	for _, s := range parseStyles(o.Styles) {
		fonts := b.library.stack(s.Font + "," + o.Font)
		b.settings = append(b.settings, setting{s.Start, s.End, fonts, s.Room})
		b.faces = slices.Concat(b.faces, slices.DeleteFunc(slices.Clone(fonts), func(f *face) bool {
			return slices.Contains(b.faces, f)
		}))
	}
}

// settingOf returns the setting of one of the paragraph's runes.
func (b *builder) settingOf(index int) *setting {
	offset := b.offsets[index]
	i, _ := slices.BinarySearchFunc(b.settings, offset+1, func(s setting, end int) int { return s.end - end })
	if i < len(b.settings) && b.settings[i].start <= offset {
		return &b.settings[i]
	}
	return &b.plain
}

// blank is a run that takes room and leaves no ink.
func blank(in shaping.Input, room float32) shaping.Output {
	out := shaping.Output{
		Size:      in.Size,
		Direction: in.Direction,
		Face:      in.Face,
		Runes:     shaping.Range{Offset: in.RunStart, Count: in.RunEnd - in.RunStart},
	}
	advance := fixed.Int26_6(room * float32(em))
	for i := in.RunStart; i < in.RunEnd; i++ {
		out.Glyphs = append(out.Glyphs, shaping.Glyph{
			ClusterIndex: i, RuneCount: 1, GlyphCount: 1, GlyphID: blankGlyph, Advance: advance,
			Width: advance, // or the wrapper would let it hang past the end of a line, like a space
		})
		out.Advance += advance
	}
	return out
}

// blankGlyph is an id that no font uses.
const blankGlyph = 1<<32 - 2
