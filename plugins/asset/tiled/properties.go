package tiled

import (
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Property is one custom property.
type Property struct {
	Name    string
	Type    string     // "string", "int", "float", "bool", "color", "file", "object" or "class"
	Value   string     // as text; a file's is its resolved path, an object's its ID
	Members Properties // of a class, in order of name
}

// Properties are the custom properties of a map, layer, tileset, tile or object.
// Each typed getter gives its fallback when the property is absent or of another type.
type Properties []Property

// Get finds a property by name.
func (ps Properties) Get(name string) (Property, bool) {
	for _, p := range ps {
		if p.Name == name {
			return p, true
		}
	}
	return Property{}, false
}

// String is a property of any type as text.
func (ps Properties) String(name, fallback string) string {
	if p, ok := ps.Get(name); ok {
		return p.Value
	}
	return fallback
}

// Bool is a bool property.
func (ps Properties) Bool(name string, fallback bool) bool {
	return parsed(ps, name, fallback, strconv.ParseBool)
}

// Int is an int property, or the ID in an object property.
func (ps Properties) Int(name string, fallback int) int {
	return parsed(ps, name, fallback, strconv.Atoi)
}

// Float is a float or int property.
func (ps Properties) Float(name string, fallback float32) float32 {
	return float32(parsed(ps, name, float64(fallback), func(s string) (float64, error) { return strconv.ParseFloat(s, 32) }))
}

// Color is a colour property.
func (ps Properties) Color(name string, fallback geom.Color) geom.Color {
	return parsed(ps, name, fallback, parseColor)
}

func parsed[T any](ps Properties, name string, fallback T, parse func(string) (T, error)) T {
	if p, ok := ps.Get(name); ok {
		if value, err := parse(p.Value); err == nil {
			return value
		}
	}
	return fallback
}

// inherit adds what base has and ps lacks.
func (ps Properties) inherit(base Properties) Properties {
	ps = slices.Clip(ps)
	for _, p := range base {
		if _, own := ps.Get(p.Name); !own {
			ps = append(ps, p)
		}
	}
	return ps
}

// parseColor reads Tiled's #RRGGBB or #AARRGGBB.
func parseColor(text string) (geom.Color, error) {
	if n := len(text); n >= 8 {
		text = text[:n-8] + text[n-6:] + text[n-8:n-6]
	}
	return geom.ParseColor(text)
}
