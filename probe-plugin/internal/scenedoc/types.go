package scenedoc

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Types is the components and resources of a game, by name.
type Types struct {
	components, resources map[string]*field
}

// A field is as much of a JSON Schema as says how a value is written.
type field struct {
	Kind       world.Kind        `json:"x-kind"`
	Order      []string          `json:"x-order"` // of a struct's fields, or of a vector's parts
	Properties map[string]*field `json:"properties"`
	Items      *field            `json:"items"`
	Length     int               `json:"maxItems"`
	Enum       []string          `json:"enum"`
	Default    json.RawMessage   `json:"default"`

	initial any // the default, once it has been asked for
}

// NewTypes reads a game's schema.
func NewTypes(schema inspect.Schema) (Types, error) {
	components, err := readFields(schema.Components)
	if err != nil {
		return Types{}, err
	}
	resources, err := readFields(schema.Resources)
	return Types{components, resources}, err
}

func readFields(schemas map[string]json.RawMessage) (map[string]*field, error) {
	fields := map[string]*field{}
	for name, schema := range schemas {
		fields[name] = new(field)
		if err := json.Unmarshal(schema, fields[name]); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// splitPath cuts "Type.field.part" into the name of one of some types, and the steps into it.
func splitPath(types map[string]*field, path string) (name string, steps []string, err error) {
	steps = strings.Split(path, ".")
	name, steps = steps[0], steps[1:]
	if name == "og" && len(steps) > 0 {
		name, steps = "og."+steps[0], steps[1:]
	}
	if types[name] == nil {
		return "", nil, fault.New("unknown-component", "the game has no %q", name).
			Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(types))))
	}
	return name, steps, nil
}

// decodeJSON keeps every digit of a number.
func decodeJSON(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// defaults returns the value of a field that no file sets. It must not be changed.
func (f *field) defaults() any {
	if f.initial != nil {
		return f.initial
	}
	f.initial = f.zero()
	if declared, err := decodeJSON(f.Default); err == nil {
		f.initial = f.overlay(f.initial, declared)
	}
	return f.initial
}

func (f *field) zero() any {
	switch f.Kind {
	case world.KindBool:
		return false
	case world.KindFloat:
		return 0.0
	case world.KindInt, world.KindUint:
		return int64(0)
	case world.KindEnum:
		if len(f.Enum) == 0 { // its zero has no name
			return int64(0)
		}
		return f.Enum[0]
	case world.KindList, world.KindArray, world.KindVector:
		return slices.Repeat([]any{f.Items.defaults()}, f.Length)
	case world.KindStruct:
		fields := map[string]any{}
		for name, part := range f.Properties {
			fields[name] = part.defaults()
		}
		return fields
	}
	return ""
}

func (f *field) isColour() bool { return f.Kind == world.KindVector && f.Order[0] == "r" }

// mapEntities returns a value, whole or as written, in which each name of an entity is replaced.
func (f *field) mapEntities(value any, replace func(name string) string) any {
	if f == nil {
		return value
	}
	switch value := value.(type) {
	case string:
		if f.Kind == world.KindEntity && value != "" {
			return replace(value)
		}
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = f.Items.mapEntities(item, replace)
		}
		return items
	case map[string]any:
		fields := maps.Clone(value)
		for name, part := range fields {
			fields[name] = f.Properties[name].mapEntities(part, replace)
		}
		return fields
	}
	return value
}
