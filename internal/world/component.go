package world

import (
	"reflect"
	"unsafe"
)

// Component reaches one type of component by entity.
type Component[T any] struct{ store *store }

// Register makes T a component of the world, if it is not yet, and returns its handle. T is a struct
// without pointers, strings, slices or maps. After the world is sealed it only finds the handle.
func Register[T any](w Store) Component[T] {
	return Component[T]{w.world().register(reflect.TypeFor[T](), RoleComponent, false)}
}

// Type identifies the component.
func (c Component[T]) Type() TypeID { return TypeID{c.store.typ} }

// Get returns the entity's component for writing, or nil. The pointer is valid until the world's
// structure changes or the system ends; a system that writes through it after its row has moved fails.
func (c Component[T]) Get(e Entity) *T {
	if data, row := c.store.shortcuts[write].find(e); data != nil {
		return cell[T](data, row)
	}
	return (*T)(c.store.learnWrite(e))
}

// Read is Get for code that will not write through the pointer.
func (c Component[T]) Read(e Entity) *T {
	if data, row := c.store.shortcuts[read].find(e); data != nil {
		return cell[T](data, row)
	}
	return (*T)(c.store.learnRead(e))
}

// Has reports whether the entity has the component.
func (c Component[T]) Has(e Entity) bool { return c.store.read(e) != nil }

// Add gives the entity the component, as by [World.Add].
func (c Component[T]) Add(e Entity, value T) { c.store.add(e, unsafe.Pointer(&value), given{}) }

// AddExact is Add for a value whose zeros stay zeros, as by [Exact].
func (c Component[T]) AddExact(e Entity, value T, fields ...string) {
	c.store.add(e, unsafe.Pointer(&value), only(fields))
}

// Remove takes the component from the entity, if it has it.
func (c Component[T]) Remove(e Entity) { c.store.remove(e) }

// Default returns a value with the defaults from T's tags.
func (c Component[T]) Default() T { return *at[T](c.store.defaults, 0) }

func (s *store) column(p Partition, at *slot) *column {
	if columns := s.columns[p&1]; int(at.table) < len(columns) {
		return columns[at.table]
	}
	return nil
}

// locate returns an entity's column, or nil, and its slot.
func (s *store) locate(e Entity) (*column, *slot) {
	at := s.world.slotOf(e)
	if at == nil {
		return nil, nil
	}
	return s.column(e.Partition(), at), at
}

// peek returns an entity's cell, or nil, with no record of the access: for the world's own use and for messages.
func (s *store) peek(e Entity) unsafe.Pointer {
	c, at := s.locate(e)
	if c == nil {
		return nil
	}
	return s.world.cell(c, at.row)
}

func (s *store) read(e Entity) unsafe.Pointer {
	cell := s.peek(e)
	if cell != nil {
		s.touch(read, e.Partition())
	}
	return cell
}

// lend records that running code may write a cell, and returns the loan if there is one.
func (s *store) lend(e Entity, p Partition, table uint16, row uint32) *loan {
	w := s.world
	s.touch(write, p)
	t := w.tables[p][table]
	c := s.columns[p][table]
	if w.lanes.running {
		s.lendInLane(e, t, c, row)
		return nil
	}
	return w.loans.lendRow(p, t, c, row)
}

// single returns the value in a partition's resource table.
func (s *store) single(a access, p Partition) unsafe.Pointer {
	w := s.world
	switch {
	case a == read:
		s.touch(read, p)
	case w.scope == nil || w.lanes.running || s.lentAt[p] != w.stamp:
		s.lend(0, p, 0, 0)
		if !w.lanes.running {
			s.lentAt[p] = w.stamp
		}
	}
	return w.pointer(s.columns[p][0].data)
}

// Resource reaches a value of which the world has exactly one.
type Resource[T any] struct {
	store *store
	part  Partition
}

// RegisterResource makes T a resource in a partition, if it is not yet, and returns its handle.
// Asking for Shared also finds a resource that is already registered as local.
func RegisterResource[T any](w Store, p Partition) Resource[T] {
	s := w.world().register(reflect.TypeFor[T](), RoleResource, p == Local)
	return Resource[T]{s, s.typ.partition()}
}

func (t *Type) partition() Partition {
	if t.Local {
		return Local
	}
	return Shared
}

// Type identifies the resource.
func (r Resource[T]) Type() TypeID { return TypeID{r.store.typ} }

// Get returns the resource for writing. The pointer is valid until the tick ends.
func (r Resource[T]) Get() *T { return (*T)(r.store.single(write, r.part)) }

// Read is Get for code that will not write through the pointer.
func (r Resource[T]) Read() *T { return (*T)(r.store.single(read, r.part)) }

// Reset gives the resource its defaults again.
func (r Resource[T]) Reset() { *r.Get() = *at[T](r.store.defaults, 0) }
