package ldtk

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// fields converts those that have a value. Cells takes the cells that points are given in to the map's pixels.
func (l *loader) fields(raws []rawField, cells geom.Affine) (ps mapdata.Properties) {
	for _, raw := range raws {
		if len(raw.Value) == 0 || string(raw.Value) == "null" {
			continue
		}
		p, err := l.field(raw.Type, raw.Value, cells)
		if err != nil {
			l.broken("field %s is no %s: %w", raw.Identifier, raw.Type, err)
		}
		p.Name = raw.Identifier
		ps = append(ps, p)
	}
	return ps
}

func (l *loader) field(kind string, value json.RawMessage, cells geom.Affine) (p mapdata.Property, err error) {
	if item, isArray := strings.CutPrefix(kind, "Array<"); isArray {
		var values []json.RawMessage
		err = json.Unmarshal(value, &values)
		items := make([]rawField, len(values))
		for i := range values {
			items[i] = rawField{strconv.Itoa(i), strings.TrimSuffix(item, ">"), values[i]}
		}
		return mapdata.Property{Type: "list", Members: l.fields(items, cells)}, err
	}
	switch kind {
	case "Int", "Float", "Bool":
		return mapdata.Property{Type: strings.ToLower(kind), Value: string(value)}, nil
	case "Point":
		return point(value, cells)
	case "EntityRef":
		return l.reference(value)
	case "Tile":
		return l.region(value)
	}
	p.Type = "string" // as are the values of enums
	err = json.Unmarshal(value, &p.Value)
	switch kind {
	case "Color":
		p.Type = "color"
	case "FilePath":
		p.Type = "file"
		if path, outside := asset.Resolve(l.file, p.Value); outside == nil {
			p.Value = path // otherwise it stays as written, and fails if it is ever read
		}
	}
	return p, err
}

// point has the cell as saved, and its middle in the map's pixels.
func point(value json.RawMessage, cells geom.Affine) (mapdata.Property, error) {
	var cell struct{ CX, CY int }
	err := json.Unmarshal(value, &cell)
	middle := cells.Point(geom.V2(float32(cell.CX)+0.5, float32(cell.CY)+0.5))
	number := func(name string, v float32) mapdata.Property {
		return mapdata.Property{Name: name, Type: "float", Value: strconv.FormatFloat(float64(v), 'f', -1, 32)}
	}
	members := mapdata.Properties{
		integer("cx", cell.CX), integer("cy", cell.CY), number("x", middle.X), number("y", middle.Y),
	}
	return mapdata.Property{Type: "point", Members: members}, err
}

// reference has the ID of an object, which is 0 if that is not in this map, and says where to find it.
func (l *loader) reference(value json.RawMessage) (mapdata.Property, error) {
	var ref struct{ EntityIID, LevelIID string }
	err := json.Unmarshal(value, &ref)
	members := mapdata.Properties{text("iid", ref.EntityIID), text("level", l.names[ref.LevelIID])}
	return mapdata.Property{Type: "object", Value: strconv.Itoa(l.entities[ref.EntityIID]), Members: members}, err
}

func (l *loader) region(value json.RawMessage) (mapdata.Property, error) {
	var r rawRegion
	if err := json.Unmarshal(value, &r); err != nil {
		return mapdata.Property{}, err
	}
	members := mapdata.Properties{
		integer("x", int(r.X)), integer("y", int(r.Y)), integer("w", int(r.W)), integer("h", int(r.H)),
	}
	if picture := l.tileset(r.TilesetUID).picture; picture != nil {
		members = append(members, mapdata.Property{Name: "image", Type: "file", Value: picture.Path})
	}
	return mapdata.Property{Type: "class", Members: members}, nil
}

func text(name, value string) mapdata.Property {
	return mapdata.Property{Name: name, Type: "string", Value: value}
}

func integer(name string, value int) mapdata.Property {
	return mapdata.Property{Name: name, Type: "int", Value: strconv.Itoa(value)}
}

func boolean(name string, value bool) mapdata.Property {
	return mapdata.Property{Name: name, Type: "bool", Value: strconv.FormatBool(value)}
}
