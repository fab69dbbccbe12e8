package world

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Set writes a value as decoded from JSON or TOML, in the forms that AppendJSON writes. An object sets
// only the fields that it names, a short array only the first parts of a vector, and "#rrggbb" or
// "#rrggbbaa" a colour. It checks type and range, never clamps, and changes nothing when it fails.
func (v Value) Set(x any) error { return v.SetWith(x, nil) }

// SetWith is Set with its own way to find the entities that x names; find returns zero for none.
func (v Value) SetWith(x any, find func(id string) Entity) (err error) {
	defer catch(&err)
	if v.owner == nil {
		v.touch()
	}
	d := decoder{world: v.owner.world, find: find}
	draft := v
	draft.data = slices.Clone(v.data)
	if err := d.decode(v.Field, draft.data, x); err != nil {
		return err
	}
	v.Assign(draft)
	return nil
}

// SetJSON is Set for encoded JSON.
func (v Value) SetJSON(data []byte) error {
	x, err := decodeJSON(data)
	if err != nil {
		return fault.New("bad-value", "%s: %w", v.Field.Name, err).Fix("write valid JSON")
	}
	return v.Set(x)
}

// SetString is Set for a value as typed in a script: JSON, bare text, or a vector as x,y,z.
func (v Value) SetString(s string) error { return v.Set(parseLiteral(v.Field, s)) }

// Named returns the dotted paths, below f, of the parts that [Value.SetString] writes when given s. The path of f
// itself is "".
func (f *Field) Named(s string) []string { return f.named("", parseLiteral(f, s)) }

func (f *Field) named(path string, x any) (paths []string) {
	parts, isTable := x.(map[string]any)
	if items, ok := x.([]any); ok && f.Kind != KindList {
		parts = map[string]any{}
		for i, item := range items {
			parts[strconv.Itoa(i)] = item
		}
	} else if !isTable {
		return []string{path}
	}
	for _, step := range slices.Sorted(maps.Keys(parts)) {
		if c, _, err := f.child(step); err == nil {
			paths = append(paths, c.named(JoinPath(path, cmp.Or(c.Name, step)), parts[step])...)
		}
	}
	return paths
}

// JoinPath joins two dotted paths, either of which may be empty.
func JoinPath(outer, inner string) string { return strings.Trim(outer+"."+inner, ".") }

func decodeJSON(data []byte) (x any, err error) {
	if !json.Valid(data) {
		return nil, json.Unmarshal(data, &x)
	}
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	err = d.Decode(&x)
	return x, err
}

// parseLiteral reads a value from a tag or a script.
func parseLiteral(f *Field, s string) any {
	if (f.Kind == KindText || f.Kind == KindAsset) && !strings.HasPrefix(s, `"`) {
		return s
	}
	sequence := f.Kind == KindVector || f.Elem != nil
	if x, err := decodeJSON([]byte(s)); err == nil && (!sequence || strings.ContainsAny(s[:1], `[{"`)) {
		return x
	}
	if !sequence || f.Kind == KindVector && strings.HasPrefix(s, "#") {
		return s
	}
	items := []any{}
	for item := range strings.FieldsFuncSeq(strings.Trim(s, "[]"), func(r rune) bool { return r == ',' || r == ' ' }) {
		elem := f.Elem
		if elem == nil {
			elem = &Field{Kind: KindFloat}
		}
		items = append(items, parseLiteral(elem, item))
	}
	return items
}

// A decoder writes outside data into values.
type decoder struct {
	world *World
	find  func(id string) Entity
	pin   bool // keep texts for ever, as defaults need
}

func refusal(f *Field, x any, want string) error {
	return fault.New("bad-value", "%s cannot be %s", cmp.Or(f.Name, "an item"), quote(x)).Fix("write %s", want)
}

func quote(x any) string {
	if b, err := json.Marshal(x); err == nil {
		return fmt.Sprintf("%.60s", b)
	}
	return fmt.Sprintf("%.60s", fmt.Sprint(x))
}

func (d *decoder) decode(f *Field, data []byte, x any) error {
	switch f.Kind {
	case KindBool:
		b, ok := x.(bool)
		if !ok {
			return refusal(f, x, "true or false")
		}
		*at[bool](data, 0) = b
		return nil
	case KindInt, KindUint, KindFloat:
		return decodeNumber(f, data, x)
	case KindEnum:
		return decodeEnum(f, data, x)
	case KindText, KindAsset, KindEntity:
		return d.decodeHandle(f, data, x)
	}
	if fields, ok := x.(map[string]any); ok && f.Elem == nil {
		var errs []error
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			c, offset, err := f.child(name)
			if err == nil {
				err = d.decode(c, data[offset:offset+c.Size], fields[name])
			}
			errs = append(errs, err)
		}
		return errors.Join(errs...)
	}
	if f.Kind == KindStruct {
		return refusal(f, x, "a table of fields")
	}
	return d.decodeSequence(f, data, x)
}

func (d *decoder) decodeHandle(f *Field, data []byte, x any) error {
	s, ok := x.(string)
	switch {
	case f.Kind == KindEntity && (x == nil || ok && s == ""):
		*at[Entity](data, 0) = 0
	case !ok || len(s) > maxText:
		return refusal(f, x, fmt.Sprintf("a string of at most %d bytes", maxText))
	case f.Kind == KindText:
		*at[Text](data, 0) = d.world.intern(s, d.pin)
	case f.Kind == KindAsset:
		*at[uint64](data, 0) = d.world.Asset(s)
	default:
		var e Entity
		if d.find != nil {
			e = d.find(s)
		} else if !d.pin {
			e = d.world.Find(s)
		}
		if e == 0 {
			return fault.New("unknown-entity", "%s refers to %q, which does not exist", f.Name, s).Fix("name an entity")
		}
		*at[Entity](data, 0) = e
	}
	return nil
}

func (d *decoder) decodeSequence(f *Field, data []byte, x any) error {
	items, ok := sequence(f, x)
	length := max(f.Len, len(f.Fields))
	switch {
	case f.Kind == KindList && ok && !d.pin:
		handle := at[list](data, 0)
		*handle = list{}
		data = d.world.resizeList(handle, len(items), f.Elem.Size)
	case f.Kind == KindList:
		return refusal(f, x, "an array")
	case !ok || len(items) > length || f.Kind == KindVector && len(items) < 2:
		return refusal(f, x, fmt.Sprintf("an array of %d values", length))
	}
	for i, item := range items {
		c, offset, _ := f.child(strconv.Itoa(i))
		if f.Kind == KindList {
			_ = d.world.writeDefaults(c, data, offset, new([]part)) // a bad default stays zero
		}
		if err := d.decode(c, data[offset:offset+c.Size], item); err != nil {
			if e := fault.List(err); len(e) == 1 && f.Name != "" {
				e[0].Message = f.Name + ": " + e[0].Message
			}
			return err
		}
	}
	return nil
}

// sequence returns the items of an array, or the channels of a colour written in hex.
func sequence(f *Field, x any) (items []any, ok bool) {
	switch x := x.(type) {
	case []any:
		return x, true
	case []map[string]any:
		for _, item := range x {
			items = append(items, item)
		}
		return items, true
	case string:
		digits, marked := strings.CutPrefix(x, "#")
		channels, err := hex.DecodeString(digits)
		if !marked || err != nil || len(channels) < 3 || !f.spells("rgba") {
			return nil, false
		}
		if len(channels) < len(f.Fields) {
			channels = append(channels, 0xff)
		}
		for _, c := range channels {
			if f.Fields[0].Kind == KindFloat {
				items = append(items, float64(c)/255)
			} else {
				items = append(items, int64(c))
			}
		}
		return items, true
	}
	return nil, false
}

func decodeEnum(f *Field, data []byte, x any) error {
	i := -1
	if name, _ := x.(string); name != "" {
		i = slices.Index(f.Enum, name)
	}
	if digits, ok := numeral(x); ok {
		if n, err := strconv.Atoi(digits); err == nil && n < len(f.Enum) {
			i = n
		}
	}
	if i < 0 {
		return refusal(f, x, "one of "+strings.Join(strings.Fields(strings.Join(f.Enum, " ")), ", "))
	}
	storeUint(data, uint64(i))
	return nil
}

// numeral returns a number of any Go type in decimal, so that 64-bit integers keep every digit.
func numeral(x any) (string, bool) {
	switch x.(type) {
	case json.Number, int, int64, uint64, float32, float64:
		return fmt.Sprint(x), true
	}
	return "", false
}

func decodeNumber(f *Field, data []byte, x any) error {
	digits, ok := numeral(x)
	n, err := strconv.ParseFloat(digits, 64)
	if !ok || err != nil || !finite(n) {
		return refusal(f, x, "a finite number")
	}
	if f.Min != nil && n < *f.Min || f.Max != nil && n > *f.Max {
		return fault.New("out-of-range", "%s cannot be %s", cmp.Or(f.Name, "an item"), digits).
			Fix("write %s", f.rangeText())
	}
	if f.Kind == KindFloat {
		n, err = strconv.ParseFloat(digits, 8*f.Size)
		if err != nil {
			return refusal(f, x, "a number that fits in 32 bits")
		}
		storeFloat(f, data, n)
		return nil
	}
	if n == math.Trunc(n) && strings.ContainsAny(digits, ".eE") {
		digits = strconv.FormatFloat(n, 'f', 0, 64)
	}
	bits, err := strconv.ParseUint(digits, 10, 8*f.Size)
	if f.Kind == KindInt {
		var signed int64
		signed, err = strconv.ParseInt(digits, 10, 8*f.Size)
		bits = uint64(signed)
	}
	if err != nil {
		return refusal(f, x, fmt.Sprintf("a whole number that fits in %s%d", f.Kind, 8*f.Size))
	}
	storeUint(data, bits)
	return nil
}

func (f *Field) rangeText() string {
	switch {
	case f.Min == nil:
		return fmt.Sprintf("at most %g", *f.Max)
	case f.Max == nil:
		return fmt.Sprintf("at least %g", *f.Min)
	}
	return fmt.Sprintf("a number from %g to %g", *f.Min, *f.Max)
}
