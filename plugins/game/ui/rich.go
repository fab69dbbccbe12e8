package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Rich is a [Frame.Label] of markup: text in several colours and weights, with icons, pictures and keys in its lines.
func (f *Frame) Rich(markup Markup) { f.showRich(f.add(kindLabel, "", ""), markup) }

// Richf is [Frame.Rich] with the formatting of [fmt.Sprintf]. The values show as they are, whatever they hold,
// unless their type is [Markup].
func (f *Frame) Richf(format Markup, values ...any) { f.Rich(f.markupf(format, values...)) }

// RichButton is a [Frame.Button] of markup.
func (f *Frame) RichButton(id string, markup Markup) bool {
	n := f.add(kindButton, "", id)
	f.showRich(n, markup)
	return f.intents.did(n, activate)
}

// Reveal shows only the first characters of the next rich text, which is laid out whole: a typewriter. An icon, a
// picture or a key counts as one.
func (f *Frame) Reveal(characters int) *Frame {
	f.pending.reveals = max(characters, 0)
	f.pending.typing = true
	return f
}

// HasClass reports whether the theme has a class, and so whether its name is a tag of markup.
func (f *Frame) HasClass(name string) bool { return f.styles.theme.rules[selector{name: name}] != nil }

// span is a stretch of a rich text that has one look, or one thing that stands in its line.
type span struct {
	look
	start, end int // bytes of the node's label

	inline  inline
	name    string // of an icon or a picture; what is printed on a key
	picture asset.Image
	room    float32 // its width in ems
}

// look is what the tags round some text say of it.
type look struct {
	tag   string // the innermost
	color color
	font  string
}

type inline uint8

const (
	inlineNone inline = iota
	inlineIcon
	inlinePicture
	inlineKey
	inlinePadButton // or a control on a touch screen
)

// The sizes of what stands in a line, in ems of its text.
const (
	inlineHeight = 1.15
	inlineMargin = 0.08 // on each side
	keyFontSize  = 0.72
	keyPadding   = 0.3
)

// maxOpenTags is how deep tags may nest. Those further in are ignored, with a warning.
const maxOpenTags = 16

// richReader turns markup into spans.
type richReader struct {
	*Frame
	text  []byte
	looks []look // of the open tags, after that of plain text
	first int    // of the text's spans
}

func (f *Frame) showRich(n *node, markup Markup) {
	r := &f.rich
	r.Frame = f
	r.text = r.text[:0]
	r.looks = append(r.looks[:0], look{})
	r.first = len(f.spans)
	r.read(string(markup))

	from := len(f.scratch)
	f.scratch = append(f.scratch, r.text...)
	n.show(f.since(from))
	n.spans = [2]int32{int32(r.first), int32(len(f.spans))}
	n.rich = true
	n.value = string(markup)
	n.text.Styles = f.fontStyles(n)
	n.name = cmp.Or(n.name, f.spell(n))
	if n.typing {
		f.cutSpans(n)
	}
	n.caption = f.spell(n)
}

func (r *richReader) read(markup string) {
	for rest := markup; rest != ""; {
		t, after, err := nextToken(rest)
		rest = after
		switch {
		case !t.isTag:
			r.write(t.text)
		case t.closes:
			err = r.close(t.name)
		default:
			err = r.open(t)
		}
		if err != nil {
			r.warn(err)
		}
	}
}

func (r *richReader) look() look { return r.looks[len(r.looks)-1] }

func (r *richReader) write(text string) {
	start := len(r.text)
	r.text = append(r.text, text...)
	last := len(r.spans) - 1
	if last >= r.first && r.spans[last].inline == inlineNone && r.spans[last].look == r.look() {
		r.spans[last].end = len(r.text)
		return
	}
	r.spans = append(r.spans, span{look: r.look(), start: start, end: len(r.text)})
}

func (r *richReader) place(s span) {
	s.look = r.look()
	s.start = len(r.text)
	r.text = append(r.text, font.Gap...)
	s.end = len(r.text)
	s.room += 2 * inlineMargin
	r.spans = append(r.spans, s)
}

func (r *richReader) open(t token) error {
	switch t.name {
	case "icon":
		r.checkIcon(t.value)
		r.place(span{inline: inlineIcon, name: t.value, room: inlineHeight})
	case "image":
		picture, size := r.image(t.value)
		room := inlineHeight * size.X / size.Y
		r.place(span{inline: inlinePicture, name: stem(t.value), picture: picture, room: room})
	case "action":
		return r.placeAction(t.value)
	default:
		return r.push(t)
	}
	return nil
}

func (r *richReader) placeAction(name string) error {
	action := r.actions.Find(name)
	if action == nil {
		return badMarkup("the game has no action %q", name).Fix("%s", fault.Suggest(name, r.actions.Names()))
	}
	s := span{inline: inlineKey}
	from := len(r.scratch)
	scratch, round := r.actions.AppendLabel(r.scratch, r.devices, action, 0)
	r.scratch = scratch
	s.name = r.since(from)
	if round {
		s.inline = inlinePadButton
	}
	const size = 100
	options := font.Options{Font: r.styles.styleOf(s.inline.styles(), "", 0).Font, Size: size}
	s.room = max(r.fonts.Layout(s.name, options).Width/size*keyFontSize+2*keyPadding, inlineHeight)
	r.place(s)
	return nil
}

func (i inline) styles() string {
	if i == inlinePadButton {
		return "inline-key inline-pad-button"
	}
	return "inline-key"
}

// push opens a tag that changes how text looks: a colour, or a class of the theme.
func (r *richReader) push(t token) (err error) {
	if len(r.looks) > maxOpenTags {
		return badMarkup("more than %d tags are open at once", maxOpenTags).Fix("close each, as in [/b]")
	}
	inner := r.look()
	inner.tag = t.name
	switch {
	case t.name == "color":
		var named geom.Color
		named, err = r.styles.colorNamed(t.value)
		if err == nil {
			inner.color = color{named, true}
		}
	case r.HasClass(t.name):
		s := r.styles.styleOf("", t.name, 0)
		inner.color = cmp.Or(s.Color, inner.color)
		inner.font = cmp.Or(s.Font, inner.font)
	default:
		err = badMarkup("[%s] is no tag, and no class of the theme", t.name).
			Fix(`add a [%s] table to the theme, or write \[ to show a bracket`, t.name)
	}
	r.looks = append(r.looks, inner)
	return err
}

// close ends the latest tag of a name and those inside it or, with no name, all.
func (r *richReader) close(name string) error {
	if name == "" {
		r.looks = r.looks[:1]
		return nil
	}
	for i, open := range slices.Backward(r.looks) {
		if open.tag == name {
			r.looks = r.looks[:i]
			return nil
		}
	}
	return badMarkup("[/%s] closes nothing", name).Fix("remove it, or put [%s] before it", name)
}

func (tr *tree) spansOf(n *node) []span { return tr.spans[n.spans[0]:n.spans[1]] }

// fontStyles returns what the shaper must know of a node's spans.
func (tr *tree) fontStyles(n *node) string {
	from := len(tr.scratch)
	for _, s := range tr.spansOf(n) {
		if s.font != "" || s.room > 0 {
			tr.scratch = font.Style{Start: s.start, End: s.end, Font: s.font, Room: s.room}.Append(tr.scratch)
		}
	}
	return tr.since(from)
}

// cutSpans leaves a node only those spans that it reveals.
func (tr *tree) cutSpans(n *node) {
	end := 0
	for range min(n.reveals, len(n.label)) {
		_, size := utf8.DecodeRuneInString(n.label[end:])
		end += size
	}
	spans := tr.spansOf(n)
	for i := range spans {
		if spans[i].start >= end {
			n.spans[1] = n.spans[0] + int32(i)
			return
		}
		spans[i].end = min(spans[i].end, end)
	}
}

// spell returns a node's spans as plain text, with the names of what stands in it.
func (tr *tree) spell(n *node) string {
	from := len(tr.scratch)
	for _, s := range tr.spansOf(n) {
		tr.scratch = append(tr.scratch, cmp.Or(s.name, strings.TrimPrefix(n.label[s.start:s.end], font.Gap))...)
	}
	return tr.since(from)
}
