package plugins

import (
	"cmp"
	"encoding"
	"reflect"
	"strings"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// configKeys lists the keys of a config struct; a nested struct's are dotted.
func configKeys(config any) []*wire.ConfigKey {
	if config == nil {
		return nil
	}
	return appendKeys(nil, "", reflect.TypeOf(config).Elem())
}

func appendKeys(keys []*wire.ConfigKey, prefix string, config reflect.Type) []*wire.ConfigKey {
	for _, f := range reflect.VisibleFields(config) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || f.Anonymous || name == "-" {
			continue
		}
		t := f.Type
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		key := &wire.ConfigKey{Name: prefix + cmp.Or(name, strings.ToLower(f.Name)), Type: configType(t), Doc: f.Tag.Get("doc")}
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

func configType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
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
