package script

import (
	"strconv"
	"strings"
	"unicode"
)

// Format returns steps as a script that Parse reads back, one to a line.
func Format(steps []Step) string {
	var b strings.Builder
	for _, step := range steps {
		b.WriteString(step.String() + ";\n")
	}
	return b.String()
}

// Call returns the step without its time, as Parse would read it.
func (s Step) Call() string {
	text := s.Action
	for _, arg := range s.Args {
		text += ":" + escape(arg)
	}
	return text
}

// String returns the step as Parse would read it.
func (s Step) String() string { return strconv.FormatFloat(s.At, 'f', -1, 64) + ":" + s.Call() }

// escape returns text as one argument of a step.
func escape(text string) string {
	var b strings.Builder
	kept := len(strings.TrimRightFunc(text, unicode.IsSpace))
	for i, r := range text {
		if r == '\\' || r == ':' || r == ';' || i >= kept {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
