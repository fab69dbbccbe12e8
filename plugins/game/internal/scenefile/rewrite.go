package scenefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/internal/world"
)

// Editor changes values in a scene's text, and leaves every other byte as it was.
type Editor struct {
	Text []byte
	// Refer returns the scene's key for the entity that has an id, or "" if the scene cannot name it.
	Refer func(id string) string

	file    *tomlfile.File
	newline string
	changed []bool // by line, from 0
}

// Edit starts on a copy of the scene's text.
func (s *Scene) Edit() *Editor {
	lines := 1 + bytes.Count(s.Text, []byte("\n"))
	e := &Editor{Text: slices.Clone(s.Text), file: s.File, newline: "\n", changed: make([]bool, lines)}
	if bytes.Contains(s.Text, []byte("\r\n")) {
		e.newline = "\r\n"
	}
	return e
}

// Lines returns the lines of Text that are changed or new, from 1.
func (e *Editor) Lines() []int {
	lines := []int{}
	for i, changed := range e.changed {
		if changed {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// splice replaces Text[start:end], unless the result would not be TOML.
func (e *Editor) splice(start, end int, with string) error {
	with = strings.ReplaceAll(with, "\n", e.newline)
	if string(e.Text[start:end]) == with {
		return nil
	}
	text := slices.Concat(e.Text[:start], []byte(with), e.Text[end:])
	file, err := tomlfile.Parse(e.file.Name, text)
	if err != nil {
		return errors.New("the file's layout leaves no place for it")
	}
	first := bytes.Count(e.Text[:start], []byte("\n"))
	marks := slices.Repeat([]bool{true}, 1+strings.Count(with, "\n"))
	if strings.HasPrefix(with, e.newline) {
		marks[0] = e.changed[first]
	}
	if strings.HasSuffix(with, "\n") && end == len(e.Text) {
		marks[len(marks)-1] = false
	}
	e.changed = slices.Replace(e.changed, first, first+1+bytes.Count(e.Text[start:end], []byte("\n")), marks...)
	e.Text, e.file = text, file
	return nil
}

// lookup returns the value at a path of keys and indices, or nil.
func (e *Editor) lookup(path []string) any {
	var value any = e.file.Values
	for _, key := range path {
		if table, ok := value.(map[string]any); ok {
			value = table[key]
			continue
		}
		items := itemsOf(value)
		i, err := strconv.Atoi(key)
		if err != nil || i >= len(items) {
			return nil
		}
		value = items[i]
	}
	return value
}

// itemsOf returns the items of an array of either kind, or nil.
func itemsOf(value any) []any {
	items, _ := value.([]any)
	tables, _ := value.([]map[string]any)
	for _, table := range tables {
		items = append(items, table)
	}
	return items
}

// Set makes the file give a value to a component of the entity with a key, or to a resource when the key is "". It
// writes only the parts that differ from the base, which is what the file gives now, and returns those that it
// could not, by their dotted paths.
func (e *Editor) Set(key string, c Change) (failures []Failure) {
	owner := []string{"entities", key}
	if key == "" {
		owner = []string{"resources"}
	}
	name := c.Value.Field.Name
	table := slices.Concat(owner, []string{name})
	if short, ours := strings.CutPrefix(name, "og."); ours {
		if unquoted := slices.Concat(owner, []string{"og", short}); e.lookup(unquoted) != nil {
			table = unquoted
		}
	}
	return e.set(table, table, c)
}

// Failure is a part of a value that could not be written.
type Failure struct {
	Path string
	Err  error
}

func (e *Editor) set(table, path []string, c Change) (failures []Failure) {
	if c.Value.Equal(c.Base) {
		return nil
	}
	if !e.writesParts(path, c) {
		if err := e.write(table, path, c.Value); err != nil {
			return []Failure{{strings.Join(path[len(table):], "."), err}}
		}
		return nil
	}
	_, isTable := e.lookup(path).(map[string]any)
	for i := range c.Value.Len() {
		step := strconv.Itoa(i)
		if isTable && c.Value.Field.Elem == nil || c.Value.Field.Kind == world.KindStruct {
			step = c.Value.Field.Fields[i].Name
		}
		part := Change{c.Value.Index(i), c.Base.Index(i)}
		failures = append(failures, e.set(table, append(slices.Clip(path), step), part)...)
	}
	return failures
}

// writesParts reports whether a value is written a part at a time. So is every table, and an array on several
// lines, which may hold comments.
func (e *Editor) writesParts(path []string, c Change) bool {
	old := e.lookup(path)
	if _, isTable := old.(map[string]any); isTable || c.Value.Field.Kind == world.KindStruct {
		return true
	}
	place, _ := e.file.Place(path...)
	oneLine := place.Start < place.End && !bytes.Contains(e.Text[place.Start:place.End], []byte("\n"))
	n := c.Value.Len()
	return !oneLine && n > 0 && n == c.Base.Len() && n == len(itemsOf(old))
}

func (e *Editor) write(table, path []string, value world.Value) error {
	old := e.lookup(path)
	text, err := e.format(value, old)
	if err != nil {
		return err
	}
	place, ok := e.file.Place(path...)
	switch {
	case !ok:
		return e.insert(table, path, text)
	case place.Start == place.End:
		return errors.New("it is written as an array of tables, whose length cannot be changed")
	}
	return e.splice(place.Start, place.End, text)
}

// insert adds a key that the file lacks to the nearest table round it, or in a new table of its own.
func (e *Editor) insert(table, path []string, text string) error {
	for depth := len(path) - 1; depth > 0; depth-- {
		place, ok := e.file.Place(path[:depth]...)
		if !ok || place.Start == place.End {
			continue
		}
		line := header(path[depth:]) + " = " + text
		if e.Text[place.Start] == '{' {
			inside := bytes.TrimRight(e.Text[place.Start:place.End-1], " \t\r\n")
			if len(inside) > 1 && !bytes.HasSuffix(inside, []byte(",")) {
				line = ", " + line
			}
			return e.splice(place.Start+len(inside), place.Start+len(inside), line)
		}
		if e.lookup(table) != nil {
			end := e.lineEnd(place.End)
			return e.splice(end, end, "\n"+line)
		}
	}
	end := e.lineEnd(e.lastByteOf(table[:len(table)-1]))
	return e.splice(end, end, fmt.Sprintf("\n\n[%s]\n%s = %s", header(table), header(path[len(table):]), text))
}

func (e *Editor) lineEnd(offset int) int {
	if i := bytes.IndexAny(e.Text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(e.Text)
}

// lastByteOf returns where the last table with a header under path ends, else where the hand-written text does.
func (e *Editor) lastByteOf(path []string) int {
	return cmp.Or(e.lastHeaderEnd(path), len(bytes.TrimRight(e.Text[:e.spawnedAt()], " \t\r\n")))
}

// lastHeaderEnd returns where the last table with a header at or under path ends, or 0.
func (e *Editor) lastHeaderEnd(path []string) (end int) {
	table, isTable := e.lookup(path).(map[string]any)
	if place, _ := e.file.Place(path...); isTable && place.Start < place.End && e.Text[place.Start] == '[' {
		end = place.End
	}
	for key := range table {
		end = max(end, e.lastHeaderEnd(append(slices.Clip(path), key)))
	}
	return end
}

// InFile reports whether the file has a table for the entity with a key, which it has not for a prefab's member.
func (e *Editor) InFile(key string) bool { return e.lookup([]string{"entities", key}) != nil }
