package tomledit

import (
	"maps"
	"slices"
	"strings"
)

// Value returns the value at a path, or nil. It must not be changed.
func (d *Document) Value(path ...string) any {
	if pair, rest := d.holder(path); pair != nil {
		return At(pair.read(), rest...)
	}
	top := map[string]any{}
	for _, s := range d.near(path) {
		table := s.tableIn(top)
		for _, pair := range s.pairs {
			if !within(s.path, path) && !within(s.pathOf(pair), path) {
				continue
			}
			last := len(pair.keys) - 1
			descend(table, pair.keys[:last])[pair.keys[last].name] = pair.read()
		}
	}
	return At(top, path...)
}

// tableIn finds or makes a section's own table in the file's.
func (s *section) tableIn(table map[string]any) map[string]any {
	step := 0
	for _, k := range s.headerKeys() {
		step++
		if !k.array {
			table = descend(table, []key{k})
			continue
		}
		items, _ := table[k.name].([]any)
		for At(items, s.path[step]) == nil {
			items = append(items, map[string]any{})
		}
		table[k.name] = items
		table, _ = At(items, s.path[step]).(map[string]any)
		if table == nil { // the file defines the key twice
			table = map[string]any{}
		}
		step++
	}
	return table
}

func (s *section) headerKeys() []key {
	if s.header == nil {
		return nil
	}
	return s.header.keys
}

func isIndex(step string) bool { return step != "" && strings.Trim(step, "0123456789") == "" }

// descend finds or makes the table at some keys.
func descend(table map[string]any, keys []key) map[string]any {
	for _, k := range keys {
		inner, exists := table[k.name].(map[string]any)
		if !exists {
			inner = map[string]any{}
			table[k.name] = inner
		}
		table = inner
	}
	return table
}

// Has reports whether the file has a value at a path.
func (d *Document) Has(path ...string) bool {
	if len(d.under(path)) > 0 {
		return true
	}
	return d.Value(path...) != nil
}

// IsArray reports whether the value at a path is an array, without reading one that is written as [[tables]].
func (d *Document) IsArray(path ...string) bool {
	pair, rest := d.holder(child(path, "0"))
	if len(rest) == 0 {
		return d.isArrayOfTables(path)
	}
	_, is := At(pair.read(), rest[:len(rest)-1]...).([]any)
	return is
}

// Keys returns the keys of the table at a path, in the order written; those of an inline table are sorted.
func (d *Document) Keys(path ...string) (keys []string) {
	if pair, rest := d.holder(path); pair != nil {
		table, _ := At(pair.read(), rest...).(map[string]any)
		return slices.Sorted(maps.Keys(table))
	}
	seen := map[string]bool{}
	note := func(full []string) {
		if len(full) > len(path) && within(full, path) && !seen[full[len(path)]] {
			seen[full[len(path)]] = true
			keys = append(keys, full[len(path)])
		}
	}
	for _, s := range d.near(path) {
		if len(s.path) > len(path) {
			note(s.path)
			continue
		}
		for _, pair := range s.pairs {
			note(s.pathOf(pair))
		}
	}
	return keys
}

// Mentions returns the paths of the pairs whose values may hold a string that contains some text.
func (d *Document) Mentions(text string) (paths [][]string) {
	for _, s := range d.sections {
		for _, pair := range s.pairs {
			if strings.Contains(pair.value, text) || strings.Contains(pair.value, `\`) {
				paths = append(paths, s.pathOf(pair))
			}
		}
	}
	return paths
}

// Dotted reports whether the tables in the one at a path are written with dotted keys, rather than with headers.
func (d *Document) Dotted(path ...string) bool {
	dotted := false
	for _, s := range d.near(path) {
		if len(s.path) > len(path) {
			return false
		}
		dotted = dotted || slices.ContainsFunc(s.pairs, func(pair *line) bool {
			own := s.pathOf(pair)
			return within(own, path) && len(own) > len(path)+1
		})
	}
	return dotted
}
