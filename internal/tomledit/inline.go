package tomledit

import (
	"slices"
	"strings"
)

// inline is the text of a value, which may be an array or an inline table.
type inline string

func (v inline) items() []item {
	s := scanner{text: string(v)}
	if !s.sees("[{") {
		return nil
	}
	return s.items()
}

func (v inline) splice(start, end int, with string) inline { return v[:start] + inline(with) + v[end:] }

// inside applies a change to the item that is at a path or holds it, and reports whether there is one.
func (v inline) inside(path []string, change func(value inline, rest []string) inline) (inline, bool) {
	for _, it := range v.items() {
		if within(path, it.path) {
			return v.splice(it.value, it.end, string(change(v[it.value:it.end], path[len(it.path):]))), true
		}
	}
	return v, false
}

// set writes a value at a path.
func (v inline) set(path []string, value any) inline {
	if len(path) == 0 {
		return v.replace(value)
	}
	changed, found := v.inside(path, func(inner inline, rest []string) inline { return inner.set(rest, value) })
	if found {
		return changed
	}
	v = v.remove(path)
	return v.insert(len(v.items()), formatKey(path...)+" = "+format(value))
}

// replace keeps the items at the start and the end of an array that do not change.
func (v inline) replace(value any) inline {
	old, wasArray := decode(string(v)).([]any)
	items, isArray := value.([]any)
	if !wasArray || !isArray || len(items) == 0 {
		return inline(format(value))
	}
	start, end := Alike(old, items)
	for range len(old) - start - end {
		v = v.without(start)
	}
	for i := start; i < len(items)-end; i++ {
		v = v.insert(i, format(items[i]))
	}
	return v
}

// remove takes away what is at and below a path.
func (v inline) remove(path []string) inline {
	for i, it := range slices.Backward(v.items()) {
		if within(it.path, path) {
			v = v.without(i)
		}
	}
	if len(path) > 1 {
		v, _ = v.inside(path, inline.remove)
	}
	return v
}

// rename changes the last key of a path.
func (v inline) rename(path []string, name string) inline {
	for _, it := range slices.Backward(v.items()) {
		if !within(it.path, path) {
			continue
		}
		start := it.start
		for _, k := range it.keys[:len(path)-1] {
			start += len(k.before) + len(k.text)
		}
		k := it.keys[len(path)-1]
		start += len(k.before)
		v = v.splice(start, start+len(k.text), formatKey(name))
	}
	v, _ = v.inside(path, func(inner inline, rest []string) inline {
		if len(rest) == 0 {
			return inner
		}
		return inner.rename(rest, name)
	})
	return v
}

// ownLines returns the offsets round the lines of an item, if it shares them with no other and with no bracket.
func (v inline) ownLines(it item) (start, end int, alone bool) {
	start = strings.LastIndexByte(string(v[:it.start]), '\n') + 1
	after := scanner{text: string(v), at: it.end}
	after.skip(" \t,")
	alone = start > 0 && strings.TrimSpace(string(v[start:it.start])) == "" && after.sees("#\r\n")
	alone = alone && (strings.Contains(string(v[it.end:after.at]), ",") || v.isLast(it))
	after.skipLine()
	return start, after.at, alone
}

func (v inline) isLast(it item) bool {
	after := scanner{text: string(v), at: it.end}
	return !strings.Contains(after.take(after.skipBlank), ",") && after.at == len(v)-1
}

// without takes away item i.
func (v inline) without(i int) inline {
	items := v.items()
	if start, end, alone := v.ownLines(items[i]); alone {
		return v.splice(start, end, "")
	}
	switch {
	case i+1 < len(items):
		return v.splice(items[i].start, items[i+1].start, "")
	case i > 0:
		return v.splice(items[i-1].end, items[i].end, "")
	}
	return v[:1] + v[len(v)-1:]
}

// insert makes some text item i, on a line of its own if its neighbour has one.
func (v inline) insert(i int, text string) inline {
	items := v.items()
	switch {
	case len(items) == 0 && v == "{}":
		return inline("{ " + text + " }")
	case len(items) == 0:
		return v.splice(1, 1, text)
	}
	neighbour := items[min(i, len(items)-1)]
	start, end, alone := v.ownLines(neighbour)
	switch {
	case !alone && i < len(items):
		return v.splice(neighbour.start, neighbour.start, text+", ")
	case !alone:
		return v.splice(neighbour.end, neighbour.end, ", "+text)
	}
	newline := "\n"
	if strings.HasSuffix(string(v[:end]), "\r\n") {
		newline = "\r\n"
	}
	row := string(v[start:neighbour.start]) + text + "," + newline
	if i < len(items) {
		return v.splice(start, start, row)
	}
	comma := ""
	if !strings.HasPrefix(strings.TrimLeft(string(v[neighbour.end:]), " \t"), ",") {
		comma = ","
	}
	return v.splice(end, end, row).splice(neighbour.end, neighbour.end, comma)
}
