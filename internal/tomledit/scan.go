package tomledit

import (
	"strconv"
	"strings"
)

// A scanner cuts text into the pieces of lines. The text is known to be well formed; the parser that says so keeps
// no spaces, brackets or commas.
type scanner struct {
	text string
	at   int
}

// take returns the text that some skipping passes over.
func (s *scanner) take(skip func()) string {
	start := s.at
	skip()
	return s.text[start:s.at]
}

func (s *scanner) sees(characters string) bool {
	return s.at < len(s.text) && strings.IndexByte(characters, s.text[s.at]) >= 0
}

func (s *scanner) skip(characters string) {
	for s.sees(characters) {
		s.at++
	}
}

func (s *scanner) skipUntil(characters string) {
	for s.at < len(s.text) && !s.sees(characters) {
		s.at++
	}
}

func (s *scanner) skipLine() {
	s.skipUntil("\n")
	s.at = min(s.at+1, len(s.text))
}

// skipBlank passes over space, line ends, commas and comments.
func (s *scanner) skipBlank() {
	for s.sees(" \t\r\n,#") {
		if s.sees("#") {
			s.skipLine()
		} else {
			s.at++
		}
	}
}

func (s *scanner) skipString() {
	quote := s.text[s.at : s.at+1]
	fence := quote
	if long := strings.Repeat(quote, 3); strings.HasPrefix(s.text[s.at:], long) {
		fence = long
	}
	s.at += len(fence)
	for s.at < len(s.text) && !strings.HasPrefix(s.text[s.at:], fence) {
		if quote == `"` && s.sees(`\`) {
			s.at++
		}
		s.at++
	}
	s.at += len(fence)
	if fence != quote {
		s.skip(quote) // a long string may end with quotes of its own
	}
}

func (s *scanner) skipValue() {
	switch {
	case s.sees(`"'`):
		s.skipString()
	case s.sees("[{"):
		s.items()
	default:
		word := s.take(func() { s.skipUntil(",]}#\r\n") })
		s.at -= len(word) - len(strings.TrimRight(word, " \t"))
	}
}

// keys reads a dotted key, with the brackets before a header's.
func (s *scanner) keys() (keys []key) {
	for {
		k := key{before: s.take(func() { s.skip("[. \t") })}
		if s.sees(`"'`) {
			k.text = s.take(s.skipString)
			k.name = unquote(k.text)
		} else {
			k.text = s.take(func() { s.skipUntil(".=] \t") })
			k.name = k.text
		}
		keys = append(keys, k)
		if !strings.HasPrefix(strings.TrimLeft(s.text[s.at:], " \t"), ".") {
			return keys
		}
	}
}

func unquote(text string) string {
	if !strings.Contains(text, `\`) {
		return text[1 : len(text)-1]
	}
	name, _ := decode(text).(string)
	return name
}

// An item is a member of an array or of an inline table.
type item struct {
	keys              []key // none in an array
	path              []string
	start, value, end int // offsets
}

// items reads an array or an inline table.
func (s *scanner) items() (items []item) {
	keyed := s.sees("{")
	s.at++
	s.skipBlank()
	for s.at < len(s.text) && !s.sees("]}") {
		next := item{start: s.at, path: []string{strconv.Itoa(len(items))}}
		if keyed {
			next.keys = s.keys()
			next.path = namesOf(next.keys)
			s.skip("= \t")
		}
		next.value = s.at
		s.skipValue()
		next.end = s.at
		items = append(items, next)
		s.skipBlank()
	}
	s.at++
	return items
}

// scanSections reads a file whose last line has an end.
func scanSections(text string) (sections []*section, trailer string) {
	s := scanner{text: text}
	current := &section{}
	sections = []*section{current}
	lengths := map[string]int{} // of the arrays of tables
	for {
		l := &line{above: s.take(s.skipBlank)}
		if s.at == len(text) {
			return sections, l.above
		}
		isHeader := s.sees("[")
		l.keys = s.keys()
		if isHeader {
			l.after = s.take(func() { s.skip("] \t") })
			current = &section{path: headerPath(l, lengths), header: l}
			sections = append(sections, current)
		} else {
			l.after = s.take(func() { s.skip("= \t") })
			l.value = s.take(s.skipValue)
			current.pairs = append(current.pairs, l)
		}
		l.tail = s.take(s.skipLine)
	}
}

// headerPath returns a header's keys, with the index in each array of tables that it passes through.
func headerPath(header *line, lengths map[string]int) (path []string) {
	appends := strings.HasPrefix(header.keys[0].before, "[[")
	if !appends && len(lengths) == 0 {
		return namesOf(header.keys)
	}
	for i, k := range header.keys {
		path = append(path, k.name)
		joined := strings.Join(path, "\x00")
		if appends && i == len(header.keys)-1 {
			lengths[joined]++
		}
		if n := lengths[joined]; n > 0 {
			header.keys[i].array = true
			path = append(path, strconv.Itoa(n-1))
		}
	}
	return path
}
