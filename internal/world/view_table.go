package world

import "slices"

// Table is the entities of a view that have one set of components.
type Table struct {
	Entities []Entity
	Types    []*Type // all that the entities have, whether or not the view holds their values

	data [][]byte // by type; nil when left out
	key  uint64
}

// column returns a type's values, or nil.
func (t *Table) column(typ *Type) []byte {
	if t != nil {
		if i := slices.Index(t.Types, typ); i >= 0 {
			return t.data[i]
		}
	}
	return nil
}
