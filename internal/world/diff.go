package world

import (
	"encoding/json"
	"slices"
	"strconv"
)

// maxDifferences bounds each list in a [Difference].
const maxDifferences = 256

// Difference says how two snapshots differ. The first is called local and the second remote.
type Difference struct {
	Components []TypeDifference `json:"components"` // in the local world's entity order
	Entities   struct {
		OnlyLocal  []string `json:"onlyLocal"`
		OnlyRemote []string `json:"onlyRemote"`
	} `json:"entities"`
	Resources []TypeDifference `json:"resources"`
	Events    []TypeDifference `json:"events"`
	Blocks    []string         `json:"blocks"`    // what else differs: "tick", "schema" or "order" of rows
	Allocator bool             `json:"allocator"` // whether the next entities spawned would differ
	Truncated bool             `json:"truncated,omitempty"`
}

// TypeDifference is one component, resource or event queue that differs.
type TypeDifference struct {
	Entity    string            `json:"entity,omitempty"`
	Component string            `json:"component"`
	Fields    []FieldDifference `json:"fields"`
}

// FieldDifference is one field that differs. Its name is "" when one side lacks the whole component.
type FieldDifference struct {
	Field  string          `json:"field"`
	Local  json.RawMessage `json:"local"`
	Remote json.RawMessage `json:"remote"`
}

// Diff compares two snapshots, which it validates. If either is shared, so is the comparison.
func Diff(local, remote []byte) (*Difference, error) {
	var views [2]*View
	for i, snapshot := range [][]byte{local, remote} {
		if err := Validate(snapshot); err != nil {
			return nil, err
		}
		views[i], _ = OpenView(snapshot)
	}
	a, b := views[0], views[1]
	d := &Difference{
		Components: []TypeDifference{},
		Resources:  []TypeDifference{},
		Events:     []TypeDifference{},
		Blocks:     []string{},
	}
	d.Entities.OnlyLocal = []string{}
	d.Entities.OnlyRemote = []string{}
	d.block("tick", a.Tick() != b.Tick())
	d.block("schema", a.schema.id != b.schema.id)
	for p := range Partition(2) {
		if a.resources(p) != nil && b.resources(p) != nil {
			d.partition(a, b, p)
		}
	}
	return d, nil
}

func (d *Difference) block(name string, differs bool) {
	if differs && !slices.Contains(d.Blocks, name) {
		d.Blocks = append(d.Blocks, name)
	}
}

// note appends to one of the lists, up to the limit.
func note[T any](d *Difference, list *[]T, item T) {
	if len(*list) == maxDifferences {
		d.Truncated = true
		return
	}
	*list = append(*list, item)
}

func (d *Difference) partition(a, b *View, p Partition) {
	d.Allocator = d.Allocator || len(a.slots[p]) != len(b.slots[p]) ||
		string(section(a.image, a.header.parts[p].free)) != string(section(b.image, b.header.parts[p].free))
	d.row(a, b, 0, a.resources(p), b.resources(p), 0, 0)
	for _, t := range a.tables {
		for row, e := range t.Entities {
			if other, otherRow := Raw(b).Locate(e); other != nil && e.Partition() == p {
				d.block("order", row != otherRow)
				d.row(a, b, e, t, other, row, otherRow)
			} else if e.Partition() == p {
				note(d, &d.Entities.OnlyLocal, a.ID(e))
			}
		}
	}
	for _, t := range b.tables {
		for _, e := range t.Entities {
			if e.Partition() == p && !a.Alive(e) {
				note(d, &d.Entities.OnlyRemote, b.ID(e))
			}
		}
	}
}

func (d *Difference) row(a, b *View, e Entity, ta, tb *Table, rowA, rowB int) {
	report := func(typ *Type, x, y Value) {
		var fields []FieldDifference
		d.fields(&fields, "", x, y)
		if fields == nil {
			return
		}
		switch found := (TypeDifference{Component: typ.Name, Fields: fields}); typ.Role {
		case RoleComponent:
			found.Entity = a.ID(e)
			note(d, &d.Components, found)
		case RoleResource:
			note(d, &d.Resources, found)
		default:
			note(d, &d.Events, found)
		}
	}
	for _, typ := range ta.Types {
		report(typ, a.cell(ta, rowA, typ), b.cell(tb, rowB, b.schema.Type(typ.Name)))
	}
	for _, typ := range tb.Types {
		if ta.column(a.schema.Type(typ.Name)) == nil {
			report(typ, Value{}, b.cell(tb, rowB, typ))
		}
	}
}

// fields lists the leaves, at and below path, in which two values differ.
func (d *Difference) fields(out *[]FieldDifference, path string, x, y Value) {
	alike := x.Valid() && y.Valid() && (path != "" || x.Field.layout.shape == y.Field.layout.shape)
	if alike && x.Equal(y) {
		return
	}
	if !alike || x.Len() != y.Len() || x.Len() == 0 || x.Field.Kind == KindVector {
		note(d, out, FieldDifference{path, x.AppendJSON(nil), y.AppendJSON(nil)})
		return
	}
	for i := range x.Len() {
		d.fields(out, x.pathTo(path, i), x.Index(i), y.Index(i))
	}
}

// pathTo extends the value's own path to its part i.
func (v Value) pathTo(path string, i int) string {
	if path != "" {
		path += "."
	}
	if v.Field.Elem != nil {
		return path + strconv.Itoa(i)
	}
	return path + v.Field.Fields[i].Name
}
