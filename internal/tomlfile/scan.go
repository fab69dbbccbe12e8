package tomlfile

import (
	"strconv"
	"strings"
)

// scanner finds where keys stand, which the TOML library does not tell. It only
// skips over values: the library judges them. On any input it ends, in linear time.
type scanner struct {
	text    string
	at      int
	line    int
	places  map[string]Place
	arrays  map[string]int // elements seen so far in each array of tables
	tooDeep bool
}

func (s *scanner) document() {
	s.accept("\ufeff")
	var table []string
	for s.blank(); s.more(); s.blank() {
		start := s.at
		if s.accept("[") {
			table = s.header(start)
		} else {
			s.pair(table)
		}
		if p, ok := s.places[join(table)]; ok {
			p.End = s.at
			s.places[join(table)] = p
		}
		if s.at == start {
			s.next()
		}
	}
}

// header reads a table's header after its first bracket and returns its path.
func (s *scanner) header(start int) []string {
	isArray := s.accept("[")
	var path []string
	parts := s.key()
	for i, part := range parts {
		path = s.mention(path, part)
		if isArray && i == len(parts)-1 {
			s.arrays[join(path)]++
		}
		if n := s.arrays[join(path)]; n > 0 {
			path = s.mention(path, strconv.Itoa(n-1))
		}
	}
	s.accept("]")
	s.accept("]")
	s.places[join(path)] = Place{Line: s.line, Start: start, End: s.at}
	return path
}

func (s *scanner) pair(path []string) {
	for _, part := range s.key() {
		path = s.mention(path, part)
	}
	if s.accept("=") {
		s.skip(" \t")
		s.value(path)
	}
}

// mention returns the path of a key in a table, noting where it first appears.
func (s *scanner) mention(table []string, key string) []string {
	path := child(table, key)
	if s.tooDeep = s.tooDeep || len(path) > maxDepth; s.tooDeep {
		return table
	}
	if _, ok := s.places[join(path)]; !ok {
		s.places[join(path)] = Place{Line: s.line, Start: s.at, End: s.at}
	}
	return path
}

func (s *scanner) key() (parts []string) {
	for {
		s.skip(" \t")
		start := s.at
		if s.quoted() {
			part, err := strconv.Unquote(s.text[start:s.at])
			if err != nil || s.text[start] == '\'' {
				part = s.text[start+1 : max(start+1, s.at-1)]
			}
			parts = append(parts, part)
		} else {
			s.until(" \t\r\n.=[]{},#\"'")
			parts = append(parts, s.text[start:s.at])
		}
		if s.skip(" \t"); !s.accept(".") {
			return parts
		}
	}
}

func (s *scanner) value(path []string) {
	p := Place{Line: s.line, Start: s.at}
	switch {
	case s.accept("["):
		s.items("]", func(i int) { s.value(s.mention(path, strconv.Itoa(i))) })
	case s.accept("{"):
		s.items("}", func(int) { s.pair(path) })
	case !s.quoted():
		s.until(",]}#\r\n")
	}
	p.End = p.Start + len(strings.TrimRight(s.text[p.Start:s.at], " \t"))
	s.places[join(path)] = p
}

// items reads the comma-separated insides of an array or inline table.
func (s *scanner) items(closer string, item func(index int)) {
	for i := 0; ; i++ {
		if s.blank(); !s.more() || s.accept(closer) {
			return
		}
		item(i)
		if s.blank(); !s.accept(",") {
			s.accept(closer)
			return
		}
	}
}

// quoted skips a string of any of the four kinds, if one starts here.
func (s *scanner) quoted() bool {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if !s.accept(quote) {
			continue
		}
		for s.more() && !s.accept(quote) {
			if quote[0] == '"' && s.accept(`\`) && !s.more() {
				break
			}
			s.next()
		}
		if len(quote) == 3 {
			s.skip(quote) // a long string may end in quotes of its own
		}
		return true
	}
	return false
}

// blank skips space, line ends and comments.
func (s *scanner) blank() {
	for s.skip(" \t\r\n"); s.accept("#"); s.skip(" \t\r\n") {
		s.until("\n")
	}
}

func (s *scanner) more() bool { return s.at < len(s.text) && !s.tooDeep }

func (s *scanner) next() {
	if s.text[s.at] == '\n' {
		s.line++
	}
	s.at++
}

func (s *scanner) accept(prefix string) bool {
	ok := strings.HasPrefix(s.text[s.at:], prefix)
	if ok {
		s.at += len(prefix)
	}
	return ok
}

func (s *scanner) skip(set string) {
	for s.more() && strings.IndexByte(set, s.text[s.at]) >= 0 {
		s.next()
	}
}

func (s *scanner) until(set string) {
	for s.more() && strings.IndexByte(set, s.text[s.at]) < 0 {
		s.next()
	}
}
