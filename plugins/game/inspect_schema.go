package game

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
)

// jsonSchema is as much of JSON Schema as describes a world's values. Keywords that start with "x-" are ours.
type jsonSchema struct {
	Type        any                    `json:"type,omitempty"` // a name, or a list of them
	Title       string                 `json:"title,omitempty"`
	Description string                 `json:"description,omitempty"`
	Properties  map[string]*jsonSchema `json:"properties,omitempty"`
	Additional  *bool                  `json:"additionalProperties,omitempty"`
	Items       *jsonSchema            `json:"items,omitempty"`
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

func (g *Game) schema(t *Tick, _ struct{}) (inspect.Schema, error) {
	type group = map[string]json.RawMessage
	all := inspect.Schema{Components: group{}, Resources: group{}, Events: group{}, Actions: group{}, Commands: group{}}
	var failures []error
	add := func(to group, name string, s *jsonSchema) {
		encoded, err := json.Marshal(s)
		to[name], failures = encoded, append(failures, err)
	}
	byRole := map[world.Role]group{world.RoleComponent: all.Components, world.RoleResource: all.Resources, world.RoleEvent: all.Events}
	for _, typ := range world.Reflect(t).Schema().Types {
		s := schemaOf(typ.Payload())
		if s.Title, s.Local = typ.Name, typ.Local; typ.Role != world.RoleEvent {
			s.takeDefaults(world.Reflect(t).Draft(typ))
		}
		add(byRole[typ.Role], typ.Name, s)
	}
	for _, a := range g.input.actions {
		add(all.Actions, a.name, a.schema())
	}
	for _, c := range g.commands {
		add(all.Commands, c.name, &jsonSchema{Type: "array", Title: c.usage, Description: c.doc, Items: &jsonSchema{Type: "string"}})
	}
	return all, errors.Join(failures...)
}

// schemaOf describes a field as dumps write it.
func schemaOf(f *world.Field) *jsonSchema {
	s := &jsonSchema{Kind: f.Kind, Title: f.Label, Description: f.Doc, Unit: f.Unit, Asset: f.Asset, Tunable: f.Tunable}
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
		s.Type, s.Enum = "string", slices.DeleteFunc(slices.Clone(f.Enum), func(name string) bool { return name == "" })
		if len(f.Enum) == 0 || f.Enum[0] == "" { // the zero value has no name, and is written as a number
			s.Type, s.Enum, s.Order = []string{"string", "integer"}, nil, s.Enum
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
		s.Type, s.Properties, s.Additional = "object", map[string]*jsonSchema{}, new(false)
		for _, part := range f.Fields {
			s.Properties[part.Name] = schemaOf(part)
		}
	}
	return s
}

// takeDefaults notes the defaults that tags declare, in the form that dumps use.
func (s *jsonSchema) takeDefaults(draft world.Value) {
	if draft.Field.Default != "" {
		s.Default = draft.AppendJSON(nil)
	}
	if draft.Field.Kind == world.KindStruct {
		for i, part := range draft.Field.Fields {
			s.Properties[part.Name].takeDefaults(draft.Index(i))
		}
	}
}

func (a *action) schema() *jsonSchema {
	tilt := &jsonSchema{Type: "number"}
	if !a.free {
		tilt.Minimum, tilt.Maximum = new(-1.0), new(1.0)
	}
	switch a.kind {
	case buttonAction:
		return &jsonSchema{Type: "boolean"}
	case axisAction:
		return tilt
	}
	return &jsonSchema{Type: "array", Items: tilt, MinItems: 2, MaxItems: 2}
}
