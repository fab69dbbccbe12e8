package world

import "slices"

func (v *View) memory() []byte     { return v.image }
func (v *View) text(t Text) string { return v.texts.strings()[uint64(t)] }

// AssetPath returns the path that an asset's id was made from, or "".
func (v *View) AssetPath(id uint64) string { return v.assets.strings()[id] }

// Bytes returns the image that the view reads.
func (v *View) Bytes() []byte { return v.image }

// Tick returns the number of steps that the world had done.
func (v *View) Tick() uint64 { return v.header.tick }

// Len returns the number of entities.
func (v *View) Len() int {
	n := 0
	for _, t := range v.tables {
		n += len(t.Entities)
	}
	return n
}

// Alive reports whether the entity exists.
func (v *View) Alive(e Entity) bool {
	t, _ := Raw(v).Locate(e)
	return t != nil
}

func (v *View) cell(t *Table, row int, typ *Type) Value {
	data := t.column(typ)
	if data == nil || row >= len(t.Entities) {
		return Value{}
	}
	return Value{Field: &typ.Field, data: data[row*typ.Size : (row+1)*typ.Size], source: v}
}

func (v *View) resources(p Partition) *Table {
	if len(v.parts[p]) == 0 {
		return nil
	}
	return v.parts[p][0]
}

// Name returns the entity's name, or "".
func (v *View) Name(e Entity) string {
	if name := Raw(v).Value(e, v.schema.Types[nameType]); name.Valid() {
		return at[Text](name.data, 0).In(v)
	}
	return ""
}

// ID returns what tools call the entity: its name, else "#index.generation".
func (v *View) ID(e Entity) string { return idOf(v.Name(e), e) }

// Parent returns the entity's parent, or zero.
func (v *View) Parent(e Entity) Entity {
	if parent := Raw(v).Value(e, v.schema.Types[parentType]); parent.Valid() {
		return *at[Entity](parent.data, 0)
	}
	return 0
}

// Find returns the entity with the given name or "#index.generation", or zero.
func (v *View) Find(id string) Entity {
	if e, ok := parseEntity(id); ok && v.Alive(e) {
		return e
	}
	name := TextOf(id)
	if v.finds.Add(1) > scansBeforeIndexing {
		return v.byName.find(v, name)
	}
	for _, t := range v.tables {
		if row := slices.Index(v.names(t), name); row >= 0 {
			return t.Entities[row]
		}
	}
	return 0
}

// scansBeforeIndexing is about how many scans of a view's names take as long as indexing them.
const scansBeforeIndexing = 64

func (v *View) names(t *Table) []Text { return view[Text](t.column(v.schema.Types[nameType])) }
