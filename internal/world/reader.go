package world

import (
	"iter"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Typed reads one component or resource of a view as the Go type T.
type Typed[T any] struct {
	view *View
	typ  *Type
	// converted holds copies of the columns when the game was built with another layout of T.
	converted map[*Table][]byte
}

var goTypes sync.Map // reflect.Type to *store

// Reader returns typed access to the view's values of the type that has T's name. Make it once per
// view. If the view has no such type, every method returns nil.
func Reader[T any](v *View) Typed[T] {
	cached, ok := goTypes.Load(reflect.TypeFor[T]())
	if !ok {
		w := New()
		cached = Register[T](w).store
		if err := w.Seal(); err != nil {
			panic(err)
		}
		goTypes.Store(reflect.TypeFor[T](), cached)
	}
	own := cached.(*store)
	r := Typed[T]{view: v, typ: v.schema.Type(own.typ.Name)}
	if r.typ != nil && r.typ.layout.shape != own.typ.layout.shape {
		r.converted = v.convert(r.typ, own)
	}
	return r
}

// Column returns the values of a table's entities, or nil if they have none.
func Column[T any](r Typed[T], t *Table) []T {
	data := t.column(r.typ)
	if data == nil {
		return nil
	}
	if r.converted != nil {
		data = r.converted[t]
	}
	return sliceAt[T](unsafe.Pointer(unsafe.SliceData(data)), len(t.Entities))
}

// Get returns an entity's value, or nil.
func (r Typed[T]) Get(e Entity) *T {
	t, row := Raw(r.view).Locate(e)
	if column := Column(r, t); column != nil {
		return &column[row]
	}
	return nil
}

// Resource returns the resource, or nil.
func (r Typed[T]) Resource() *T {
	if r.typ != nil {
		if column := Column(r, r.view.resources(r.typ.partition())); len(column) > 0 {
			return &column[0]
		}
	}
	return nil
}

// All yields every entity that has a value.
func (r Typed[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for _, t := range r.view.tables {
			column := Column(r, t)
			for row := range column {
				if !yield(t.Entities[row], &column[row]) {
					return
				}
			}
		}
	}
}

// convert copies a view's columns of one type into the layout that this process has for it, so that a
// presenter and a game need not be built from the same release.
func (v *View) convert(from *Type, own *store) map[*Table][]byte {
	m := migrator{old: v, report: new(Migration)}
	convert := m.plan(&own.typ.Field, &from.Field, "")
	size := own.typ.Size
	columns := map[*Table][]byte{}
	for _, t := range slices.Concat(v.parts[Shared], v.parts[Local]) {
		if data := t.column(from); data != nil {
			columns[t] = make([]byte, len(t.Entities)*size)
			for row := range t.Entities {
				cell := columns[t][row*size : (row+1)*size]
				copy(cell, own.defaults)
				convert(cell, data[row*from.Size:(row+1)*from.Size])
			}
		}
	}
	return columns
}
