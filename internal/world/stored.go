package world

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

// AppendStored is [Value.AppendJSON] for [Value.SetStored] to read back exactly, in any world. It writes an entity
// as its handle, text that is not UTF-8 as {"base64": ...}, and an asset whose path is unknown as {"id": ...}. It
// leaves out unsaved fields.
func (v Value) AppendStored(b []byte) []byte {
	switch f := v.Field; f.Kind {
	case KindEntity:
		if e := *at[Entity](v.data, 0); e != 0 {
			return appendString(b, e.String())
		}
	case KindText:
		if text := at[Text](v.data, 0).In(v.source); !utf8.ValidString(text) {
			return fmt.Appendf(b, `{"base64":"%s"}`, base64.StdEncoding.EncodeToString([]byte(text)))
		}
	case KindAsset:
		if id := loadUint(v.data); id != 0 && v.source.AssetPath(id) == "" {
			return fmt.Appendf(b, `{"id":%d}`, id)
		}
	case KindFloat:
		if x := v.Float(); x == math.Trunc(x) && math.Abs(x) <= 1<<64 {
			return strconv.AppendFloat(b, x, 'f', 0, 64) // all its digits, in case it becomes an integer
		}
	case KindEnum:
		if n := loadUint(v.data); n < uint64(len(f.Enum)) && slices.Contains(f.Enum[:n], f.Enum[n]) {
			return strconv.AppendUint(b, n, 10) // its name is another's too
		}
	case KindStruct:
		b = append(b, '{')
		for i, c := range f.Fields {
			if !c.Unsaved {
				b = append(appendString(b, c.Name), ':')
				b = append(v.Index(i).AppendStored(b), ',')
			}
		}
		return closeJSON(b, '}')
	case KindArray, KindList, KindVector:
		b = append(b, '[')
		for i := range v.Len() {
			b = append(v.Index(i).AppendStored(b), ',')
		}
		return closeJSON(b, ']')
	}
	return v.AppendJSON(b)
}

// SetStored writes what [Value.AppendStored] made of this value, in this version of the game or another. Ranges
// do not apply, fields are found by their former names too, and numbers are converted as by [Driver.Load]. A part
// that cannot be converted stays as it is. Each such part, and each that is not as it was stored, is described in
// losses, by its path from name, once however many items of a list it stands for.
func (v Value) SetStored(name string, data []byte) (losses []string, err error) {
	defer catch(&err)
	x, err := decodeJSON(data)
	if err != nil {
		return nil, err
	}
	v.touch()
	r := storedReader{world: v.owner.world, reported: map[*Field]bool{}}
	r.read(v.Field, v.data, x, name)
	return r.losses, nil
}

type storedReader struct {
	world    *World
	losses   []string
	reported map[*Field]bool
}

func (r *storedReader) lose(f *Field, path, format string, args ...any) {
	if !r.reported[f] {
		r.reported[f] = true
		r.losses = append(r.losses, path+" "+fmt.Sprintf(format, args...))
	}
}

func (r *storedReader) read(f *Field, data []byte, x any, path string) {
	var ok bool
	switch {
	case f.scalar():
		ok = r.scalar(f, data, x, path)
	case f.compound():
		ok = r.fields(f, data, x, path)
	case f.Elem != nil:
		ok = r.items(f, data, x, path)
	default:
		ok = r.handle(f, data, x)
	}
	if !ok {
		r.lose(f, path, "was %s, which is no %s, and has its default", quote(x), f.typeText())
	}
}

func (r *storedReader) scalar(f *Field, data []byte, x any, path string) bool {
	var text string
	switch x := x.(type) {
	case json.Number:
		text = string(x)
	case bool:
		text = "0"
		if x {
			text = "1"
		}
	case string:
		if i := slices.Index(f.Enum, x); i >= 0 && x != "" {
			text = strconv.Itoa(i)
		} else if f.Kind != KindEnum && (x == "NaN" || x == "+Inf" || x == "-Inf") {
			text = x
		}
	}
	n, ok := parseNumber(text)
	if !ok {
		return false
	}
	if f.Kind == KindFloat && f.Size == 4 {
		if short, err := strconv.ParseFloat(text, 32); err == nil {
			n.float = short // rounding twice could miss by a bit
		}
	}
	n.store(f, data)
	got := numberOf(f, data)
	same := got.float == n.float || math.IsNaN(got.float) && math.IsNaN(n.float)
	if !same || got.whole && n.whole && got != n {
		r.lose(f, path, "was %s, and is the nearest %s", quote(x), f.typeText())
	}
	return true
}

func (r *storedReader) handle(f *Field, data []byte, x any) bool {
	text, isText := x.(string)
	object, _ := x.(map[string]any)
	switch f.Kind {
	case KindEntity:
		e, ok := parseEntity(text)
		if ok || x == nil {
			*at[Entity](data, 0) = e
		}
		return ok || x == nil
	case KindAsset:
		if isText {
			storeUint(data, r.world.Asset(text))
			return true
		}
		digits, _ := object["id"].(json.Number)
		id, err := strconv.ParseUint(string(digits), 10, 64)
		if err == nil {
			storeUint(data, id)
		}
		return err == nil
	}
	if encoded, ok := object["base64"].(string); ok {
		raw, err := base64.StdEncoding.DecodeString(encoded)
		text, isText = string(raw), err == nil
	}
	if !isText || len(text) > maxText {
		return false
	}
	*at[Text](data, 0) = r.world.Text(text)
	return true
}

func (r *storedReader) fields(f *Field, data []byte, x any, path string) bool {
	object, ok := x.(map[string]any)
	if items, isArray := x.([]any); isArray {
		object = vectorParts(f, items)
		ok = len(object) > 0
		if ok && len(object) < len(items) {
			r.lose(f, path, "keeps only %d of its %d parts", len(object), len(items))
		}
	}
	names := slices.Sorted(maps.Keys(object))
	for _, c := range f.Fields {
		if i := c.former(names); i >= 0 && !c.Unsaved {
			r.read(c, data[c.Offset:c.Offset+c.Size], object[names[i]], JoinPath(path, c.Name))
		}
	}
	return ok
}

// vectorParts names those parts of a stored vector that a struct has a field for.
func vectorParts(f *Field, items []any) map[string]any {
	parts := map[string]any{}
	for _, letters := range []string{"xyzw", "rgba"} {
		for i, item := range items[:min(len(items), len(letters))] {
			name := letters[i : i+1]
			if slices.ContainsFunc(f.Fields, func(c *Field) bool { return c.Name == name || c.answersTo(name) }) {
				parts[name] = item
			}
		}
		if len(parts) > 0 {
			break
		}
	}
	return parts
}

func (r *storedReader) items(f *Field, data []byte, x any, path string) bool {
	items, ok := x.([]any)
	if !ok {
		return false
	}
	size := f.Elem.Size
	if f.Kind == KindList {
		handle := at[list](data, 0)
		*handle = list{}
		data = r.world.resizeList(handle, len(items), size)
	} else if len(items) > f.Len {
		r.lose(f, path, "keeps only its first %d items", f.Len)
		items = items[:f.Len]
	}
	for i, item := range items {
		if f.Kind == KindList {
			_ = r.world.writeDefaults(f.Elem, data, i*size, new([]part)) // a bad default stays zero
		}
		r.read(f.Elem, data[i*size:(i+1)*size], item, path+"[]")
	}
	return true
}

// MergeStored returns a struct that [Value.AppendStored] wrote, with the members that only an earlier copy of it
// has, which another version of the game may need. Those under a field's former names are brought up to date.
func (f *Field) MergeStored(earlier, now json.RawMessage) json.RawMessage {
	var merged, members map[string]json.RawMessage
	if f.Kind != KindStruct || json.Unmarshal(earlier, &merged) != nil || json.Unmarshal(now, &members) != nil {
		return now
	}
	if len(merged) == 0 {
		return now
	}
	for _, c := range f.Fields {
		if c.Unsaved {
			delete(merged, c.Name)
			continue
		}
		for name := range merged {
			if c.answersTo(name) && members[name] == nil {
				merged[name] = c.MergeStored(merged[name], members[c.Name])
			}
		}
		merged[c.Name] = c.MergeStored(merged[c.Name], members[c.Name])
	}
	encoded, _ := json.Marshal(merged) // all of it has just been decoded
	return encoded
}
