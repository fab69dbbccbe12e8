package world

import "iter"

// The iterators here hold no defer and stay small, so that the compiler inlines them into the loop.

// Query1 visits the entities that have one component.
type Query1[A any] struct {
	query
	work func(Chunk1[A])
}

// Chunk1 is a run of rows as parallel slices.
type Chunk1[A any] struct {
	Entities []Entity
	A        []A
}

// NewQuery1 builds a query, registering its components. Build it once and keep it.
func NewQuery1[A any](w Store, filters ...Filter) *Query1[A] {
	q := new(Query1[A])
	q.init(w.world(), filters, Register[A](w).store)
	return q
}

// All yields each entity with its component.
func (q *Query1[A]) All() iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		for spans := q.begin(); len(spans) > 0; spans = spans[1:] {
			s := &spans[0]
			entities, a := s.entities, s.data[0]
			for i := range s.count {
				if !yield(*cell[Entity](entities, i), cell[A](a, i)) {
					q.end()
					return
				}
			}
		}
		q.end()
	}
}

// Rows yields each entity with its component, in the form that every query has.
func (q *Query1[A]) Rows() iter.Seq2[Entity, Row1[A]] {
	return func(yield func(Entity, Row1[A]) bool) {
		for e, a := range q.All() {
			if !yield(e, Row1[A]{a}) {
				return
			}
		}
	}
}

// Row1 is one entity's component.
type Row1[A any] struct{ A *A }

// Get returns the component, so that a loop can name it.
func (r Row1[A]) Get() *A { return r.A }

// First returns the first match, or zero and nil when there is none.
func (q *Query1[A]) First() (Entity, *A) {
	e, data := q.first()
	return e, (*A)(data[0])
}

// Chunks yields the matches a table at a time, which is the fastest way through them.
func (q *Query1[A]) Chunks() iter.Seq[Chunk1[A]] {
	return func(yield func(Chunk1[A]) bool) {
		for spans := q.begin(); len(spans) > 0 && yield(q.chunk(&spans[0], 0, spans[0].count)); {
			spans = spans[1:]
		}
		q.end()
	}
}

// Parallel calls work with every match, in chunks spread over the world's lanes. See [Driver.SetLanes].
func (q *Query1[A]) Parallel(work func(Chunk1[A])) {
	q.work = work
	q.parallel(q)
}

func (q *Query1[A]) run(s *span, from, to int) { q.work(q.chunk(s, from, to)) }

func (*Query1[A]) chunk(s *span, from, to int) Chunk1[A] {
	return Chunk1[A]{
		s.entityList()[from:to],
		sliceAt[A](s.data[0], to)[from:],
	}
}

// Query2 visits the entities that have two components.
type Query2[A, B any] struct {
	query
	work func(Chunk2[A, B])
}

// Chunk2 is a run of rows as parallel slices.
type Chunk2[A, B any] struct {
	Entities []Entity
	A        []A
	B        []B
}

// Row2 is one entity's components.
type Row2[A, B any] struct {
	A *A
	B *B
}

// Get returns the components, so that a loop can name them.
func (r Row2[A, B]) Get() (*A, *B) { return r.A, r.B }

// NewQuery2 builds a query, registering its components. Build it once and keep it.
func NewQuery2[A, B any](w Store, filters ...Filter) *Query2[A, B] {
	q := new(Query2[A, B])
	q.init(w.world(), filters, Register[A](w).store, Register[B](w).store)
	return q
}

// All yields each entity's components.
func (q *Query2[A, B]) All() iter.Seq2[*A, *B] {
	return func(yield func(*A, *B) bool) {
		for spans := q.begin(); len(spans) > 0; spans = spans[1:] {
			s := &spans[0]
			a, b := s.data[0], s.data[1]
			for i := range s.count {
				if !yield(cell[A](a, i), cell[B](b, i)) {
					q.end()
					return
				}
			}
		}
		q.end()
	}
}

// Rows yields each entity with its components.
func (q *Query2[A, B]) Rows() iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		for spans := q.begin(); len(spans) > 0; spans = spans[1:] {
			s := &spans[0]
			entities, a, b := s.entities, s.data[0], s.data[1]
			for i := range s.count {
				if !yield(*cell[Entity](entities, i), Row2[A, B]{cell[A](a, i), cell[B](b, i)}) {
					q.end()
					return
				}
			}
		}
		q.end()
	}
}

// First returns the first match, or zero and nil when there is none.
func (q *Query2[A, B]) First() (Entity, *A, *B) {
	e, data := q.first()
	return e, (*A)(data[0]), (*B)(data[1])
}

// Chunks yields the matches a table at a time, which is the fastest way through them.
func (q *Query2[A, B]) Chunks() iter.Seq[Chunk2[A, B]] {
	return func(yield func(Chunk2[A, B]) bool) {
		for spans := q.begin(); len(spans) > 0 && yield(q.chunk(&spans[0], 0, spans[0].count)); {
			spans = spans[1:]
		}
		q.end()
	}
}

// Parallel calls work with every match, in chunks spread over the world's lanes. See [Driver.SetLanes].
func (q *Query2[A, B]) Parallel(work func(Chunk2[A, B])) {
	q.work = work
	q.parallel(q)
}

func (q *Query2[A, B]) run(s *span, from, to int) { q.work(q.chunk(s, from, to)) }

func (*Query2[A, B]) chunk(s *span, from, to int) Chunk2[A, B] {
	return Chunk2[A, B]{
		s.entityList()[from:to],
		sliceAt[A](s.data[0], to)[from:],
		sliceAt[B](s.data[1], to)[from:],
	}
}

// Query3 visits the entities that have three components.
type Query3[A, B, C any] struct {
	query
	work func(Chunk3[A, B, C])
}

// Chunk3 is a run of rows as parallel slices.
type Chunk3[A, B, C any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
}

// Row3 is one entity's components.
type Row3[A, B, C any] struct {
	A *A
	B *B
	C *C
}

// Get returns the components, so that a loop can name them.
func (r Row3[A, B, C]) Get() (*A, *B, *C) { return r.A, r.B, r.C }

// NewQuery3 builds a query, registering its components. Build it once and keep it.
func NewQuery3[A, B, C any](w Store, filters ...Filter) *Query3[A, B, C] {
	q := new(Query3[A, B, C])
	q.init(w.world(), filters, Register[A](w).store, Register[B](w).store, Register[C](w).store)
	return q
}

// Rows yields each entity with its components.
func (q *Query3[A, B, C]) Rows() iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		for spans := q.begin(); len(spans) > 0; spans = spans[1:] {
			s := &spans[0]
			entities, a, b, c := s.entities, s.data[0], s.data[1], s.data[2]
			for i := range s.count {
				if !yield(*cell[Entity](entities, i), Row3[A, B, C]{cell[A](a, i), cell[B](b, i), cell[C](c, i)}) {
					q.end()
					return
				}
			}
		}
		q.end()
	}
}

// First returns the first match, or zero and nil when there is none.
func (q *Query3[A, B, C]) First() (Entity, *A, *B, *C) {
	e, data := q.first()
	return e, (*A)(data[0]), (*B)(data[1]), (*C)(data[2])
}

// Chunks yields the matches a table at a time, which is the fastest way through them.
func (q *Query3[A, B, C]) Chunks() iter.Seq[Chunk3[A, B, C]] {
	return func(yield func(Chunk3[A, B, C]) bool) {
		for spans := q.begin(); len(spans) > 0 && yield(q.chunk(&spans[0], 0, spans[0].count)); {
			spans = spans[1:]
		}
		q.end()
	}
}

// Parallel calls work with every match, in chunks spread over the world's lanes. See [Driver.SetLanes].
func (q *Query3[A, B, C]) Parallel(work func(Chunk3[A, B, C])) {
	q.work = work
	q.parallel(q)
}

func (q *Query3[A, B, C]) run(s *span, from, to int) { q.work(q.chunk(s, from, to)) }

func (*Query3[A, B, C]) chunk(s *span, from, to int) Chunk3[A, B, C] {
	return Chunk3[A, B, C]{
		s.entityList()[from:to],
		sliceAt[A](s.data[0], to)[from:],
		sliceAt[B](s.data[1], to)[from:],
		sliceAt[C](s.data[2], to)[from:],
	}
}

// Query4 visits the entities that have four components.
type Query4[A, B, C, D any] struct {
	query
	work func(Chunk4[A, B, C, D])
}

// Chunk4 is a run of rows as parallel slices.
type Chunk4[A, B, C, D any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
}

// Row4 is one entity's components.
type Row4[A, B, C, D any] struct {
	A *A
	B *B
	C *C
	D *D
}

// Get returns the components, so that a loop can name them.
func (r Row4[A, B, C, D]) Get() (*A, *B, *C, *D) { return r.A, r.B, r.C, r.D }

// NewQuery4 builds a query, registering its components. Build it once and keep it.
func NewQuery4[A, B, C, D any](w Store, filters ...Filter) *Query4[A, B, C, D] {
	q := new(Query4[A, B, C, D])
	q.init(w.world(), filters, Register[A](w).store, Register[B](w).store, Register[C](w).store, Register[D](w).store)
	return q
}

// Rows yields each entity with its components.
func (q *Query4[A, B, C, D]) Rows() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		for spans := q.begin(); len(spans) > 0; spans = spans[1:] {
			s := &spans[0]
			entities, a, b, c, d := s.entities, s.data[0], s.data[1], s.data[2], s.data[3]
			for i := range s.count {
				if !yield(*cell[Entity](entities, i), Row4[A, B, C, D]{
					cell[A](a, i), cell[B](b, i), cell[C](c, i), cell[D](d, i),
				}) {
					q.end()
					return
				}
			}
		}
		q.end()
	}
}

// First returns the first match, or zero and nil when there is none.
func (q *Query4[A, B, C, D]) First() (Entity, *A, *B, *C, *D) {
	e, data := q.first()
	return e, (*A)(data[0]), (*B)(data[1]), (*C)(data[2]), (*D)(data[3])
}

// Chunks yields the matches a table at a time, which is the fastest way through them.
func (q *Query4[A, B, C, D]) Chunks() iter.Seq[Chunk4[A, B, C, D]] {
	return func(yield func(Chunk4[A, B, C, D]) bool) {
		for spans := q.begin(); len(spans) > 0 && yield(q.chunk(&spans[0], 0, spans[0].count)); {
			spans = spans[1:]
		}
		q.end()
	}
}

// Parallel calls work with every match, in chunks spread over the world's lanes. See [Driver.SetLanes].
func (q *Query4[A, B, C, D]) Parallel(work func(Chunk4[A, B, C, D])) {
	q.work = work
	q.parallel(q)
}

func (q *Query4[A, B, C, D]) run(s *span, from, to int) { q.work(q.chunk(s, from, to)) }

func (*Query4[A, B, C, D]) chunk(s *span, from, to int) Chunk4[A, B, C, D] {
	return Chunk4[A, B, C, D]{
		s.entityList()[from:to],
		sliceAt[A](s.data[0], to)[from:],
		sliceAt[B](s.data[1], to)[from:],
		sliceAt[C](s.data[2], to)[from:],
		sliceAt[D](s.data[3], to)[from:],
	}
}
