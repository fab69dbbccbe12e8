package world

import (
	"reflect"
	"unsafe"
)

// Reflection reaches a world's values by schema instead of by Go type, for scenes, tools and tweens.
type Reflection struct{ *World }

// Reflect returns the access by schema to a world, or to a game's Tick.
func Reflect(s Store) Reflection { return Reflection{s.world()} }

// Register makes a resource of a struct type that was made at run time, and whose first field names it.
func (w Reflection) Register(t reflect.Type, p Partition) *Type {
	return w.register(t, RoleResource, p == Local).typ
}

// Schema returns the types of the world, or nil before it is sealed or its region formatted.
func (w Reflection) Schema() *Schema {
	if w.own != nil {
		return w.own
	}
	if w.hdr == nil || w.hdr.magic != regionMagic {
		return nil
	}
	return w.stored()
}

// Value returns an entity's component by schema. It is not Valid if the entity has none.
func (w Reflection) Value(e Entity, t *Type) Value {
	if t == nil || t.Role != RoleComponent {
		return Value{}
	}
	s := w.stores[t.id]
	cell := s.read(e)
	if cell == nil {
		return Value{}
	}
	data := sliceAt[byte](cell, t.Size)
	return Value{Field: &t.Field, data: data, source: w.World, owner: s, live: true, entity: e, part: e.Partition()}
}

// Resource returns a resource by schema. It is not Valid if t is not a resource.
func (w Reflection) Resource(t *Type) Value {
	if t == nil || t.Role != RoleResource {
		return Value{}
	}
	s := w.stores[t.id]
	p := t.partition()
	data := sliceAt[byte](s.single(read, p), t.Size)
	return Value{Field: &t.Field, data: data, source: w.World, owner: s, live: true, part: p}
}

// Draft returns a value of a component or resource that belongs to nothing yet and has its defaults.
// Set it, then pass it to [Value.Assign]: so a change of several parts can be refused before any is made.
func (w Reflection) Draft(t *Type) Value {
	return Value{
		Field:  &t.Field,
		data:   append([]byte{}, w.stores[t.id].defaults...),
		source: w.World,
		owner:  w.stores[t.id],
	}
}

// Types returns the types of an entity's components, or nil if it is dead.
func (w Reflection) Types(e Entity) []*Type {
	s := w.slotOf(e)
	if s == nil {
		return nil
	}
	types := []*Type{}
	for id := range w.archetypes[e.Partition()][s.table].types.all {
		types = append(types, w.stores[id].typ)
	}
	return types
}

// Tables lists the tables that have entities, in the order in which queries visit them. Their entities
// are valid until the world's structure changes.
func (w Reflection) Tables() []*Table {
	var tables []*Table
	everything := query{world: w.World}
	for _, s := range everything.survey() {
		t := &Table{Entities: s.entityList(), Types: w.Types(s.entityList()[0])}
		t.data = make([][]byte, len(t.Types))
		tables = append(tables, t)
	}
	return tables
}

// AddType gives an entity a component with its defaults, unless it has one, and returns it.
// It cannot wait, so it must not be called inside a loop over a query.
func (w Reflection) AddType(e Entity, t *Type) Value {
	w.mustNotLoop("AddType")
	if s := w.componentStore(t); s.peek(e) == nil {
		s.add(e, unsafe.Pointer(unsafe.SliceData(s.defaults)), given{all: true})
	}
	return w.Value(e, t)
}

// Put gives an entity exactly the component in a [Reflection.Draft], with no defaults for its zero fields.
func (w Reflection) Put(e Entity, draft Value) {
	w.componentStore(draft.owner.typ).add(e, unsafe.Pointer(unsafe.SliceData(draft.data)), given{all: true})
}

// RemoveType takes a component from an entity, if it has it.
func (w Reflection) RemoveType(e Entity, t *Type) { w.componentStore(t).remove(e) }

func (w *World) componentStore(t *Type) *store {
	s := w.stores[t.id]
	if t.Role != RoleComponent {
		panic(unregistered(s.goType))
	}
	return s
}
