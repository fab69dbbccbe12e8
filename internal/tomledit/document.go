// Package tomledit changes the structure of a TOML file, and leaves every byte that a change does not concern as it
// was: comments, order, spelling and line ends.
//
// A path names a key from the top of the file, and an item of an array by its index in decimal. Values are as the
// decoder gives them: map[string]any, []any, string, bool, int64 and float64.
package tomledit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const byteOrderMark = "\ufeff"

// Document is the lines of a file.
type Document struct {
	mark         string // its byte order mark, if any
	newline      string
	unterminated bool       // the last line has no end
	sections     []*section // the first has no header
	trailer      string     // the comments after the last line

	groups map[group][]*section
}

// A group holds the sections whose paths start with the same two keys, so that finding a key does not take longer in
// a longer file. Sections with shorter paths are in the zero group.
type group struct {
	deep         bool
	outer, inner string
}

func groupOf(path []string) group {
	if len(path) < 2 {
		return group{}
	}
	return group{true, path[0], path[1]}
}

// A section is a header and the pairs under it.
type section struct {
	path   []string
	header *line
	pairs  []*line
}

// A line is a header or a pair, cut into pieces that add up to its text.
type line struct {
	above string // blank lines and comments, and the line's own indent
	keys  []key
	after string // the keys: a header's brackets, or a pair's equals sign
	value string
	tail  string // a comment, and the line's end

	decoded any // the value, once it has been asked for
}

// A key is one part of a dotted key.
type key struct {
	before string // the brackets, dot and spaces
	text   string
	name   string
	array  bool // in a header, it names an array of tables, so an index follows it in the section's path
}

// Parse reads a file. The name is used in errors only.
func Parse(name, text string) (*Document, error) {
	body, marked := strings.CutPrefix(text, byteOrderMark)
	if !wellFormed(body) {
		_, err := tomlfile.Parse(name, []byte(text)) // which words the error
		return nil, cmp.Or[error](err, fault.New("toml-syntax", "the file is not TOML").At(name, 0))
	}
	d := &Document{newline: "\n", groups: map[group][]*section{}}
	if marked {
		d.mark = byteOrderMark
	}
	if strings.Contains(body, "\r\n") {
		d.newline = "\r\n"
	}
	d.unterminated = body != "" && !strings.HasSuffix(body, "\n")
	if d.unterminated {
		body += d.newline
	}
	d.sections, d.trailer = scanSections(body)
	for _, s := range d.sections {
		d.groups[groupOf(s.path)] = append(d.groups[groupOf(s.path)], s)
	}
	return d, nil
}

func wellFormed(text string) bool {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		continue
	}
	return parser.Error() == nil
}

// String returns the file's text.
func (d *Document) String() string {
	var text strings.Builder
	text.WriteString(d.mark)
	for _, s := range d.sections {
		for _, l := range s.lines() {
			l.write(&text)
		}
	}
	text.WriteString(d.trailer)
	if d.unterminated {
		return strings.TrimSuffix(text.String(), d.newline)
	}
	return text.String()
}

func (s *section) lines() []*line {
	if s.header == nil {
		return s.pairs
	}
	return append([]*line{s.header}, s.pairs...)
}

func (l *line) write(text *strings.Builder) {
	text.WriteString(l.above)
	for _, k := range l.keys {
		text.WriteString(k.before)
		text.WriteString(k.text)
	}
	text.WriteString(l.after)
	text.WriteString(l.value)
	text.WriteString(l.tail)
}

// pathOf returns the path of one of the section's pairs.
func (s *section) pathOf(pair *line) []string { return slices.Concat(s.path, namesOf(pair.keys)) }

func namesOf(keys []key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return names
}

// within reports whether a path is another, or lies below it.
func within(path, outer []string) bool {
	return len(path) >= len(outer) && slices.Equal(path[:len(outer)], outer)
}

func child(path []string, key string) []string { return append(slices.Clip(path), key) }

// near returns the sections that lie above, at or below a path.
func (d *Document) near(path []string) []*section {
	candidates := d.sections
	if len(path) >= 2 {
		candidates = slices.Concat(d.groups[group{}], d.groups[groupOf(path)])
	}
	var found []*section
	for _, s := range candidates {
		if within(s.path, path) || within(path, s.path) {
			found = append(found, s)
		}
	}
	return found
}

// under returns the sections at and below a path.
func (d *Document) under(path []string) []*section {
	return slices.DeleteFunc(d.near(path), func(s *section) bool { return !within(s.path, path) })
}

// holder returns the pair whose value is at a path or holds it, and the rest of the path.
func (d *Document) holder(path []string) (pair *line, rest []string) {
	for _, s := range d.near(path) {
		for _, pair := range s.pairs {
			if own := s.pathOf(pair); within(path, own) {
				return pair, path[len(own):]
			}
		}
	}
	return nil, nil
}

// insertSection puts a section at an index.
func (d *Document) insertSection(i int, s *section) {
	d.sections = slices.Insert(d.sections, i, s)
	g := groupOf(s.path)
	earlier := 0
	for _, other := range d.groups[g] {
		if slices.Index(d.sections, other) < i {
			earlier++
		}
	}
	d.groups[g] = slices.Insert(d.groups[g], earlier, s)
}

func (d *Document) ungroup(s *section) {
	g := groupOf(s.path)
	d.groups[g] = slices.DeleteFunc(d.groups[g], func(other *section) bool { return other == s })
}
