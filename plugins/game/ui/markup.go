package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Markup is text with tags, such as "[b]Beware[/b] of the [color=bad]dog[/color]". A literal is one as it stands,
// but a string is not, so a player's text cannot become markup by mistake.
type Markup string

const special = `\[]`

var escaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`)

// Plain returns markup that shows a text as it is.
func Plain(text string) Markup {
	if !strings.ContainsAny(text, special) {
		return Markup(text)
	}
	return Markup(escaper.Replace(text))
}

// plainValue formats a value as markup that shows it as it is.
type plainValue struct{ value any }

func (v plainValue) Format(state fmt.State, verb rune) {
	_, _ = escaper.WriteString(state, fmt.Sprintf(fmt.FormatString(state, verb), v.value)) // a buffer takes it
}

// markupf formats markup. No value is read as markup, unless its type is Markup.
func (ctx *context) markupf(format Markup, values ...any) Markup {
	text := ctx.sprintf(string(format), values...)
	if countSpecial(text) == countSpecial(string(format)) && !strings.Contains(string(format), "%[") {
		return Markup(text)
	}
	wrapped := slices.Clone(values)
	for i, value := range values {
		if _, isMarkup := value.(Markup); !isMarkup {
			wrapped[i] = plainValue{value}
		}
	}
	return Markup(ctx.sprintf(string(format), wrapped...))
}

func countSpecial(text string) int {
	return strings.Count(text, `\`) + strings.Count(text, "[") + strings.Count(text, "]")
}

// token is a piece of markup: some text, or a tag.
type token struct {
	text        string
	name, value string
	isTag       bool
	closes      bool
}

// nextToken cuts the first token off some markup, which is not empty. A bracket that nothing closes is text.
func nextToken(markup string) (token, string, error) {
	switch at := strings.IndexAny(markup, `\[`); {
	case at < 0 || markup == `\`:
		return token{text: markup}, "", nil
	case at > 0:
		return token{text: markup[:at]}, markup[at:], nil
	case markup[0] == '\\' && strings.IndexByte(special, markup[1]) >= 0:
		return token{text: markup[1:2]}, markup[2:], nil
	case markup[0] == '\\':
		return token{text: `\`}, markup[1:], nil
	}
	end := strings.IndexAny(markup[1:], special) + 1
	if markup[end] != ']' {
		return token{text: "["}, markup[1:], badMarkup("a [ is not closed").Fix(`write \[ to show one`)
	}
	t := token{isTag: true}
	tag := markup[1:end]
	tag, t.closes = strings.CutPrefix(tag, "/")
	name, value, _ := strings.Cut(strings.TrimSuffix(tag, "/"), "=")
	t.name = strings.TrimSpace(name)
	t.value = strings.Trim(value, `" `)
	return t, markup[end+1:], nil
}

func badMarkup(format string, args ...any) *fault.Error {
	return fault.New("ui-markup", format, args...)
}
