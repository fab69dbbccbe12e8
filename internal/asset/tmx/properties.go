package tmx

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// rawProperties is embedded in whatever has custom properties.
type rawProperties struct {
	Properties    propertyList      `xml:"properties>property"`
	PropertyTypes map[string]string `xml:"-"` // in JSON before Tiled 1.2
}

type rawProperty struct {
	Name    string        `xml:"name,attr"`
	Type    string        `xml:"type,attr"`
	Class   string        `xml:"propertytype,attr"`
	Value   string        `xml:"value,attr"`
	Lines   string        `xml:",chardata"` // TMX keeps a string of several lines here
	Members []rawProperty `xml:"properties>property"`
	Items   []rawProperty `xml:"item"`
}

type propertyList []rawProperty

// UnmarshalJSON takes an array of typed values, or the object of plain ones that Tiled wrote before 1.2.
func (list *propertyList) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	all := plainProperty(value)
	*list = append(all.Members, all.Items...)
	return err
}

// typedProperty converts an object with a type and a value: a property, a list's item or a class's member.
func typedProperty(entry any) rawProperty {
	fields, _ := entry.(map[string]any)
	text := func(key string) string {
		value, _ := fields[key].(string)
		return value
	}
	p := plainProperty(fields["value"])
	p.Name = text("name")
	p.Type = cmp.Or(text("type"), p.Type)
	p.Class = cmp.Or(text("propertytype"), text("propertyType")) // as maps and projects spell it
	return p
}

// plainProperty brings a JSON value to the text that TMX would have, and infers its type.
func plainProperty(value any) (p rawProperty) {
	switch value := value.(type) {
	case string:
		p.Value = value
	case bool:
		p.Type = "bool"
		p.Value = strconv.FormatBool(value)
	case float64:
		p.Type = "float"
		p.Value = strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		p.Type = "list"
		for _, item := range value {
			p.Items = append(p.Items, typedProperty(item))
		}
	case map[string]any:
		p.Type = "class"
		for _, name := range slices.Sorted(maps.Keys(value)) {
			member := plainProperty(value[name])
			member.Name = name
			p.Members = append(p.Members, member)
		}
	}
	return p
}

// properties converts those that a file gives to one thing.
func (c *classes) properties(file string, raw *rawProperties) (ps mapdata.Properties) {
	for _, p := range raw.Properties {
		p.Type = cmp.Or(raw.PropertyTypes[p.Name], p.Type)
		ps = append(ps, c.property(file, p))
	}
	return ps
}

// property converts one.
func (c *classes) property(file string, raw rawProperty) mapdata.Property {
	p := mapdata.Property{Name: raw.Name, Type: cmp.Or(raw.Type, "string"), Value: raw.Value}
	switch p.Type {
	case "string":
		p.Value = cmp.Or(raw.Value, raw.Lines)
	case "file":
		// A path that leaves the folder stays as written, and fails if it is ever read.
		if path, err := asset.Resolve(file, p.Value); err == nil && p.Value != "" {
			p.Value = path
		}
	case "list":
		for i, item := range raw.Items {
			item.Name = strconv.Itoa(i)
			p.Members = append(p.Members, c.property(file, item))
		}
	case "class":
		for _, member := range raw.Members {
			p.Members = append(p.Members, c.property(file, c.typed(raw.Class, member)))
		}
		p.Value = raw.Class
	}
	return p
}
