package inspector

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
)

// JSONSchema is as much of JSON Schema as describes a world's values. Keywords that start with "x-" are ours.
type JSONSchema struct {
	Type        any                    `json:"type,omitempty"` // a name, or a list of them
	Title       string                 `json:"title,omitempty"`
	Description string                 `json:"description,omitempty"`
	Properties  map[string]*JSONSchema `json:"properties,omitempty"`
	Additional  *bool                  `json:"additionalProperties,omitempty"`
	Items       *JSONSchema            `json:"items,omitempty"`
	MinItems    int                    `json:"minItems,omitempty"`
	MaxItems    int                    `json:"maxItems,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Minimum     *float64               `json:"minimum,omitempty"`
	Maximum     *float64               `json:"maximum,omitempty"`
	Default     json.RawMessage        `json:"default,omitempty"`

	Kind    world.Kind `json:"x-kind,omitempty"`
	Order   []string   `json:"x-order,omitempty"` // of the properties, or of a vector's parts
	Step    *float64   `json:"x-step,omitempty"`
	Unit    string     `json:"x-unit,omitempty"`
	Asset   string     `json:"x-asset,omitempty"`
	Tunable bool       `json:"x-tunable,omitempty"`
	Local   bool       `json:"x-local,omitempty"`
}

// Schema describes the world's types, along with the game's actions and commands.
func (r Reader) Schema(actions, commands map[string]*JSONSchema) (inspect.Schema, error) {
	byRole := map[world.Role]map[string]*JSONSchema{
		world.RoleComponent: {}, world.RoleResource: {}, world.RoleEvent: {},
	}
	for _, typ := range r.values.Schema().Types {
		if typ.Hidden {
			continue
		}
		s := schemaOf(typ.Payload())
		s.Title, s.Local = typ.Name, typ.Local
		if typ.Role != world.RoleEvent {
			s.takeDefaults(r.values.Draft(typ))
		}
		byRole[typ.Role][typ.Name] = s
	}
	var failures []error
	encode := func(group map[string]*JSONSchema) map[string]json.RawMessage {
		encoded := map[string]json.RawMessage{}
		for name, s := range group {
			data, err := json.Marshal(s)
			encoded[name] = data
			failures = append(failures, err)
		}
		return encoded
	}
	all := inspect.Schema{
		Components: encode(byRole[world.RoleComponent]),
		Resources:  encode(byRole[world.RoleResource]),
		Events:     encode(byRole[world.RoleEvent]),
		Actions:    encode(actions),
		Commands:   encode(commands),
	}
	return all, errors.Join(failures...)
}

// schemaOf describes a field as dumps write it.
func schemaOf(f *world.Field) *JSONSchema {
	s := &JSONSchema{
		Kind: f.Kind, Title: f.Label, Description: f.Doc, Unit: f.Unit, Asset: f.Asset, Tunable: f.Tunable,
	}
	if json.Valid([]byte(f.Default)) && f.Kind != world.KindText {
		s.Default = json.RawMessage(f.Default) // for the items of lists, which no draft shows
	}
	for _, part := range f.Fields {
		s.Order = append(s.Order, part.Name)
	}
	switch f.Kind {
	case world.KindBool:
		s.Type = "boolean"
	case world.KindInt, world.KindUint:
		s.Type, s.Minimum, s.Maximum, s.Step = "integer", f.Min, f.Max, f.Step
		if f.Kind == world.KindUint && f.Min == nil {
			s.Minimum = new(0.0)
		}
	case world.KindFloat:
		s.Type, s.Minimum, s.Maximum, s.Step = "number", f.Min, f.Max, f.Step
	case world.KindEnum:
		names := slices.DeleteFunc(slices.Clone(f.Enum), func(name string) bool { return name == "" })
		if len(f.Enum) == 0 || f.Enum[0] == "" { // the zero value has no name, and is written as a number
			s.Type, s.Order = []string{"string", "integer"}, names
		} else {
			s.Type, s.Enum = "string", names
		}
	case world.KindEntity:
		s.Type = []string{"string", "null"}
	case world.KindText, world.KindAsset:
		s.Type = "string"
	case world.KindList, world.KindArray:
		s.Type, s.Items, s.MinItems, s.MaxItems = "array", schemaOf(f.Elem), f.Len, f.Len
	case world.KindVector:
		s.Type, s.Items, s.MinItems, s.MaxItems = "array", schemaOf(f.Fields[0]), len(f.Fields), len(f.Fields)
	case world.KindStruct:
		s.Type, s.Properties, s.Additional = "object", map[string]*JSONSchema{}, new(false)
		for _, part := range f.Fields {
			s.Properties[part.Name] = schemaOf(part)
		}
	}
	return s
}

// takeDefaults notes the defaults that tags declare, in the form that dumps use.
func (s *JSONSchema) takeDefaults(draft world.Value) {
	if draft.Field.Default != "" {
		s.Default = draft.AppendJSON(nil)
	}
	if draft.Field.Kind == world.KindArray && draft.Len() > 0 {
		s.Items.takeDefaults(draft.Index(0))
	}
	if draft.Field.Kind == world.KindStruct {
		for i, part := range draft.Field.Fields {
			s.Properties[part.Name].takeDefaults(draft.Index(i))
		}
	}
}
