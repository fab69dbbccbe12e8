package world

import (
	"iter"
	"reflect"
	"unsafe"
)

// An event is stamped with the moment at which it was sent, and each system sees those of the one
// tick's worth of moments before its own. So every system sees every event once, whichever of them runs
// first, and no reader needs a cursor.
const momentsPerTick = 1 << 16

// SetMoment says where the game is: in which tick, and at which system of it, counting from 1. Between
// ticks it is system 0 of the next.
func (w Driver) SetMoment(tick uint64, system uint16) {
	w.moment = tick*momentsPerTick + uint64(system)
}

// queueOf describes the list of stamped values in which events wait.
func queueOf(event *Field) *Field {
	queue := &Field{Name: event.Name, Was: event.Was, Doc: event.Doc, Kind: KindList, Size: listSize}
	event.Name, event.Was, event.Offset = "event", nil, 8
	moment := &Field{Name: "moment", Kind: KindUint, Size: 8}
	queue.Elem = &Field{Kind: KindStruct, Size: 8 + (event.Size+7)&^7, Fields: []*Field{moment, event}}
	return queue
}

// Events is the queue of one type of event.
type Events[T any] struct{ store *store }

// RegisterEvent makes T an event of the world, if it is not yet, and returns its queue.
func RegisterEvent[T any](w Store) Events[T] {
	return Events[T]{w.world().register(reflect.TypeFor[T](), RoleEvent, false)}
}

// Type returns the event's schema.
func (q Events[T]) Type() *Type { return q.store.typ }

// Send queues an event in a partition, and returns it as stored.
func (q Events[T]) Send(p Partition, event T) Value {
	w, elem := q.store.world, q.store.typ.Elem
	queue := (*list)(q.store.single(write, p))
	entry := w.resizeList(queue, int(queue.len)+1, elem.Size)[int(queue.len-1)*elem.Size:]
	*at[uint64](entry, 0) = w.moment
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
	w, v := q.store.world, q.Stage(event)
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

// All yields the events sent since the running system last started, a tick ago: the shared ones in
// the order of their sending, then the local ones.
func (q Events[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		size := q.store.typ.Elem.Size
		for p := range Partition(2) {
			for due := q.store.due(p); len(due) > 0; due = due[size:] {
				if !yield(*at[T](due, 8)) {
					return
				}
			}
		}
	}
}

// Len returns how many events All would yield.
func (q Events[T]) Len() int {
	return (len(q.store.due(Shared)) + len(q.store.due(Local))) / q.store.typ.Elem.Size
}

// due returns the entries of a partition's queue that the running system should see.
func (s *store) due(p Partition) []byte {
	w, size := s.world, s.typ.Elem.Size
	if !w.rule().allows(read, p) || w.scope != nil && w.scope.Deaf {
		return nil
	}
	entries := (*list)(s.single(read, p)).bytes(w.mem, size)
	for len(entries) > 0 && *at[uint64](entries, 0)+momentsPerTick < w.moment {
		entries = entries[size:]
	}
	for len(entries) > 0 && *at[uint64](entries, len(entries)-size) >= w.moment {
		entries = entries[:len(entries)-size]
	}
	return entries
}

// DropEvents forgets every event that is waiting.
func (w Driver) DropEvents() {
	for _, s := range w.events {
		for p := range Partition(2) {
			(*list)(s.single(write, p)).len = 0
		}
	}
}

// ExpireEvents drops a partition's events that every system has seen by the end of the current tick.
func (w Driver) ExpireEvents(p Partition) {
	start := w.moment &^ (momentsPerTick - 1)
	for _, s := range w.events {
		queue := (*list)(w.pointer(s.columns[p][0].data))
		if queue.len == 0 {
			continue
		}
		size, kept := s.typ.Elem.Size, 0
		entries := queue.bytes(w.mem, size)
		for from := 0; from < len(entries); from += size {
			// A moment beyond the next tick's start is left from before a jump back in time.
			if moment := *at[uint64](entries, from); moment >= start && moment <= start+momentsPerTick {
				kept += copy(entries[kept:], entries[from:from+size])
			}
		}
		queue.len = uint32(kept / size)
	}
}
