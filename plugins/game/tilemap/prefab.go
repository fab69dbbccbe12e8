package tilemap

import (
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Instantiate spawns a prefab where the object is, under the object's name. Each property with a dot in its name, such
// as "Door.to", is one of the instance's [game.Overrides].
func (o Object) Instantiate(t *game.Tick, path string) game.Entity {
	overrides := game.Overrides{}
	for _, property := range o.Properties {
		if strings.Contains(property.Name, ".") {
			overrides[property.Name] = sceneValue(property)
		}
	}
	e := t.Instantiate(path, o.Transform(), overrides)
	if o.Name != "" {
		t.SetName(e, o.Name)
	}
	return e
}

// sceneValue is a property as a scene's file would have it. What does not parse stays text, for the field to refuse.
func sceneValue(p tiled.Property) any {
	switch p.Type {
	case "bool":
		return p.Value == "true"
	case "int", "float":
		if number, err := strconv.ParseFloat(p.Value, 64); err == nil {
			return number
		}
	case "color":
		c := tiled.Properties{p}.Color(p.Name, geom.Color{})
		return []any{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
	case "list":
		items := []any{}
		for _, item := range p.Members {
			items = append(items, sceneValue(item))
		}
		return items
	case "class":
		fields := map[string]any{}
		for _, member := range p.Members {
			fields[member.Name] = sceneValue(member)
		}
		return fields
	}
	return p.Value
}
