package world

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const module = "github.com/ogkernel/ogkernel/"

// isEngine reports whether a package belongs to the SDK rather than to a game.
func isEngine(path string) bool {
	return strings.HasPrefix(path, module+"plugins") || strings.HasPrefix(path, module+"internal/")
}

// TypeName returns the name that T has in scenes, dumps and views.
func TypeName[T any]() string { return typeName(reflect.TypeFor[T]()) }

func typeName(t reflect.Type) string {
	if name := typeTags(t).Name; name != "" {
		return name
	}
	if isEngine(t.PkgPath()) && !strings.HasSuffix(t.PkgPath(), "_test") {
		return "og." + t.Name()
	}
	return t.Name()
}

// typeTags reads the tags that a struct's blank first field carries for the type itself.
func typeTags(t reflect.Type) (tags Field) {
	if t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Name == "_" {
		_ = tags.applyTags(t.Field(0).Tag) // describe reports a bad tag
	}
	return tags
}

// describeType builds the schema of a Go struct.
func describeType(t reflect.Type, role Role) (*Type, error) {
	if t.Kind() != reflect.Struct || t.Name() == "" && typeTags(t).Name == "" {
		return nil, fault.New("schema-type", "%s cannot be a %s", t, role).
			Fix("declare a named struct type that holds it")
	}
	if t.Size() > maxTypeSize {
		return nil, fault.New("schema-size", "%s is %d bytes; the limit is %d", t, t.Size(), maxTypeSize).
			Fix("keep the bulk of it in a List")
	}
	f, err := describe(t, t.Name(), 2)
	if err != nil {
		return nil, err
	}
	tags := typeTags(t)
	f.Kind = KindStruct
	f.Name = typeName(t)
	f.Was = tags.Was
	f.Doc = tags.Doc
	if role == RoleEvent {
		f = queueOf(f)
	}
	f.Unsaved = tags.Unsaved
	f.layout = layoutOf(f)
	return &Type{Field: *f, Role: role}, nil
}

type (
	enumerated interface{ EnumNames() []string }
	assetID    interface{ AssetKind() string }
)

// marshalledNames asks each value of a byte-sized type for its name.
func marshalledNames(t reflect.Type) []string {
	names := make([]string, 256)
	count := 0
	for i := range names {
		text, err := reflect.ValueOf(uint8(i)).Convert(t).Interface().(encoding.TextMarshaler).MarshalText()
		if err == nil && len(text) > 0 && string(text) != strconv.Itoa(i) {
			names[i] = string(text)
			count = i + 1
		}
	}
	return names[:count]
}

// describe builds the schema of the Go type at path.
func describe(t reflect.Type, path string, depth int) (f *Field, err error) {
	if depth > maxDepth {
		return nil, fault.New("schema-depth", "%s is nested too deeply", path).
			Fix("use entities for a recursive structure")
	}
	f = &Field{Size: int(t.Size())}
	zero := reflect.Zero(t)
	switch {
	case t == reflect.TypeFor[Entity]():
		f.Kind = KindEntity
	case t == reflect.TypeFor[Text]():
		f.Kind = KindText
	case t.Kind() == reflect.Uint64 && t.Implements(reflect.TypeFor[assetID]()):
		f.Kind = KindAsset
		f.Asset = zero.Interface().(assetID).AssetKind()
	case t.Kind() == reflect.Struct && t.NumField() == 2 && t.Field(1).Type == reflect.TypeFor[list]():
		f.Kind = KindList
		f.Elem, err = describeElem(t.Field(0).Type.Elem().Out(0), path, depth)
	case t.Kind() == reflect.Bool:
		f.Kind = KindBool
	case zero.CanFloat():
		f.Kind = KindFloat
	case (zero.CanInt() || zero.CanUint()) && t.Implements(reflect.TypeFor[enumerated]()):
		f.Kind = KindEnum
		f.Enum = zero.Interface().(enumerated).EnumNames()
	case t.Kind() == reflect.Uint8 && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		f.Kind = KindEnum
		f.Enum = marshalledNames(t)
	case zero.CanInt():
		f.Kind = KindInt
	case zero.CanUint() && t.Kind() != reflect.Uintptr:
		f.Kind = KindUint
	case t.Kind() == reflect.Array:
		f.Kind = KindArray
		f.Len = t.Len()
		f.Elem, err = describeElem(t.Elem(), path, depth)
	case t.Kind() == reflect.Struct:
		err = f.describeFields(t, path, depth)
	default:
		err = fault.New("schema-pointer", "%s is a %s, which the world cannot hold", path, t).Fix("%s", substitute(t))
	}
	if f.Elem != nil {
		f.Unsaved = f.Elem.Unsaved
	}
	return f, err
}

func describeElem(t reflect.Type, path string, depth int) (*Field, error) {
	if t.Size() == 0 || t.Size() > maxTypeSize {
		return nil, fault.New("schema-size", "the items of %s are %d bytes", path, t.Size()).
			Fix("use from 1 to %d", maxTypeSize)
	}
	return describe(t, path+"[]", depth+1)
}

func substitute(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "use game.Text"
	case reflect.Slice:
		return fmt.Sprintf("use game.List[%s] or an array", t.Elem())
	case reflect.Map:
		return "use a game.List of key and value pairs"
	default:
		return "store the value itself, or a game.Entity that has it"
	}
}

func (f *Field) describeFields(t reflect.Type, path string, depth int) error {
	var errs []error
	for sf := range t.Fields() {
		where := path + "." + sf.Name
		c, err := describe(sf.Type, where, depth+1)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		c.Name = lowerCamel(sf.Name)
		c.Offset = int(sf.Offset)
		if err := c.applyTags(sf.Tag); err != nil {
			errs = append(errs, fault.New("schema-tag", "%s: %w", where, err).
				Fix("use tunable, min, max, step, unit, label, default, enum, name, was or unsaved"))
		}
		c.passDown()
		switch {
		case sf.Name == "_":
		case sf.Anonymous && c.Kind == KindStruct && c.Default == "":
			for _, inner := range c.Fields {
				inner.Offset += c.Offset
				inner.Unsaved = inner.Unsaved || c.Unsaved
			}
			f.Fields = append(f.Fields, c.Fields...)
		default:
			f.Fields = append(f.Fields, c)
		}
	}
	for i, c := range f.Fields {
		if slices.ContainsFunc(f.Fields[:i], func(o *Field) bool { return o.Name == c.Name }) {
			errs = append(errs, fault.New("schema-duplicate", "%s has two fields called %s", path, c.Name).
				Fix("rename one"))
		}
	}
	f.Kind = KindStruct
	f.Unsaved = typeTags(t).Unsaved
	if f.spells("xyzw") || f.spells("rgba") {
		f.Kind = KindVector
	}
	return errors.Join(errs...)
}

// spells reports whether f's fields are two or more like numbers, named by the first letters given.
func (f *Field) spells(letters string) bool {
	if len(f.Fields) < 2 || len(f.Fields) > len(letters) {
		return false
	}
	for i, c := range f.Fields {
		if c.Name != letters[i:i+1] || !c.numeric() || c.Kind != f.Fields[0].Kind {
			return false
		}
	}
	return true
}

func (f *Field) numeric() bool { return f.Kind == KindFloat || f.Kind == KindInt || f.Kind == KindUint }

func (f *Field) applyTags(tag reflect.StructTag) error {
	f.Doc = tag.Get("doc")
	for _, item := range splitTag(tag.Get("og")) {
		key, value, _ := strings.Cut(strings.TrimSpace(item), "=")
		switch key {
		case "":
		case "tunable":
			f.Tunable = true
		case "unsaved":
			f.Unsaved = true
		case "name":
			f.Name = value
		case "was":
			f.Was = append(f.Was, strings.Split(value, "|")...)
		case "unit":
			f.Unit = value
		case "label":
			f.Label = value
		case "default":
			f.Default = value
		case "enum":
			if f.Kind != KindInt && f.Kind != KindUint {
				return errors.New("only an integer can be an enum")
			}
			f.Kind = KindEnum
			f.Enum = strings.Split(value, "|")
		case "min", "max", "step":
			n, err := strconv.ParseFloat(value, 64)
			if err != nil || !finite(n) {
				return fmt.Errorf("%s=%s is not a finite number", key, value)
			}
			*map[string]**float64{"min": &f.Min, "max": &f.Max, "step": &f.Step}[key] = &n
		default:
			return fmt.Errorf("unknown tag %q", key)
		}
	}
	return nil
}

// splitTag splits at the commas that are outside brackets.
func splitTag(tag string) []string {
	depth := 0
	return strings.FieldsFunc(tag, func(r rune) bool {
		switch r {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		return r == ',' && depth == 0
	})
}

// passDown gives a field's parts the range, unit and tunability that they do not state themselves.
func (f *Field) passDown() {
	parts := f.Fields
	if f.Elem != nil {
		parts = []*Field{f.Elem}
	}
	for _, c := range parts {
		c.Tunable = c.Tunable || f.Tunable
		c.Min = cmp.Or(c.Min, f.Min)
		c.Max = cmp.Or(c.Max, f.Max)
		c.Step = cmp.Or(c.Step, f.Step)
		c.Unit = cmp.Or(c.Unit, f.Unit)
		c.passDown()
	}
}

// lowerCamel lowers a Go name's leading capitals: Speed is speed, HP is hp, UVOffset is uvOffset.
func lowerCamel(name string) string {
	runes := []rune(name)
	for i, r := range runes {
		if !unicode.IsUpper(r) || i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(r)
	}
	return string(runes)
}
