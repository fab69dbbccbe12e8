package worker

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
)

// leaf is a field that makes one variable.
type leaf struct {
	name  string
	word  string // the last of its name
	steps []int  // the indices that lead to it
	// axes has the indices of the field's own x, y and perhaps z, if it has them.
	axes []int
}

func leavesOf(field *world.Field, name string, steps []int) (leaves []leaf) {
	if field.Kind == world.KindEntity { // its number depends on what was spawned before
		return nil
	}
	if field.Fields == nil && field.Kind != world.KindStruct {
		return []leaf{{name: name, word: lastWord(name), steps: steps}}
	}
	whole := leaf{name: name, steps: steps}
	for i, child := range field.Fields {
		leaves = append(leaves, leavesOf(child, name+"."+child.Name, append(slices.Clip(steps), i))...)
		if slices.Contains([]string{"x", "y", "z"}, child.Name) && len(whole.axes) < 3 {
			whole.axes = append(whole.axes, i)
		}
	}
	if len(whole.axes) >= 2 {
		leaves = append(leaves, whole)
	}
	return leaves
}

func (l leaf) in(value world.Value) world.Value {
	for _, step := range l.steps {
		value = value.Index(step)
	}
	return value
}

// readFields makes a variable of each field of the game's types, and of the number of entities that have each.
func (s *sensor) readFields(seen *sight) {
	var values []world.Value
	for _, typ := range s.view.Schema().Types {
		leaves, read := s.leaves[typ.Name]
		if !read {
			continue
		}
		count := 0
		values, count = s.valuesOf(typ, values[:0])
		if typ.Role == world.RoleComponent {
			seen.variables["count:"+typ.Name] = readingOf(float64(count))
		}
		for _, l := range leaves {
			seen.readLeaf(l, values)
		}
	}
}

func (s *sensor) valuesOf(typ *world.Type, values []world.Value) (_ []world.Value, count int) {
	if typ.Role == world.RoleResource {
		return append(values, s.view.Resource(typ)), 1
	}
	for _, table := range s.view.Tables() {
		if !slices.Contains(table.Types, typ) {
			continue
		}
		count += len(table.Entities)
		for _, e := range table.Entities[:min(len(table.Entities), maxRows)] {
			values = append(values, s.view.Value(e, typ))
		}
	}
	return values, count
}

func (s *sight) readLeaf(l leaf, values []world.Value) {
	if l.axes == nil {
		var t tally
		for _, value := range values {
			t.value(l.in(value))
		}
		s.variables[l.name] = t.reading()
		s.Lost = s.Lost || len(values) == 1 && meansLost(l.word, t.sum)
	} else if len(values) == 1 {
		var at [3]float32
		for axis, index := range l.axes {
			at[axis] = float32(l.in(values[0]).Index(index).Float())
		}
		s.bodies[l.name] = pointAt(at)
	}
}

func (t *tally) value(v world.Value) {
	switch v.Field.Kind {
	case world.KindEntity:
	case world.KindText, world.KindAsset:
		t.mix(uint64(world.TextOf(v.String())))
	case world.KindList, world.KindArray, world.KindStruct, world.KindVector:
		before := t.sum
		for i := range min(v.Len(), 16*maxRows) {
			t.value(v.Index(i))
		}
		if v.Field.Kind == world.KindList {
			t.sum = before + float64(v.Len())
			t.mix(uint64(v.Len()))
		}
	default:
		t.number(v.Float())
	}
}
