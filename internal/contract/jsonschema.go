package contract

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// schema is as much of JSON Schema as says what encoding/json makes of a type. The zero schema allows anything.
type schema struct {
	Type        string             `json:"type,omitempty"`
	Description string             `json:"description,omitempty"`
	Encoding    string             `json:"contentEncoding,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Values      *schema            `json:"additionalProperties,omitempty"`
	Items       *schema            `json:"items,omitempty"`
}

func schemaOf(t reflect.Type) json.RawMessage {
	encoded, _ := json.Marshal(describe(t, nil)) // strings and maps of them cannot fail
	return encoded
}

// describe leaves open a type that encodes itself, or that lies within itself.
func describe(t reflect.Type, within []reflect.Type) *schema {
	pointer := reflect.PointerTo(t)
	switch {
	case slices.Contains(within, t), pointer.Implements(reflect.TypeFor[json.Marshaler]()):
		return &schema{}
	case pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &schema{Type: "string"}
	}
	within = append(within, t)
	switch zero, kind := reflect.Zero(t), t.Kind(); {
	case kind == reflect.Pointer:
		return describe(t.Elem(), within)
	case kind == reflect.String:
		return &schema{Type: "string"}
	case kind == reflect.Bool:
		return &schema{Type: "boolean"}
	case zero.CanInt(), zero.CanUint():
		return &schema{Type: "integer"}
	case zero.CanFloat():
		return &schema{Type: "number"}
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return &schema{Type: "string", Encoding: "base64"}
	case kind == reflect.Slice, kind == reflect.Array:
		return &schema{Type: "array", Items: describe(t.Elem(), within)}
	case kind == reflect.Map:
		return &schema{Type: "object", Values: describe(t.Elem(), within)}
	case kind == reflect.Struct:
		return &schema{Type: "object", Properties: properties(t, within)}
	}
	return &schema{}
}

func properties(t reflect.Type, within []reflect.Type) map[string]*schema {
	all := map[string]*schema{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "-" || !field.IsExported() && !field.Anonymous {
			continue
		}
		value := describe(field.Type, within)
		if !field.Anonymous || name != "" || value.Type != "object" {
			value.Description = field.Tag.Get("doc")
			all[cmp.Or(name, field.Name)] = value
			continue
		}
		for name, promoted := range value.Properties {
			all[name] = cmp.Or(all[name], promoted)
		}
	}
	return all
}
