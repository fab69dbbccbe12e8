package dialoguebox

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// richTexts turns lines into the UI's markup, in a buffer that it keeps.
type richTexts struct {
	buffer []byte
	known  map[string]ui.Markup // so that a line on show is allocated once
}

// maxKnown is how many texts are kept.
const maxKnown = 256

// of returns a line's text, with those of its marks that the UI can draw.
func (r *richTexts) of(f *ui.Frame, line dialogue.Line) ui.Markup {
	r.buffer = r.buffer[:0]
	for from := 0; ; {
		to := nextEdge(line, from)
		r.stretch(f, line, from, to)
		if from == len(line.Text) {
			break
		}
		from = to
	}
	markup, known := r.known[string(r.buffer)]
	if !known {
		if r.known == nil || len(r.known) == maxKnown {
			r.known = map[string]ui.Markup{}
		}
		markup = ui.Markup(r.buffer)
		r.known[string(markup)] = markup
	}
	return markup
}

// nextEdge returns the next place after an offset at which a mark starts or ends, or the text does.
func nextEdge(line dialogue.Line, from int) int {
	next := len(line.Text)
	for _, mark := range line.Marks {
		for _, edge := range [...]int{mark.Start, mark.End} {
			if edge > from {
				next = min(next, edge)
			}
		}
	}
	return next
}

// stretch writes the bytes between two edges. Yarn's marks may overlap, so each stretch opens and closes its own.
func (r *richTexts) stretch(f *ui.Frame, line dialogue.Line, from, to int) {
	styled := false
	for _, mark := range line.Marks {
		covers := mark.Start <= from && from < mark.End
		switch {
		case covers && (mark.Name == "color" || f.HasClass(mark.Name)) && !isInline(mark):
			r.tag(mark)
			styled = true
		case mark.Start == from && isInline(mark):
			r.tag(mark)
			if lostItsSpace(line, mark) {
				r.buffer = append(r.buffer, ' ')
			}
		}
	}
	r.buffer = append(r.buffer, ui.Plain(line.Text[from:to])...)
	if styled {
		r.buffer = append(r.buffer, "[/]"...)
	}
}

func (r *richTexts) tag(mark dialogue.Mark) {
	r.buffer = append(append(r.buffer, '['), ui.Plain(mark.Name)...)
	if value := mark.Properties[mark.Name]; value != "" {
		r.buffer = append(append(r.buffer, '='), ui.Plain(value)...)
	}
	r.buffer = append(r.buffer, ']')
}

func isInline(mark dialogue.Mark) bool {
	return slices.Contains([]string{"icon", "image", "action"}, mark.Name)
}

// lostItsSpace reports whether a mark stands between a space and a word. Yarn takes away the space after such a mark,
// since it expects nothing to be drawn there.
func lostItsSpace(line dialogue.Line, mark dialogue.Mark) bool {
	next, _ := utf8.DecodeRuneInString(line.Text[mark.Start:])
	afterSpace := mark.Start == 0 || strings.HasSuffix(line.Text[:mark.Start], " ")
	trimmed := afterSpace && mark.Properties["trimwhitespace"] != "false"
	return trimmed && unicode.In(next, unicode.Letter, unicode.Number)
}

// charactersBefore counts what the UI shows for a line up to an offset.
func charactersBefore(line dialogue.Line, offset int) int {
	count := utf8.RuneCountInString(line.Text[:offset])
	for _, mark := range line.Marks {
		if !isInline(mark) || mark.Start >= offset {
			continue
		}
		count++
		if lostItsSpace(line, mark) {
			count++
		}
	}
	return count
}
