package yarn

import (
	"strings"
)

const tabWidth = 8

// sourceLine is one statement of a node's body. A line of several commands is several.
type sourceLine struct {
	place
	indent     int
	text       string // a command's is what stands between << and >>
	isCommand  bool
	afterBlank bool
	// blankIndent is that of the first blank line after it, if one follows at once.
	blankIndent int
}

// keyword returns a command's first word, and the rest.
func (l sourceLine) keyword() (word, rest string) {
	if !l.isCommand {
		return "", ""
	}
	end := strings.IndexAny(l.text+" ", " \t(")
	return l.text[:end], strings.TrimSpace(l.text[end:])
}

func indentOf(text string) (indent int) {
	for _, c := range text {
		switch c {
		case ' ':
			indent++
		case '\t':
			indent += tabWidth
		default:
			return indent
		}
	}
	return indent
}

// statements splits a node's body, which starts at a place, and drops its comments.
func (c *compiler) statements(body []string, at place) (lines []sourceLine) {
	blank := false
	for n, raw := range body {
		l := sourceLine{place: place{at.file, at.line + n}, indent: indentOf(raw), afterBlank: blank}
		text := strings.TrimSpace(raw)
		if text == "" {
			if !blank && len(lines) > 0 {
				lines[len(lines)-1].blankIndent = l.indent
			}
			blank = true
			continue
		}
		for text != "" && !strings.HasPrefix(text, "//") {
			l.text, text, l.isCommand = c.cutStatement(text, l.place)
			lines = append(lines, l)
			blank, l.afterBlank = false, false
		}
	}
	return lines
}

// cutStatement takes the first statement off a line.
func (c *compiler) cutStatement(text string, at place) (statement, rest string, isCommand bool) {
	if !strings.HasPrefix(text, "<<") {
		return text, "", false
	}
	statement, rest = c.cutCommand(text, at)
	if strings.HasPrefix(rest, "#") { // a command's tags mean nothing to a game
		rest = ""
	}
	return statement, rest, true
}

// cutCommand returns what stands between the << that text starts with and its >>, and what follows.
func (c *compiler) cutCommand(text string, at place) (command, rest string) {
	end := indexOutsideQuotes(text, ">>")
	if end < 0 {
		c.fail(at, "yarn-syntax", "end it with >> on the same line", "the command is not closed")
		return "stop", ""
	}
	return strings.TrimSpace(text[len("<<"):end]), strings.TrimSpace(text[end+len(">>"):])
}

// indexOutsideQuotes finds a mark that is not inside a string or, if a quote is left open, anywhere.
func indexOutsideQuotes(text, mark string) int {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case !quoted && strings.HasPrefix(text[i:], mark):
			return i
		}
	}
	return strings.Index(text, mark)
}
