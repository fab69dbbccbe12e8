// Package tomlfile reads the TOML files that users write (manifests, scenes,
// playtests, styles) and remembers where each key stands, so that every error
// names its line and a value can be rewritten in place.
//
// A path names a key from the top of the file; an element of an array is named
// by its index in decimal: f.Line("tracks", "2", "field").
package tomlfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits on a file.
const (
	maxSize  = 16 << 20 // bytes
	maxDepth = 32       // nested tables, arrays and parts of a dotted key
)

// File is a parsed TOML file.
type File struct {
	Name string
	// Values is the whole document: tables are map[string]any, arrays []any or
	// []map[string]any, integers int64 and floats float64.
	Values map[string]any

	places map[string]Place
}

// Place is where a key stands.
type Place struct {
	Line int // from 1
	// Start and End are byte offsets round the key's value. For a table with a
	// header they reach from the header to the end of the table's last value; for
	// a table that only longer keys imply, both are where it is first mentioned.
	Start, End int
}

// Parse parses data. The name is used in errors only.
func Parse(name string, data []byte) (*File, error) {
	if len(data) > maxSize {
		return nil, fault.New("toml-too-large", "the file has %d bytes, and the limit is %d", len(data), maxSize).
			At(name, 0).Fix("split it")
	}
	places, err := index(name, data)
	if err != nil {
		return nil, err
	}
	f := &File{Name: name, places: places}
	if err := toml.Unmarshal(data, &f.Values); err != nil {
		syntax, _ := errors.AsType[toml.ParseError](err)
		return nil, syntaxError(name, syntax.Position.Line, syntax.Message)
	}
	if f.Values == nil {
		f.Values = map[string]any{}
	}
	return f, nil
}

func syntaxError(name string, line int, message string) error {
	return fault.New("toml-syntax", "%s", message).At(name, line).
		Fix(`correct the TOML, and save it as UTF-8; write paths with "/"`)
}

// TakeVersion removes the key "version" from Values and returns it: 1 if the file has none.
// One above the newest that the caller reads is refused, with the code KIND-version.
func (f *File) TakeVersion(kind string, newest int64) (int64, error) {
	written, given := f.Values["version"]
	if !given {
		return 1, nil
	}
	delete(f.Values, "version")
	if version, _ := written.(int64); version >= 1 && version <= newest {
		return version, nil
	}
	newer := fault.New(kind+"-version", "the %s has format version %v, and this engine reads up to %d",
		kind, written, newest)
	return 0, f.Locate(newer, "version").Fix("use the newer engine that it was written for")
}

// Place returns where the key at path stands, if the file has it.
func (f *File) Place(path ...string) (Place, bool) {
	p, ok := f.places[join(path)]
	return p, ok
}

// Line returns the line of the key at path, else of the nearest table round it, else 0.
func (f *File) Line(path ...string) int {
	for n := len(path); n > 0; n-- {
		if p, ok := f.Place(path[:n]...); ok {
			return p.Line
		}
	}
	return 0
}

// Locate places e at the key at path and returns it.
func (f *File) Locate(e *fault.Error, path ...string) *fault.Error {
	return e.At(f.Name, f.Line(path...))
}

// Keys returns the keys of table, which stands at path, in the order written.
func (f *File) Keys(table map[string]any, path ...string) []string {
	keys := make([]string, 0, len(table))
	starts := make(map[string]int, len(table))
	for k := range table {
		p, _ := f.Place(child(path, k)...)
		keys = append(keys, k)
		starts[k] = p.Start
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Or(starts[a]-starts[b], strings.Compare(a, b)) })
	return keys
}

func join(path []string) string { return strings.Join(path, "\x00") }

func child(path []string, key string) []string { return append(slices.Clip(path), key) }
