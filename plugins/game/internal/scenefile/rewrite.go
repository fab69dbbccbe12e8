package scenefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/internal/world"
)

// SpawnedMarker starts the part of a scene that saving it with spawned entities replaces.
const SpawnedMarker = "# Spawned at run time. Saving with `spawned` replaces everything below this line."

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
	e := &Editor{Text: slices.Clone(s.Text), file: s.File, newline: "\n", changed: make([]bool, 1+bytes.Count(s.Text, []byte("\n")))}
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

// lookup returns the value at a path of tables, or nil.
func (e *Editor) lookup(path []string) any {
	var value any = e.file.Values
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Set writes a field of a component of the entity with a key, or of a resource when the key is "".
func (e *Editor) Set(key string, typ *world.Type, field string, value world.Value) error {
	owner := []string{"entities", key}
	if key == "" {
		owner = []string{"resources"}
	}
	table := slices.Concat(owner, []string{typ.Name})
	if short, ours := strings.CutPrefix(typ.Name, "og."); ours && e.lookup(slices.Concat(owner, []string{"og", short})) != nil {
		table = slices.Concat(owner, []string{"og", short})
	}
	return e.set(table, slices.Concat(table, strings.Split(field, ".")), value)
}

func (e *Editor) set(table, path []string, value world.Value) error {
	old := e.lookup(path)
	if _, spread := old.(map[string]any); spread { // a vector written as x = 1, y = 2
		var errs []error
		for i, f := range value.Field.Fields {
			errs = append(errs, e.set(table, append(slices.Clip(path), f.Name), value.Index(i)))
		}
		return errors.Join(errs...)
	}
	text, err := e.format(value, old)
	if err != nil {
		return err
	}
	if place, ok := e.file.Place(path...); ok {
		if bytes.HasPrefix(e.Text[place.Start:], []byte("[[")) && e.Text[max(place.Start, 1)-1] == '\n' {
			return errors.New("it is written as an array of tables")
		}
		return e.splice(place.Start, place.End, text)
	}
	return e.insert(table, path, text)
}

// insert adds a key that the file lacks to the nearest table round it, or in a new table of its own.
func (e *Editor) insert(table, path []string, text string) error {
	for depth := len(path) - 1; depth > 0; depth-- {
		place, ok := e.file.Place(path[:depth]...)
		if !ok || place.Start == place.End {
			continue
		}
		line := Header(path[depth:]) + " = " + text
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
	return e.splice(end, end, fmt.Sprintf("\n\n[%s]\n%s = %s", Header(table), Header(path[len(table):]), text))
}

func (e *Editor) lineEnd(offset int) int {
	if i := bytes.IndexAny(e.Text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(e.Text)
}

// lastByteOf returns where the last table with a header under path ends, else where the hand-written text does.
func (e *Editor) lastByteOf(path []string) int {
	var last func(path []string) int
	last = func(path []string) (end int) {
		table, ok := e.lookup(path).(map[string]any)
		if place, _ := e.file.Place(path...); ok && place.Start < place.End && e.Text[place.Start] == '[' {
			end = place.End
		}
		for key := range table {
			end = max(end, last(append(slices.Clip(path), key)))
		}
		return end
	}
	return cmp.Or(last(path), len(bytes.TrimRight(e.Text[:e.spawnedAt()], " \t\r\n")))
}

func (e *Editor) spawnedAt() int {
	if i := bytes.Index(e.Text, []byte(SpawnedMarker)); i >= 0 {
		return i
	}
	return len(e.Text)
}

// InFile reports whether the file has a table for the entity with a key, which it has not for a prefab's member.
func (e *Editor) InFile(key string) bool { return e.lookup([]string{"entities", key}) != nil }

// InSpawned reports whether the entity with a key stands below the marker.
func (e *Editor) InSpawned(key string) bool {
	place, ok := e.file.Place("entities", key)
	return ok && place.Start >= e.spawnedAt()
}

// Spawned is an entity to write below the marker.
type Spawned struct {
	Key, Parent, Prefab string
	Components          []Change
}

// Change is a component, with what it would be if the file gave it no fields.
type Change struct{ Value, Base world.Value }

// SetSpawned replaces the marked section. It returns the fields that could not be written, with the reasons.
func (e *Editor) SetSpawned(entities []Spawned) (skipped []string, err error) {
	var section strings.Builder
	start := e.spawnedAt()
	if len(entities) > 0 && start == len(e.Text) && start > 0 {
		section.WriteString("\n")
		if !bytes.HasSuffix(e.Text, []byte("\n")) {
			section.WriteString("\n")
		}
	}
	if len(entities) > 0 {
		section.WriteString(SpawnedMarker + "\n")
	}
	for _, s := range entities {
		fmt.Fprintf(&section, "\n[%s]\n", Header([]string{"entities", s.Key}))
		for _, line := range [][2]string{{"prefab", s.Prefab}, {"parent", s.Parent}} {
			if quoted, _ := json.Marshal(line[1]); line[1] != "" {
				fmt.Fprintf(&section, "%s = %s\n", line[0], quoted)
			}
		}
		for _, c := range s.Components {
			fmt.Fprintf(&section, "[%s]\n", Header([]string{"entities", s.Key, c.Value.Field.Name}))
			for i, f := range c.Value.Field.Fields {
				if c.Value.Index(i).Equal(c.Base.Index(i)) {
					continue
				}
				if text, err := e.format(c.Value.Index(i), nil); err != nil {
					skipped = append(skipped, fmt.Sprintf("%s.%s.%s: %v", s.Key, c.Value.Field.Name, f.Name, err))
				} else {
					fmt.Fprintf(&section, "%s = %s\n", Header([]string{f.Name}), text)
				}
			}
		}
	}
	return skipped, e.splice(start, len(e.Text), section.String())
}
