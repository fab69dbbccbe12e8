package world

import (
	"cmp"
	"slices"
	"unsafe"
)

// An index finds the entities whose component has a key, such as a name or a parent. It is not state: it is made
// at its first use, follows Spawn and Add from then on, and checks each entity that it is about to return. After
// a restore, or while the column is lent for writing, a lookup first compares it with the column.
type index struct {
	store *store
	rows  *query
	key   func(cell unsafe.Pointer) uint64

	first   map[uint64]Entity // by key: the head of its chain
	links   [2][]indexLink    // by partition and slot
	pending []Entity          // that were given the component since the last lookup
	current bool              // false when only comparing with the column will do
	lentAt  uint64            // the stamp under which the column was last lent for writing, or 0
}

type indexLink struct {
	entity         Entity
	key            uint64
	previous, next Entity
}

// Index finds entities by a key of their component T.
type Index[T any] struct{ index *index }

// NewIndex registers T as a component with an index, of which it may have one. A key of 0 is never found.
func NewIndex[T any](w Store, key func(*T) uint64) Index[T] {
	s := Register[T](w).store
	s.needy = true
	s.index = &index{
		store: s,
		rows:  &NewQuery1[T](w).query,
		key:   func(cell unsafe.Pointer) uint64 { return key((*T)(cell)) },
		first: map[uint64]Entity{},
	}
	return Index[T]{s.index}
}

// Find returns the first entity with a key that a query would visit, or zero.
func (x Index[T]) Find(key uint64) Entity { return x.index.find(key) }

// note says that an entity was given the component. Like lent and forget, it may be called on nil.
func (x *index) note(e Entity) {
	if x == nil || !x.current {
		return
	}
	x.pending = append(x.pending, e)
	if len(x.pending) > 64+len(x.links[Shared])+len(x.links[Local]) {
		x.forget()
	}
}

func (x *index) lent() {
	if x != nil {
		x.lentAt = x.store.world.stamp
	}
}

func (x *index) forget() {
	if x != nil {
		x.current = false
		x.pending = x.pending[:0]
	}
}

// update brings the index up to date.
func (x *index) update() {
	w := x.store.world
	w.mustBeAlone()
	if !x.current || x.lentAt != 0 {
		x.compare()
	}
	for _, e := range x.pending {
		if cell := x.store.peek(e); cell != nil {
			x.file(e, x.key(cell))
		}
	}
	x.current = true
	x.pending = x.pending[:0]
	if x.lentAt != w.stamp {
		x.lentAt = 0
	}
}

// compare files every entity that has the component, whether or not the running scope can see it.
func (x *index) compare() {
	w := x.store.world
	for p := range Partition(2) {
		for i, c := range x.store.columns[p] {
			if c == nil {
				continue
			}
			for row, e := range w.entitiesOf(w.tables[p][i]) {
				x.file(e, x.key(w.cell(c, uint32(row))))
			}
		}
	}
}

func (x *index) link(e Entity) *indexLink { return &x.links[e.Partition()][e.Index()] }

// file puts an entity at the head of a key's chain, unless it is in that chain.
func (x *index) file(e Entity, key uint64) {
	links := &x.links[e.Partition()]
	if missing := int(e.Index()) + 1 - len(*links); missing > 0 {
		*links = append(*links, make([]indexLink, missing)...)
	}
	l := x.link(e)
	if l.entity == e && l.key == key {
		return
	}
	x.unlink(l)
	if key == 0 {
		return
	}
	*l = indexLink{entity: e, key: key, next: x.first[key]}
	if l.next != 0 {
		x.link(l.next).previous = e
	}
	x.first[key] = e
}

func (x *index) unlink(l *indexLink) {
	switch {
	case l.entity == 0:
	case l.previous != 0:
		x.link(l.previous).next = l.next
	case l.next != 0:
		x.first[l.key] = l.next
	default:
		delete(x.first, l.key)
	}
	if l.next != 0 {
		x.link(l.next).previous = l.previous
	}
	*l = indexLink{}
}

// each yields, in no fixed order, the entities with a key that the running scope can see.
func (x *index) each(key uint64, yield func(Entity) bool) {
	x.update()
	rule := x.store.world.rule()
	for e := x.first[key]; e != 0; {
		l := x.link(e)
		next := l.next
		if cell := x.store.peek(e); cell == nil || x.key(cell) != key {
			x.unlink(l)
		} else if rule.allows(read, e.Partition()) && !yield(e) {
			return
		}
		e = next
	}
}

func (x *index) append(dst []Entity, key uint64) []Entity {
	start := len(dst)
	x.each(key, func(e Entity) bool {
		dst = append(dst, e)
		return true
	})
	slices.SortFunc(dst[start:], x.store.world.compareRows)
	return dst
}

// longChain is how many entities may share a key before a scan of the column finds the first one sooner.
const longChain = 32

// find returns the first entity with a key that a query would visit, or zero.
func (x *index) find(key uint64) (found Entity) {
	count := 0
	x.each(key, func(e Entity) bool {
		if found == 0 || x.store.world.compareRows(e, found) < 0 {
			found = e
		}
		count++
		return count < longChain
	})
	if count < longChain {
		return found
	}
	for _, s := range x.rows.survey() {
		for row, e := range s.entityList() {
			if x.key(unsafe.Add(s.data[0], uintptr(row)*x.store.size)) == key {
				return e
			}
		}
	}
	return 0
}

// compareRows orders live entities as queries visit them.
func (w *World) compareRows(a, b Entity) int {
	x, y := w.slotAt(a), w.slotAt(b)
	return cmp.Or(
		cmp.Compare(a.Partition(), b.Partition()),
		cmp.Compare(w.tables[a.Partition()][x.table].key, w.tables[b.Partition()][y.table].key),
		cmp.Compare(x.row, y.row),
	)
}
