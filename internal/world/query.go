package world

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// Filter narrows a query, or says how it uses a term.
type Filter func(*query)

// With keeps the entities that also have a T.
func With[T any]() Filter {
	return func(q *query) { q.with.add(Register[T](q.world).store.typ.id) }
}

// Without keeps the entities that have no T.
func Without[T any]() Filter {
	return func(q *query) { q.without.add(Register[T](q.world).store.typ.id) }
}

// Reads promises that the query does not write its term T. Terms are for writing otherwise.
func Reads[T any]() Filter {
	return func(q *query) {
		for i, s := range q.terms {
			if s.goType == reflect.TypeFor[T]() {
				q.access[i] = read
			}
		}
	}
}

// ReadOnly is Reads for every term.
func ReadOnly() Filter { return func(q *query) { q.access = [maxTerms]access{} } }

// Only keeps the entities of one partition.
func Only(p Partition) Filter { return func(q *query) { q.skip[1-p] = true } }

const maxTerms = 4

// query is the untyped part of every query.
//
// Tables are visited shared first, then in the order of their keys, so the order of a loop depends only
// on the live state and not on which tables a mispredicted future happened to create.
type query struct {
	world         *World
	terms         []*store
	access        [maxTerms]access
	with, without typeSet
	skip          [2]bool

	shape   uint64 // of the world, when matches was made
	matches []span
	spans   []span // the matches that have rows
}

// A span is a table as a query sees it.
type span struct {
	count    int
	entities unsafe.Pointer
	data     [maxTerms]unsafe.Pointer
	columns  [maxTerms]*column
	table    *table
	part     Partition
	firstJob int // in a parallel loop
}

func (s *span) entityList() []Entity { return sliceAt[Entity](s.entities, s.count) }

func (q *query) init(w *World, filters []Filter, terms ...*store) {
	q.world = w
	q.terms = terms
	for i, s := range terms {
		q.with.add(s.typ.id)
		q.access[i] = write
	}
	for _, filter := range filters {
		filter(q)
	}
}

func (q *query) accepts(a *archetype) bool {
	for i, word := range a.types {
		if word&q.with[i] != q.with[i] || word&q.without[i] != 0 {
			return false
		}
	}
	return true
}

func (q *query) match() {
	w := q.world
	q.shape = w.shape
	q.matches = q.matches[:0]
	for p := range Partition(2) {
		for index, t := range w.tables[p] {
			if index == 0 || q.skip[p] || !q.accepts(w.archetypes[p][index]) {
				continue
			}
			m := span{table: t, part: p}
			for i, s := range q.terms {
				m.columns[i] = s.columns[p][index]
			}
			q.matches = append(q.matches, m)
		}
	}
	slices.SortFunc(q.matches, func(a, b span) int {
		return cmp.Or(cmp.Compare(a.part, b.part), cmp.Compare(a.table.key, b.table.key))
	})
}

// survey returns the matching rows that the running scope can see, without recording an access.
func (q *query) survey() []span {
	w := q.world
	w.mustBeAlone()
	if q.shape != w.shape {
		q.match()
	}
	q.spans = q.spans[:0]
	for i := range q.matches {
		m := &q.matches[i]
		if m.table.count == 0 || !w.rule().allows(read, m.part) {
			continue
		}
		m.count = int(m.table.count)
		m.entities = w.pointer(m.table.entities)
		for i := range q.terms {
			m.data[i] = w.pointer(m.columns[i].data)
		}
		q.spans = append(q.spans, *m)
	}
	return q.spans
}

// begin opens a loop, which end must close.
func (q *query) begin() []span {
	w := q.world
	spans := q.survey()
	for i := range spans {
		s := &spans[i]
		for term, store := range q.terms {
			store.touch(q.access[term], s.part)
			if q.access[term] == write {
				w.loans.lendColumn(s.part, s.table, s.columns[term])
			}
		}
		if w.scope != nil {
			w.scope.Matched += s.count
		}
	}
	if len(spans) == 0 && w.scope != nil {
		for term, store := range q.terms {
			w.scope.used[q.access[term]].add(store.typ.id)
		}
	}
	w.loops++
	return spans
}

func (q *query) end() {
	w := q.world
	w.loops--
	if w.loops == 0 && len(w.waiting.queue) > 0 {
		w.flush()
	}
}

// Len returns the number of entities that the query matches.
func (q *query) Len() int {
	n := 0
	spans := q.survey()
	for i := range spans {
		n += spans[i].count
	}
	return n
}

// Contains reports whether the query matches the entity.
func (q *query) Contains(e Entity) bool {
	s := q.world.slotOf(e)
	p := e.Partition()
	return s != nil && !q.skip[p] && q.accepts(q.world.archetypes[p][s.table])
}

// first returns the first matching row, or a span of nil pointers.
func (q *query) first() (e Entity, data [maxTerms]unsafe.Pointer) {
	if spans := q.begin(); len(spans) > 0 {
		e = *(*Entity)(spans[0].entities)
		data = spans[0].data
	}
	q.end()
	return e, data
}

// cell returns row i of a column without a bounds check, which is what lets a row loop match a plain one.
func cell[T any](column unsafe.Pointer, i int) *T {
	var zero T
	return (*T)(unsafe.Add(column, uintptr(i)*unsafe.Sizeof(zero)))
}
