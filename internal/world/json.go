package world

import (
	"math"
	"strconv"
	"unicode/utf8"
)

// MarshalJSON is AppendJSON.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

// String returns the value as JSON.
func (v Value) String() string { return string(v.AppendJSON(nil)) }

// AppendJSON appends the value as JSON: vectors as arrays, enums by name, assets by path, entities by id
// or as null, and floats that are not finite as "NaN", "+Inf" or "-Inf". What is not Valid is null.
func (v Value) AppendJSON(b []byte) []byte {
	if !v.Valid() {
		return append(b, "null"...)
	}
	switch f := v.Field; f.Kind {
	case KindBool:
		return strconv.AppendBool(b, v.data[0] != 0)
	case KindInt:
		return strconv.AppendInt(b, loadInt(v.data), 10)
	case KindUint, KindEnum:
		n := loadUint(v.data)
		if n < uint64(len(f.Enum)) && f.Enum[n] != "" {
			return appendString(b, f.Enum[n])
		}
		return strconv.AppendUint(b, n, 10)
	case KindFloat:
		return appendFloat(b, v.Float(), 8*f.Size)
	case KindText:
		return appendString(b, at[Text](v.data, 0).In(v.source))
	case KindAsset:
		return appendString(b, v.source.AssetPath(loadUint(v.data)))
	case KindEntity:
		return appendEntity(b, v.source, *at[Entity](v.data, 0))
	case KindStruct:
		b = append(b, '{')
		for i, c := range f.Fields {
			b = append(v.Index(i).AppendJSON(append(appendString(b, c.Name), ':')), ',')
		}
		return closeJSON(b, '}')
	}
	b = append(b, '[')
	for i := range v.Len() {
		b = append(v.Index(i).AppendJSON(b), ',')
	}
	return closeJSON(b, ']')
}

func appendEntity(b []byte, s Source, e Entity) []byte {
	if e == 0 {
		return append(b, "null"...)
	}
	if name := s.Name(e); name != "" {
		return appendString(b, name)
	}
	return append(e.append(append(b, '"')), '"')
}

func appendFloat(b []byte, x float64, bits int) []byte {
	switch size := math.Abs(x); {
	case !finite(x):
		return append(strconv.AppendFloat(append(b, '"'), x, 'g', -1, bits), '"')
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(b, x, 'e', -1, bits)
	}
	return strconv.AppendFloat(b, x, 'f', -1, bits)
}

// appendString quotes s for JSON. It is here because events are encoded every tick, and encoding/json
// cannot append without allocating.
func appendString(b []byte, s string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r < ' ' || r == 0x7f:
			b = append(b, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// closeJSON ends an object or array, dropping the comma after its last member.
func closeJSON(b []byte, bracket byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, bracket)
}

// MarshalJSON writes {tick, resources: {Name: fields}, entities: [{id, name?, local?, components:
// {Name: fields}}]}, for plugins that cannot read the bytes.
func (v *View) MarshalJSON() ([]byte, error) {
	b := strconv.AppendUint([]byte(`{"tick":`), v.Tick(), 10)
	b = append(b, `,"resources":{`...)
	for p := range Partition(2) {
		b = v.appendRow(b, v.resources(p), 0)
	}
	b = append(closeJSON(b, '}'), `,"entities":[`...)
	for _, t := range v.tables {
		for row, e := range t.Entities {
			b = appendString(append(b, `{"id":`...), v.ID(e))
			if name := v.Name(e); name != "" {
				b = appendString(append(b, `,"name":`...), name)
			}
			if e.Local() {
				b = append(b, `,"local":true`...)
			}
			b = append(closeJSON(v.appendRow(append(b, `,"components":{`...), t, row), '}'), "},"...)
		}
	}
	return append(closeJSON(b, ']'), '}'), nil
}

func (v *View) appendRow(b []byte, t *Table, row int) []byte {
	if t == nil {
		return b
	}
	for _, typ := range t.Types {
		if value := v.cell(t, row, typ); value.Valid() && typ.id != nameType && typ.Role != RoleEvent {
			b = append(value.AppendJSON(append(appendString(b, typ.Name), ':')), ',')
		}
	}
	return b
}
