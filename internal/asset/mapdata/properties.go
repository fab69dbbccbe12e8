package mapdata

import (
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Property is one custom property of Tiled, or one field of LDtk.
type Property struct {
	Name    string
	Type    string     // "string", "int", "float", "bool", "color", "file", "object", "point", "class" or "list"
	Value   string     // as text; a file's is its resolved path, an object's its ID, a class's its name
	Members Properties // of a class or a point; or the items of a list, named "0", "1" and so on
}

// Properties are the custom properties of a map, layer, tile or object. Each typed getter returns its
// fallback when the property is absent or of another type.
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

// String returns a property of any type as text.
func (ps Properties) String(name, fallback string) string {
	if p, ok := ps.Get(name); ok {
		return p.Value
	}
	return fallback
}

// Bool returns a bool property.
func (ps Properties) Bool(name string, fallback bool) bool {
	return parsed(ps, name, fallback, strconv.ParseBool)
}

// Int returns an int property, or the ID in an object property.
func (ps Properties) Int(name string, fallback int) int {
	return parsed(ps, name, fallback, strconv.Atoi)
}

// Float returns a float or int property.
func (ps Properties) Float(name string, fallback float32) float32 {
	return parsed(ps, name, fallback, func(text string) (float32, error) {
		value, err := strconv.ParseFloat(text, 32)
		return float32(value), err
	})
}

// Color returns a colour property.
func (ps Properties) Color(name string, fallback geom.Color) geom.Color {
	return parsed(ps, name, fallback, ParseColor)
}

// Members returns the items of a list property, or the members of a class property.
func (ps Properties) Members(name string) Properties {
	p, _ := ps.Get(name)
	return p.Members
}

func parsed[T any](ps Properties, name string, fallback T, parse func(string) (T, error)) T {
	if p, ok := ps.Get(name); ok {
		if value, err := parse(p.Value); err == nil {
			return value
		}
	}
	return fallback
}

// Inherit returns own, with what base has and it lacks. Neither is changed.
func Inherit(own, base Properties) Properties {
	if len(own) == 0 {
		return base
	}
	all := slices.Clone(own)
	for _, inherited := range base {
		i := slices.IndexFunc(own, func(p Property) bool { return p.Name == inherited.Name })
		if i < 0 {
			all = append(all, inherited)
		} else if own[i].Type == "class" {
			all[i].Members = Inherit(own[i].Members, inherited.Members)
		}
	}
	return all
}

// ParseColor reads #RRGGBB, or #AARRGGBB as Tiled writes it.
func ParseColor(text string) (geom.Color, error) {
	if n := len(text); n >= 8 {
		text = text[:n-8] + text[n-6:] + text[n-8:n-6]
	}
	return geom.ParseColor(text)
}
