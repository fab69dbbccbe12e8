package world

import (
	"iter"
	"reflect"
	"unsafe"
)

// Events is the queue of one type of event.
type Events[T any] struct{ store *store }

// RegisterEvent makes T an event of the world, if it is not yet, and returns its queue.
func RegisterEvent[T any](w Store) Events[T] {
	return Events[T]{w.world().register(reflect.TypeFor[T](), RoleEvent, false)}
}

// Type identifies the event.
func (q Events[T]) Type() TypeID { return TypeID{q.store.typ} }

// Send queues an event in a partition, and returns it as stored.
func (q Events[T]) Send(p Partition, event T) Value {
	w := q.store.world
	elem := q.store.typ.Elem
	entry := q.store.enqueue(p)
	*at[T](entry, 8) = event
	w.adoptLists(p, elem.layout, entry, w.mem)
	return Value{Field: elem.Fields[1], data: entry[8 : 8+unsafe.Sizeof(event)], source: w}
}

// Stage returns an event by schema without sending it, for encoding. It is valid until the next Stage.
func (q Events[T]) Stage(event T) Value {
	s := q.store
	if s.staged == nil {
		s.staged = make([]byte, s.size)
	}
	*at[T](s.staged, 0) = event
	return Value{Field: s.typ.Payload(), data: s.staged, source: s.world}
}

// Parse reads an event from JSON, as [Value.Set] would. It may refer to shared entities only.
func (q Events[T]) Parse(data []byte) (event T, err error) {
	w := q.store.world
	v := q.Stage(event)
	x, err := decodeJSON(data)
	if err != nil {
		return event, err
	}
	d := decoder{world: w, find: func(id string) Entity {
		if e := w.Find(id); !e.Local() {
			return e
		}
		return 0
	}}
	err = d.decode(v.Field, v.data, x)
	return *at[T](v.data, 0), err
}

// All yields the events sent since the running system last started: the shared ones in the order of their
// sending, then the local ones.
func (q Events[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		size := q.store.typ.Elem.Size
		for from := range sourceCount {
			for due := q.store.due(from); len(due) > 0; due = due[size:] {
				if from.offers(*at[stamp](due, 0)) && !yield(*at[T](due, 8)) {
					return
				}
			}
		}
	}
}

// Any reports whether All would yield anything.
func (q Events[T]) Any() bool {
	for range q.All() {
		return true
	}
	return false
}
