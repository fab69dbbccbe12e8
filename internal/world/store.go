package world

import (
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A store is what a process knows about one registered type.
type store struct {
	world     *World
	typ       *Type
	goType    reflect.Type
	size      uintptr
	id        int // typ.id
	component bool
	needy     bool // a value needs more than copying: it has defaults, lists or an index
	defaults  []byte
	staged    []byte            // see Events.Stage
	fills     []part            // the fields whose default is not zero
	extents   map[string]extent // of the fields that Exact has named
	index     *index            // nil if it has none
	columns   [2][]*column      // by partition and table; nil where the table lacks the type
	shortcuts [2]shortcut       // by access
	seen      [2][2]uint64      // by access and partition: the stamp under which it was last allowed
	lentAt    [2]uint64         // likewise, when a resource was last lent for writing

	lentInLane atomic.Bool // in the running parallel loop
}

// register returns the store of a Go type, which it describes on first sight.
func (w *World) register(t reflect.Type, role Role, local bool) *store {
	if s := w.byGoType.find(typeWord(t)); s != nil {
		if s.typ.Role != role || local && !s.typ.Local {
			w.refuse(fault.New("schema-role", "%s is registered in two ways", s.typ.Name).
				Fix("use a type as only one of component, resource, local resource and event"))
		}
		return s
	}
	if w.own != nil {
		panic(unregistered(t))
	}
	s := &store{world: w, goType: t, size: t.Size(), extents: map[string]extent{}}
	err := s.describe(role, local)
	for _, other := range w.stores {
		if err == nil && other.typ.Name == s.typ.Name {
			err = fault.New("schema-duplicate", "%s and %s are both called %s", other.goType, t, s.typ.Name).
				Fix("rename one")
		}
	}
	if len(w.stores) == maxTypes {
		err = fault.New("schema-size", "%s is past the limit of %d types", t, maxTypes).Fix("merge some")
	}
	w.byGoType.add(typeWord(t), s)
	if err != nil {
		w.refuse(err)
		s.typ = &Type{Field: Field{Name: t.String()}, Role: role, Local: local}
		return s
	}
	w.stores = append(w.stores, s)
	if role == RoleEvent {
		w.events = append(w.events, s)
	}
	return s
}

func (w *World) refuse(err error) {
	if w.own != nil {
		panic(err)
	}
	w.problems = append(w.problems, err)
}

func unregistered(t reflect.Type) *fault.Error {
	if t == nil || t.Kind() != reflect.Struct {
		return fault.New("world-unregistered", "%v is not a component", t).Fix("pass a struct by value")
	}
	e := fault.New("world-unregistered", "%s was not registered for this use", t)
	if name, ok := strings.CutPrefix(t.PkgPath(), module+"plugins/game/"); ok && !strings.HasSuffix(name, "_test") {
		return e.Fix("call %s.Use(g) in the game's set-up", name)
	}
	return e.Fix("add game.Component[%s](g), or Resource or Event, to the game's set-up",
		strings.TrimPrefix(t.String(), "main."))
}

func (s *store) describe(role Role, local bool) (err error) {
	s.typ, err = describeType(s.goType, role)
	if err != nil {
		return err
	}
	s.typ.Local = local
	s.typ.id = len(s.world.stores)
	s.typ.key = uint64(TextOf(s.typ.Name))
	s.defaults = make([]byte, s.typ.Size)
	if err := s.world.writeDefaults(&s.typ.Field, s.defaults, 0, &s.fills); err != nil {
		return fault.New("schema-default", "%s: %w", s.typ.Name, err).Fix("correct the default in its tag")
	}
	s.id = s.typ.id
	s.component = role == RoleComponent
	s.needy = len(s.fills)+len(s.typ.layout.lists) > 0
	return nil
}

// writeDefaults applies the default tags at and below f, and lists the outermost fields that have one.
func (w *World) writeDefaults(f *Field, data []byte, offset int, fills *[]part) error {
	if f.Default != "" {
		*fills = append(*fills, part{offset, f})
		fills = new([]part)
	}
	for _, c := range f.Fields {
		if err := w.writeDefaults(c, data, offset+c.Offset, fills); err != nil {
			return err
		}
	}
	for i := range f.Len {
		if err := w.writeDefaults(f.Elem, data, offset+i*f.Elem.Size, fills); err != nil {
			return err
		}
	}
	if f.Default == "" {
		return nil
	}
	if f.Kind == KindList {
		return fmt.Errorf("the list %s cannot have a default", f.Name)
	}
	d := decoder{world: w, pin: true}
	return d.decode(f, data[offset:offset+f.Size], parseLiteral(f, f.Default))
}
