package yarn

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// guardedLine compiles a line's text, its condition and its tags, and gives it an anchor.
func (b *body) guardedLine(text string, at place) (l *line, g guard, anchor uint64) {
	l, rest := b.template(text, at, "#", "//", "<<")
	if l.template == "" {
		b.fail(at, "yarn-syntax", `write the text first; a # that is part of it is written \#`, "the line has no text")
	}
	if strings.HasPrefix(rest, "<<") {
		var condition string
		condition, rest = b.cutCommand(rest, at)
		g = b.lineCondition(tokenize(condition, at))
	}
	b.tag(l, rest)
	if _, err := parseMarkup(l.sample(), nil); err != nil {
		b.fail(at, "yarn-markup", `close it; a [ that is part of the text is written \[`, "%v", err)
	}
	anchor = b.anchor(cmp.Or(l.id, l.template))
	g.key = b.key(anchor)
	if l.id != "" && !l.shadow {
		g.key = seenKey(l.id)
	}
	return l, g, anchor
}

func (b *body) lineCondition(t *tokens) (g guard) {
	g.once = t.accept("once")
	if t.accept("if") {
		g.condition = t.expression()
	} else if !g.once {
		t.fail("only <<if>> and <<once>> can follow a line: put a command on a line of its own")
	}
	b.finish(t)
	return g
}

// tag reads the #tags that end a line.
func (b *body) tag(l *line, text string) {
	text, _, _ = strings.Cut(text, "//")
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "#", " #")) {
		tag, isTag := strings.CutPrefix(word, "#")
		shadowed, isShadow := strings.CutPrefix(tag, "shadow:")
		switch {
		case !isTag:
			b.fail(l.place, "yarn-syntax", `a # that is part of the text is written \#`, "%q follows the line's tags",
				word)
			return
		case isShadow:
			l.id, l.shadow = "line:"+shadowed, true
			b.shadows = append(b.shadows, l)
		case strings.HasPrefix(tag, "line:"):
			b.identify(l, tag)
		default:
			l.tags = append(l.tags, tag)
		}
	}
}

func (b *body) identify(l *line, id string) {
	if other := b.program.lines[id]; other != nil {
		b.fail(l.place, "yarn-duplicate", "give it another id", "#%s is at %s:%d already", id, other.file, other.line)
	}
	l.id, b.program.lines[id] = id, l
}

func (b *body) commandText(l sourceLine) *line {
	text, _ := b.template(l.text, l.place)
	if text.template == "" {
		b.fail(l.place, "yarn-syntax", "write its name between the marks", "the command is empty")
	}
	return text
}

// template compiles text up to the first of some marks, and returns what is left from there.
func (c *compiler) template(text string, at place, ends ...string) (l *line, rest string) {
	l = &line{place: at}
	var template strings.Builder
	for text != "" && !hasAnyPrefix(text, ends) {
		length := 1
		switch text[0] {
		case '\\':
			length = min(2, len(text))
		case '{':
			end := indexOutsideQuotes(text, "}")
			if end < 0 {
				c.fail(at, "yarn-syntax", `close it; a { that is part of the text is written \{`, "a { is not closed")
				return l, ""
			}
			fmt.Fprintf(&template, "{%d}", len(l.values))
			l.values = append(l.values, c.whole(text[1:end], at))
			text = text[end+1:]
			continue
		}
		template.WriteString(text[:length])
		text = text[length:]
	}
	l.template = strings.TrimSpace(template.String())
	return l, text
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// sample returns the line with a number for each value, to check its markup by.
func (l *line) sample() string { return substitute(l.template, func(int) string { return "0" }) }

// substitute puts values in for a template's {0}, {1}... Its escapes stay as they are.
func substitute(template string, value func(index int) string) string {
	var text strings.Builder
	for template != "" {
		length := 1
		if template[0] == '\\' {
			length = min(2, len(template))
		} else if index, rest, ok := cutPlaceholder(template); ok {
			text.WriteString(value(index))
			template = rest
			continue
		}
		text.WriteString(template[:length])
		template = template[length:]
	}
	return text.String()
}

func cutPlaceholder(template string) (index int, rest string, ok bool) {
	if template[0] != '{' {
		return 0, "", false
	}
	digits, rest, closed := strings.Cut(template[1:], "}")
	index, err := strconv.Atoi(digits)
	return index, rest, closed && err == nil && index >= 0
}
