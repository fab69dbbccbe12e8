package world

import "math"

// FindNaN returns the place of the first NaN in the world, as an entity (zero for a resource or event)
// and a path that starts with the type's name. The path is "" when there is none.
func (w *World) FindNaN() (e Entity, path string) {
	types := w.stored().Types
	for p := range Partition(2) {
		for _, offset := range w.tableOffsets(p) {
			t := w.tableAt(offset)
			for i := range t.columns() {
				c := &t.columns()[i]
				typ := types[c.typ]
				if row := nanRow(typ.layout, w.cells(c, 0, t.count), w.mem); row >= 0 {
					v := Value{Field: &typ.Field, data: w.cells(c, uint32(row), 1), source: w}
					return w.entitiesOf(t)[row], v.nanPath(typ.Name)
				}
			}
		}
	}
	return 0, ""
}

// nanRow returns the index of the first value in data that holds a NaN, or -1.
func nanRow(l *layout, data, mem []byte) int {
	for row := 0; len(l.floats)+len(l.lists) > 0 && row < len(data); row += l.size {
		for _, f := range l.floats {
			if f.field.Size == 4 && math.IsNaN(float64(*at[float32](data, row+f.offset))) ||
				f.field.Size == 8 && math.IsNaN(*at[float64](data, row+f.offset)) {
				return row / l.size
			}
		}
		for _, f := range l.lists {
			if elem := f.field.Elem.layout; nanRow(elem, at[list](data, row+f.offset).bytes(mem, elem.size), mem) >= 0 {
				return row / l.size
			}
		}
	}
	return -1
}

func (v Value) nanPath(path string) string {
	if math.IsNaN(v.Float()) {
		return path
	}
	for i := range v.Len() {
		if found := v.Index(i).nanPath(v.pathTo(path, i)); found != "" {
			return found
		}
	}
	return ""
}
