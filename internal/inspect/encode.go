package inspect

import (
	"encoding/json"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Encode is [json.Marshal] for what a game publishes. JSON has no number that is not finite, so it writes
// those as the world's dumps do, as "NaN", "+Inf" and "-Inf", and keeps the values around them.
func Encode(value any) (json.RawMessage, error) { return encode(value, 0) }

// maxDepth ends the search through a value that holds itself.
const maxDepth = 32

func encode(value any, depth int) (json.RawMessage, error) {
	data, err := json.Marshal(value)
	if !isNonFinite(err) {
		return data, err
	}
	return encodeParts(reflect.ValueOf(value), depth+1)
}

func isNonFinite(err error) bool {
	unsupported, ok := errors.AsType[*json.UnsupportedValueError](err)
	return ok && unsupported.Value.CanFloat()
}

var rawMessage = reflect.TypeFor[json.RawMessage]()

// encodeParts encodes a value that is, or holds, a float that is not finite.
func encodeParts(v reflect.Value, depth int) (json.RawMessage, error) {
	if depth > maxDepth {
		return nil, errors.New("the value holds itself, or is nested too deeply")
	}
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return json.Marshal(strconv.FormatFloat(v.Float(), 'g', -1, 64))
	case reflect.Pointer:
		return encodeParts(v.Elem(), depth+1)
	case reflect.Interface:
		return encode(v.Interface(), depth)
	case reflect.Map:
		return encodeMap(v, depth)
	case reflect.Struct:
		return encodeStruct(v, depth)
	case reflect.Slice, reflect.Array:
		return encodeList(v, depth)
	}
	return json.Marshal(v.Interface())
}

func encodeList(v reflect.Value, depth int) (json.RawMessage, error) {
	items := make([]json.RawMessage, v.Len())
	for i := range items {
		item, err := encode(v.Index(i).Interface(), depth)
		if err != nil {
			return nil, err
		}
		items[i] = item
	}
	return json.Marshal(items)
}

func encodeMap(v reflect.Value, depth int) (json.RawMessage, error) {
	encoded := reflect.MakeMap(reflect.MapOf(v.Type().Key(), rawMessage))
	for key, value := range v.Seq2() {
		item, err := encode(value.Interface(), depth)
		if err != nil {
			return nil, err
		}
		encoded.SetMapIndex(key, reflect.ValueOf(item))
	}
	return json.Marshal(encoded.Interface())
}

// encodeStruct leaves names and options to package json, by giving it a struct with the same tags in which
// the fields at fault are encoded already.
func encodeStruct(v reflect.Value, depth int) (json.RawMessage, error) {
	var fields []reflect.StructField
	var values []reflect.Value
	for field, value := range jsonFields(v) {
		if _, err := json.Marshal(value.Interface()); isNonFinite(err) {
			encoded, err := encodeParts(value, depth+1)
			if err != nil {
				return nil, err
			}
			value = reflect.ValueOf(encoded)
		}
		fields = append(fields, reflect.StructField{Name: field.Name, Type: value.Type(), Tag: field.Tag})
		values = append(values, value)
	}
	twin := reflect.New(reflect.StructOf(fields)).Elem()
	for i, value := range values {
		twin.Field(i).Set(value)
	}
	return json.Marshal(twin.Interface())
}

// jsonFields yields a struct's exported fields, with those of embedded structs in their place.
func jsonFields(v reflect.Value) iter.Seq2[reflect.StructField, reflect.Value] {
	return func(yield func(reflect.StructField, reflect.Value) bool) {
		var whole []int // the last field that was not taken apart
		for _, field := range reflect.VisibleFields(v.Type()) {
			value, err := v.FieldByIndexErr(field.Index)
			inside := whole != nil && len(field.Index) > len(whole) && slices.Equal(field.Index[:len(whole)], whole)
			if err != nil || inside || isInlined(field) {
				continue
			}
			whole = field.Index
			if value.CanInterface() && !yield(field, value) {
				return
			}
		}
	}
}

func isInlined(field reflect.StructField) bool {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return field.Anonymous && name == "" && t.Kind() == reflect.Struct
}
