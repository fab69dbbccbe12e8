package tomledit

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Set gives a path a value. Only the parts that differ from the value that is there are written.
func (d *Document) Set(path []string, value any) {
	old := d.Value(path...)
	if Equal(old, value) {
		return
	}
	oldTable, wasTable := old.(map[string]any)
	table, staysTable := value.(map[string]any)
	oldItems, _ := old.([]any)
	items, _ := value.([]any)
	allTables := len(items) > 0 && !slices.ContainsFunc(items, func(item any) bool { return !isTable(item) })
	pair, rest := d.holder(path)
	switch {
	case wasTable && staysTable:
		d.setTable(path, oldTable, table)
	case len(items) > 0 && len(items) == len(oldItems) && (pair != nil || allTables):
		for i, item := range items {
			d.Set(child(path, strconv.Itoa(i)), item)
		}
	case pair != nil:
		pair.rewrite(string(inline(pair.value).set(rest, value)))
	case old == nil:
		d.insert(path, value)
	case len(oldItems) > 0 && allTables:
		d.resizeTables(path, oldItems, items)
	default:
		d.Remove(path...)
		d.Ensure(path[:len(path)-1]...)
		d.Set(path, value)
	}
}

func isTable(value any) bool {
	_, is := value.(map[string]any)
	return is
}

func (d *Document) setTable(path []string, old, table map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if !Equal(old[name], table[name]) {
			d.Set(child(path, name), table[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if table[name] == nil {
			d.Remove(child(path, name)...)
		}
	}
	d.Ensure(path...)
}

// resizeTables changes the length of an array that is written as [[tables]].
func (d *Document) resizeTables(path []string, old, tables []any) {
	start, _ := Alike(old, tables)
	for range len(old) - len(tables) {
		d.Remove(child(path, strconv.Itoa(start))...)
		for _, s := range d.under(path) {
			if i, _ := strconv.Atoi(s.path[len(path)]); i > start {
				d.move(s, len(path), strconv.Itoa(i-1))
			}
		}
	}
	for i := len(old); i < len(tables); i++ {
		first := d.under(path)[0].header
		header := &line{keys: slices.Clone(first.keys), after: strings.TrimSpace(first.after), tail: d.newline}
		d.place(d.endOf(path), &section{path: child(path, strconv.Itoa(i)), header: header})
	}
	d.Set(path, tables)
}

// move changes one step of a section's path.
func (d *Document) move(s *section, step int, to string) {
	d.ungroup(s)
	s.path = slices.Clone(s.path)
	s.path[step] = to
	i := slices.Index(d.sections, s)
	d.sections = slices.Delete(d.sections, i, i+1)
	d.insertSection(i, s)
}

// insert adds a pair to the nearest table round a path.
func (d *Document) insert(path []string, value any) {
	outer := path[:len(path)-1]
	for len(outer) > 0 && !d.Has(outer...) {
		outer = outer[:len(outer)-1]
	}
	s, i := d.home(outer)
	if s == nil { // only the headers of the tables inside it imply it
		s = d.newSection(outer)
		d.place(slices.Index(d.sections, d.under(outer)[0]), s)
	}
	pair := &line{keys: keysOf(path[len(s.path):]), after: " = ", value: format(value), tail: d.newline}
	if i > 0 {
		_, _, pair.above = splitAbove(s.pairs[i-1].above)
	}
	s.pairs = slices.Insert(s.pairs, i, pair)
}

// home returns the section that has the pairs of a table, and the index after the last of them.
func (d *Document) home(table []string) (*section, int) {
	for _, s := range d.near(table) {
		if slices.Equal(s.path, table) {
			return s, len(s.pairs)
		}
		for i, pair := range slices.Backward(s.pairs) {
			if len(s.path) < len(table) && within(s.pathOf(pair), table) {
				return s, i + 1
			}
		}
	}
	return nil, 0
}

func keysOf(path []string) []key {
	keys := make([]key, len(path))
	for i, name := range path {
		keys[i] = key{before: ".", text: formatKey(name), name: name}
	}
	keys[0].before = ""
	return keys
}

// newSection makes a header for a path, which may pass through arrays of tables.
func (d *Document) newSection(path []string) *section {
	header := &line{after: "]", tail: d.newline}
	for i, step := range path {
		if isIndex(step) && d.isArrayOfTables(path[:i]) {
			header.keys[len(header.keys)-1].array = true
		} else {
			header.keys = append(header.keys, key{before: ".", text: formatKey(step), name: step})
		}
	}
	header.keys[0].before = "["
	return &section{path: slices.Clone(path), header: header}
}

// isArrayOfTables reports whether a path is that of an array that is written as [[tables]].
func (d *Document) isArrayOfTables(path []string) bool {
	first := child(path, "0")
	return slices.ContainsFunc(d.under(first), func(s *section) bool {
		return len(path) > 0 && len(s.path) == len(first) && strings.HasPrefix(s.header.keys[0].before, "[[") &&
			s.header.keys[len(s.header.keys)-1].name == path[len(path)-1]
	})
}

// Ensure makes an empty table at a path, unless there is a value. It gets a header, after the last of its neighbours.
func (d *Document) Ensure(path ...string) {
	if d.Has(path...) {
		return
	}
	if pair, rest := d.holder(path); pair != nil {
		pair.rewrite(string(inline(pair.value).set(rest, map[string]any{})))
		return
	}
	d.place(d.endOf(path[:len(path)-1]), d.newSection(path))
}

// endOf returns the index after the last section of a table, or else of the nearest table round it that has any.
func (d *Document) endOf(path []string) int {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if inside := d.under(path); len(inside) > 0 {
			return slices.Index(d.sections, inside[len(inside)-1]) + 1
		}
		if s, _ := d.home(path); s != nil {
			return slices.Index(d.sections, s) + 1
		}
	}
	return len(d.sections)
}

// place inserts a section, with a blank line between it and its neighbours.
func (d *Document) place(i int, s *section) {
	first := i == 1 && len(d.sections[0].pairs) == 0
	switch {
	case i < len(d.sections) && within(d.sections[i].path, s.path): // the comments above are about the whole table
		s.header.above, d.sections[i].header.above = d.sections[i].header.above, d.newline
	case first && i == len(d.sections) && strings.TrimSpace(d.trailer) != "": // the file is only its opening comment
		s.header.above = strings.TrimRight(d.trailer, " \t\r\n") + d.newline + d.newline + s.header.above
		d.trailer = ""
	case !first:
		s.header.above = d.newline + s.header.above
	}
	d.insertSection(i, s)
}

// Rename changes the last key of a path, wherever it is written. The table must not have the new one.
func (d *Document) Rename(path []string, name string) {
	step := len(path) - 1
	respell := func(k *key) { k.name, k.text = name, formatKey(name) }
	if pair, rest := d.holder(path); len(rest) > 0 {
		pair.rewrite(string(inline(pair.value).rename(rest, name)))
	}
	for _, s := range d.near(path) {
		if within(s.path, path) {
			respell(&s.header.keys[step])
			d.move(s, step, name)
			continue
		}
		for _, pair := range s.pairs {
			if within(s.pathOf(pair), path) {
				respell(&pair.keys[step-len(s.path)])
			}
		}
	}
}

// Copy gives a path, where there is no value, the value that a document has at another as long. A table that is
// written with headers keeps its layout and its comments.
func (d *Document) Copy(path []string, from *Document, source []string) {
	if pair, _ := d.holder(path); pair != nil || !from.hasOwnSections(source) {
		value := from.Value(source...)
		if isTable(value) && len(path) <= 2 {
			d.Ensure(path...)
		}
		d.Set(path, value)
		return
	}
	at := d.endOf(path[:len(path)-1])
	if from == d {
		at = d.endOf(source)
	}
	for i, original := range from.under(source) {
		s := d.clone(original, from.newline)
		s.path = slices.Concat(path, s.path[len(path):])
		for step, name := range path {
			if k := &s.header.keys[step]; k.name != name {
				k.name, k.text = name, formatKey(name)
			}
		}
		if i > 0 {
			d.insertSection(at+i, s)
			continue
		}
		_, comments, indent := splitAbove(s.header.above)
		s.header.above = comments + indent
		d.place(at, s)
	}
}

// hasOwnSections reports whether all of a table is written under its own headers, outside any array of tables.
func (d *Document) hasOwnSections(path []string) bool {
	sections := d.under(path)
	if home, _ := d.home(path); len(sections) == 0 || home != nil && len(home.path) < len(path) {
		return false
	}
	keys := sections[0].header.keys
	return !slices.ContainsFunc(keys[:len(keys)-1], func(k key) bool { return k.array })
}

// clone copies a section from a file with some line end.
func (d *Document) clone(s *section, newline string) *section {
	convert := func(text string) string { return strings.ReplaceAll(text, newline, d.newline) }
	var lines []*line
	for _, l := range s.lines() {
		lines = append(lines, &line{
			above: convert(l.above), keys: slices.Clone(l.keys), after: l.after, value: l.value, tail: convert(l.tail),
		})
	}
	return &section{path: s.path, header: lines[0], pairs: lines[1:]}
}
