package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// maxFieldBytes is the most text that a field takes. Typing past it does nothing.
const maxFieldBytes = 4096

// editor is text with a selection, which runs from the anchor to the caret.
// Both are byte offsets.
type editor struct {
	text          string
	caret, anchor int
	multiline     bool
	copied        string // what the player has just copied or cut
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// boundary brings an offset into the text, and to the start of a character.
func (e *editor) boundary(offset int) int {
	offset = min(max(offset, 0), len(e.text))
	for offset > 0 && offset < len(e.text) && !utf8.RuneStart(e.text[offset]) {
		offset--
	}
	return offset
}

func (e *editor) moveTo(offset int, extend bool) {
	e.caret = offset
	if !extend {
		e.anchor = offset
	}
}

// insert replaces the selection with as much of text as fits.
func (e *editor) insert(text string) {
	if text == "" {
		return
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' && e.multiline, !unicode.IsControl(r):
			return r
		case r == '\n', r == '\t':
			return ' '
		}
		return -1
	}, text)
	from, to := e.selection()
	room := maxFieldBytes - len(e.text) + to - from
	e.replace(text[:(&editor{text: text}).boundary(room)])
}

func (e *editor) replace(with string) {
	from, to := e.selection()
	e.text = e.text[:from] + with + e.text[to:]
	e.moveTo(from+len(with), false)
}

// step returns the offset one character, as a reader counts them, or one word
// from the caret.
func (e *editor) step(forwards, word bool) int {
	if word {
		return e.wordStep(forwards)
	}
	var s segmenter.Segmenter
	s.Init([]rune(e.text))
	start := 0
	for graphemes := s.GraphemeIterator(); graphemes.Next(); {
		end := start
		for range graphemes.Grapheme().Text {
			_, size := utf8.DecodeRuneInString(e.text[end:])
			end += size
		}
		if forwards && end > e.caret {
			return end
		}
		if !forwards && end >= e.caret {
			return start
		}
		start = end
	}
	return start
}

func (e *editor) wordStep(forwards bool) int {
	inWord := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	outside := func(r rune) bool { return !inWord(r) }
	if forwards {
		return len(e.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.text[e.caret:], outside), inWord))
	}
	return len(strings.TrimRightFunc(strings.TrimRightFunc(e.text[:e.caret], outside), inWord))
}

// commands reports whether letters are shortcuts while some modifiers are held. Control with Alt is AltGr, which types.
func commands(held input.Modifiers) bool { return (held.Control || held.Platform) && !held.Alt }

// key applies an editing key. Characters arrive as text instead.
func (e *editor) key(k input.Key, held input.Modifiers, layout *font.Layout) {
	x, row := layout.Caret(e.caret)
	line := layout.Lines[row]
	command := commands(held)
	word := held.Control || held.Alt
	from, to := e.selection()
	switch k {
	case input.ArrowLeft, input.ArrowRight:
		switch forwards := (k == input.ArrowRight) != line.RTL; {
		case from == to || held.Shift:
			e.moveTo(e.step(forwards, word), held.Shift)
		case forwards:
			e.moveTo(to, false)
		default:
			e.moveTo(from, false)
		}
	case input.ArrowUp:
		e.moveTo(layout.Offset(x, row-1), held.Shift)
	case input.ArrowDown:
		e.moveTo(layout.Offset(x, row+1), held.Shift)
	case input.Home:
		if command {
			line.Start = 0
		}
		e.moveTo(line.Start, held.Shift)
	case input.End:
		if command {
			line.End = len(e.text)
		} else if row+1 < len(layout.Lines) && layout.Lines[row+1].Start == line.End {
			line.End = e.boundary(line.End - 1) // stay on this side of the wrap
		}
		e.moveTo(line.End, held.Shift)
	case input.Backspace, input.Delete:
		if from == to {
			e.moveTo(e.step(k == input.Delete, word), true)
		}
		e.replace("")
	case input.Enter, input.NumpadEnter:
		e.insert("\n")
	case input.KeyC, input.KeyX:
		if command {
			e.copied = e.text[from:to]
		}
		if command && k == input.KeyX {
			e.replace("")
		}
	case input.KeyA:
		if command {
			e.anchor = 0
			e.caret = len(e.text)
		}
	}
}
