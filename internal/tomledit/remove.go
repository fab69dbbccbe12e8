package tomledit

import (
	"slices"
	"strings"
)

// Remove takes away the value at a path, with the comments beside it and directly above it. A table that only this
// value implied goes too.
func (d *Document) Remove(path ...string) {
	if pair, rest := d.holder(path); len(rest) > 0 {
		pair.rewrite(string(inline(pair.value).remove(rest)))
		return
	}
	for _, s := range slices.Backward(d.near(path)) {
		if within(s.path, path) {
			d.removeSection(s)
			continue
		}
		for i, pair := range slices.Backward(s.pairs) {
			if within(s.pathOf(pair), path) {
				s.pairs = slices.Delete(s.pairs, i, i+1)
				d.keepApart(pair, d.aboveNext(s, i))
			}
		}
	}
}

// Prune takes away the header of a table if it has no pairs or comment, and other headers imply the table.
func (d *Document) Prune(path ...string) {
	inside := d.under(path)
	if len(inside) < 2 {
		return
	}
	own := inside[0]
	i := slices.Index(d.sections, own)
	if len(own.path) > len(path) || len(own.pairs) > 0 || strings.Contains(own.header.tail, "#") ||
		d.sections[i+1] != inside[1] || strings.Contains(inside[1].header.above, "#") {
		return
	}
	inside[1].header.above = own.header.above
	d.ungroup(own)
	d.sections = slices.Delete(d.sections, i, i+1)
}

func (d *Document) removeSection(s *section) {
	i := slices.Index(d.sections, s)
	next := d.aboveNext(s, len(s.pairs))
	d.ungroup(s)
	d.sections = slices.Delete(d.sections, i, i+1)
	if i == 1 && len(d.sections[0].pairs) == 0 && !strings.Contains(s.header.above, "#") {
		*next = strings.TrimLeft(*next, "\r\n")
	}
	d.keepApart(s.header, next)
}

// aboveNext returns the text above the line at or after pair i of a section.
func (d *Document) aboveNext(s *section, i int) *string {
	if i < len(s.pairs) {
		return &s.pairs[i].above
	}
	if next := slices.Index(d.sections, s) + 1; next < len(d.sections) {
		return &d.sections[next].header.above
	}
	return &d.trailer
}

// keepApart hands on the comments that a blank line parts from a removed line, and so are about something else.
func (d *Document) keepApart(removed *line, next *string) {
	apart, _, _ := splitAbove(removed.above)
	if !strings.Contains(apart, "#") {
		return
	}
	if strings.HasPrefix(*next, d.newline) || next == &d.trailer {
		apart = strings.TrimSuffix(apart, d.newline)
		if !strings.HasSuffix(apart, "\n") { // the blank line had spaces
			apart += d.newline
		}
	}
	*next = apart + *next
}

// splitAbove cuts what is above a line into all up to the last blank line, the comments after that, and the indent.
func splitAbove(above string) (apart, comments, indent string) {
	lines := strings.SplitAfter(above, "\n")
	last := len(lines) - 1
	first := last
	for first > 0 && strings.TrimSpace(lines[first-1]) != "" {
		first--
	}
	return strings.Join(lines[:first], ""), strings.Join(lines[first:last], ""), lines[last]
}
