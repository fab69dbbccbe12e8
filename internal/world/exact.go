package world

import (
	"reflect"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Exact wraps a component, for Spawn and Add, so that its zeros stay zeros. If it names fields, as Go spells
// them and with dots for nested ones, only theirs do: other fields that are zero take their defaults.
func Exact(component any, fields ...string) any { return exact{component, fields} }

type exact struct {
	component any
	fields    []string
}

var exactType = typeWord(reflect.TypeFor[exact]())

// given says which fields of a value were written, and so stay as they are even if they are zero.
type given struct {
	all    bool
	fields []string
}

func only(fields []string) given { return given{all: len(fields) == 0, fields: fields} }

// applyDefaults gives their defaults to the fields that are zero and were not given.
func (s *store) applyDefaults(data []byte, g given) {
	if g.all {
		return
	}
	for _, path := range g.fields {
		s.extentOf(path) // which refuses a misspelt one, whether or not it is zero
	}
	for _, f := range s.fills {
		field := data[f.offset : f.offset+f.field.Size]
		if allZero(field) && !s.overlaps(g.fields, extent{uint64(f.offset), uint64(len(field))}) {
			copy(field, s.defaults[f.offset:])
		}
	}
}

func allZero(b []byte) bool {
	for _, x := range b {
		if x != 0 {
			return false
		}
	}
	return true
}

// overlaps reports whether any of the named fields shares a byte with an extent.
func (s *store) overlaps(paths []string, x extent) bool {
	for _, path := range paths {
		if other := s.extentOf(path); other.offset < x.offset+x.len && x.offset < other.offset+other.len {
			return true
		}
	}
	return false
}

// extentOf returns where the field at a path of Go names lies in the type.
func (s *store) extentOf(path string) extent {
	x, known := s.extents[path]
	if !known {
		path := strings.Clone(path) // so that the caller's list of names can stay on its stack
		x = locateField(s.goType, path)
		s.extents[path] = x
	}
	return x
}

func locateField(root reflect.Type, path string) extent {
	t := root
	offset := uintptr(0)
	for name := range strings.SplitSeq(path, ".") {
		var field reflect.StructField
		if t.Kind() == reflect.Struct {
			field, _ = t.FieldByName(name)
		}
		if field.Index == nil {
			panic(fault.New("unknown-field", "%s has no field %s to keep exact", root, path).
				Fix("name the field as Go spells it"))
		}
		for _, i := range field.Index { // more than one step for a promoted field
			offset += t.Field(i).Offset
			t = t.Field(i).Type
		}
	}
	return extent{uint64(offset), uint64(t.Size())}
}
