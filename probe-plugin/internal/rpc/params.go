package rpc

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// InvalidParams returns the error of a call whose params are wrong.
func InvalidParams(format string, args ...any) error {
	return Errorf(protocol.CodeInvalidParams, format, args...)
}

// wholeNumber matches 60.0, which JSON takes for 60 and encoding/json for no integer.
var wholeNumber = regexp.MustCompile(`^(-?\d+)\.0+$`)

// Decode reads a call's params into the struct P. A field is required unless
// its json tag says omitempty, and a tag such as `range:"0,3600"` bounds a number.
func Decode[P any](params json.RawMessage) (P, error) {
	var decoded P
	var given map[string]json.RawMessage
	if err := json.Unmarshal(params, &given); err != nil {
		return decoded, InvalidParams("params must be an object, by name")
	}
	for field, value := range reflect.ValueOf(&decoded).Elem().Fields() {
		if err := decodeField(field, value, given); err != nil {
			return decoded, err
		}
	}
	return decoded, nil
}

func decodeField(field reflect.StructField, into reflect.Value, given map[string]json.RawMessage) error {
	name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
	raw := given[name]
	absent := raw == nil || string(raw) == "null" && field.Type != reflect.TypeFor[json.RawMessage]()
	if absent && option == "" {
		return InvalidParams("the param %s is missing", name)
	}
	if absent {
		return nil
	}
	raw = wholeNumber.ReplaceAll(raw, []byte("$1"))
	err := json.Unmarshal(raw, into.Addr().Interface())
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return InvalidParams("the param %s must be %s, not %s", name, inWords(mistyped.Type), mistyped.Value)
	}
	if err != nil {
		return InvalidParams("the param %s: %v", name, err)
	}
	low, high, bounded := strings.Cut(field.Tag.Get("range"), ",")
	if bounded && !between(low, string(raw), high) {
		return InvalidParams("the param %s is %s; use %s to %s", name, raw, low, high)
	}
	return nil
}

// UnknownParam returns the name of a param that the struct P has no field for, or "".
func UnknownParam[P any](params json.RawMessage) string {
	var given map[string]json.RawMessage
	_ = json.Unmarshal(params, &given) // Decode says what else is wrong
	for field := range reflect.TypeFor[P]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		delete(given, name)
	}
	if len(given) == 0 {
		return ""
	}
	return slices.Min(slices.Collect(maps.Keys(given)))
}

func inWords(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanUint():
		return "a whole number from 0"
	case zero.CanInt():
		return "a whole number"
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice:
		return "an array"
	case t.Kind() == reflect.Map:
		return "an object"
	}
	return "a string"
}

func between(low, value, high string) bool {
	number := func(text string) float64 {
		n, _ := strconv.ParseFloat(text, 64) // each is a JSON number or a tag of ours
		return n
	}
	return number(low) <= number(value) && number(value) <= number(high)
}
