package tomlfile

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Decode stores value, which stands at path in f, in what dst points to, and
// returns every unknown key and mistyped value at once. What the file leaves out
// keeps the value that dst had, so defaults are set beforehand.
//
// A struct field's key is its `toml` tag, else its name in lowerCamel. A struct
// of numbers, such as a vector, may also be written as an array. Types that
// implement [toml.Unmarshaler] or [encoding.TextUnmarshaler] decode themselves.
func (f *File) Decode(value, dst any, path ...string) error {
	d := decoder{file: f}
	d.decode(value, reflect.ValueOf(dst).Elem(), path)
	return errors.Join(d.faults...)
}

type decoder struct {
	file   *File
	faults []error
}

func (d *decoder) fail(problem *fault.Error, path []string) {
	d.faults = append(d.faults, d.file.Locate(problem, path...))
}

func (d *decoder) decode(value any, dst reflect.Value, path []string) {
	if own, err := decodeItself(value, dst); own {
		if err != nil {
			d.fail(fault.New("toml-value", "%s: %w", toml.Key(path), err), path)
		}
		return
	}
	src := reflect.ValueOf(value)
	table, isTable := value.(map[string]any)
	switch kind := dst.Kind(); {
	case kind == reflect.Pointer:
		if dst.IsNil() {
			dst.Set(reflect.New(dst.Type().Elem()))
		}
		d.decode(value, dst.Elem(), path)
	case kind == reflect.Interface:
		dst.Set(src)
	case kind == reflect.Struct && isTable:
		d.fields(table, dst, path)
	case kind == reflect.Map && isTable:
		d.entries(table, dst, path)
	case src.Kind() == reflect.Slice && d.elements(src, dst, path):
	case !setScalar(src, dst):
		mistyped := fault.New("toml-type", "%s cannot be %.60s", toml.Key(path), show(value))
		d.fail(mistyped.Fix("write %s", expected(dst.Type())), path)
	}
}

func decodeItself(value any, dst reflect.Value) (own bool, err error) {
	switch u := dst.Addr().Interface().(type) {
	case toml.Unmarshaler:
		return true, u.UnmarshalTOML(value)
	case encoding.TextUnmarshaler:
		if text, ok := value.(string); ok {
			return true, u.UnmarshalText([]byte(text))
		}
	}
	return false, nil
}

func (d *decoder) fields(table map[string]any, dst reflect.Value, path []string) {
	known := map[string][]int{}
	for _, f := range reflect.VisibleFields(dst.Type()) {
		key, _, _ := strings.Cut(f.Tag.Get("toml"), ",")
		if key == "" {
			key = lowerCamel(f.Name)
		}
		if f.IsExported() && !f.Anonymous && key != "-" {
			known[key] = f.Index
		}
	}
	for _, key := range d.file.Keys(table, path...) {
		at := child(path, key)
		if index, ok := known[key]; ok {
			d.decode(table[key], dst.FieldByIndex(index), at)
			continue
		}
		unknown := fault.New("toml-unknown-key", "unknown key %s", toml.Key(at))
		d.fail(unknown.Fix("%s", fault.Suggest(key, slices.Collect(maps.Keys(known)))), at)
	}
}

func (d *decoder) entries(table map[string]any, dst reflect.Value, path []string) {
	if dst.IsNil() {
		dst.Set(reflect.MakeMap(dst.Type()))
	}
	for _, key := range d.file.Keys(table, path...) {
		k, entry := reflect.ValueOf(key).Convert(dst.Type().Key()), reflect.New(dst.Type().Elem()).Elem()
		if old := dst.MapIndex(k); old.IsValid() {
			entry.Set(old)
		}
		d.decode(table[key], entry, child(path, key))
		dst.SetMapIndex(k, entry)
	}
}

// elements decodes an array, if dst can take one of that length.
func (d *decoder) elements(src, dst reflect.Value, path []string) bool {
	element := dst.Index
	switch n := src.Len(); {
	case dst.Kind() == reflect.Slice:
		dst.Set(reflect.MakeSlice(dst.Type(), n, n))
	case isVector(dst.Type()) && dst.NumField() == n:
		element = dst.Field
	case dst.Kind() != reflect.Array || dst.Len() != n:
		return false
	}
	for i := range src.Len() {
		d.decode(src.Index(i).Interface(), element(i), child(path, strconv.Itoa(i)))
	}
	return true
}

func setScalar(src, dst reflect.Value) bool {
	switch {
	case src.CanInt() && dst.CanInt() && !dst.OverflowInt(src.Int()),
		src.CanInt() && dst.CanUint() && src.Int() >= 0 && !dst.OverflowUint(uint64(src.Int())),
		src.CanInt() && dst.CanFloat(),
		src.CanFloat() && dst.CanFloat() && src.Float()-src.Float() == 0 && !dst.OverflowFloat(src.Float()),
		src.Kind() == dst.Kind() && (dst.Kind() == reflect.String || dst.Kind() == reflect.Bool):
		dst.Set(src.Convert(dst.Type()))
		return true
	}
	return false
}

func isVector(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if zero := reflect.Zero(f.Type); !f.IsExported() || !zero.CanFloat() && !zero.CanInt() && !zero.CanUint() {
			return false
		}
	}
	return t.NumField() > 0
}

func expected(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return fmt.Sprintf("a whole number that fits %d bits", t.Bits())
	case zero.CanUint():
		return fmt.Sprintf("a whole number from 0 that fits %d bits", t.Bits())
	case zero.CanFloat():
		return "a finite number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.String:
		return "a string in quotes"
	case t.Kind() == reflect.Slice:
		return "an array"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("an array of %d", t.Len())
	case isVector(t):
		return fmt.Sprintf("an array of %d numbers, or a table", t.NumField())
	}
	return "a table"
}

func show(value any) string {
	switch v := value.(type) {
	case string:
		return strconv.Quote(v)
	case map[string]any:
		return "a table"
	case []map[string]any:
		return "an array of tables"
	}
	return fmt.Sprint(value)
}

// lowerCamel lowers a name's leading word: ID gives id, UVSet gives uvSet.
func lowerCamel(name string) string {
	n := len(name) - len(strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if n > 1 && n < len(name) && name[n] >= 'a' {
		n--
	}
	return strings.ToLower(name[:n]) + name[n:]
}
