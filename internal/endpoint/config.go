package endpoint

import (
	"cmp"
	"encoding"
	"reflect"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// configKeys lists the keys of a config struct; a nested struct's are dotted.
func configKeys(config any) []contract.ConfigKey {
	if config == nil {
		return nil
	}
	return appendKeys(nil, "", reflect.TypeOf(config).Elem())
}

func appendKeys(keys []contract.ConfigKey, prefix string, config reflect.Type) []contract.ConfigKey {
	for _, f := range reflect.VisibleFields(config) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || f.Anonymous || name == "-" {
			continue
		}
		t := f.Type
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name = cmp.Or(name, strings.ToLower(f.Name))
		key := contract.ConfigKey{Name: prefix + name, Type: configType(t), Doc: f.Tag.Get("doc")}
		if choices := f.Tag.Get("enum"); choices != "" {
			key.Choices = strings.Split(choices, ",")
		}
		if key.Type == "table" && t.Kind() == reflect.Struct {
			keys = appendKeys(keys, key.Name+".", t)
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

var textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()

func configType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(textUnmarshaler):
		return "string"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case zero.CanInt(), zero.CanUint():
		return "integer"
	case zero.CanFloat():
		return "number"
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return "array"
	}
	return "table"
}
