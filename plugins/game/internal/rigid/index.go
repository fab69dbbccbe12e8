package rigid

import (
	"iter"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/game"
)

// Event is a contact that can be turned to face either of its entities.
type Event[C any] interface {
	For(e game.Entity) (C, bool)
}

// Index files contacts by entity, once for each run of a system that asks. Lanes may ask at once.
type Index[C Event[C]] struct {
	// Fill adds all of the contacts that the running system can see.
	Fill func(t *game.Tick)

	mutex    sync.Mutex
	serial   uint64 // of the system's run, plus one
	contacts []C
	entries  []entry
	lists    []list // by the entity's index
}

// entry is one end of a contact: end i is of contact i/2.
type entry struct {
	owner uint32 // the entity's index
	next  int32  // the owner's next entry, plus one
}

// list is an entity's first and last entries, plus one.
type list struct{ first, last int32 }

// Add files a contact between two entities.
func (x *Index[C]) Add(c C, a, b game.Entity) {
	x.contacts = append(x.contacts, c)
	for _, owner := range [...]uint32{a.Index(), b.Index()} {
		for int(owner) >= len(x.lists) {
			x.lists = append(x.lists, list{})
		}
		x.entries = append(x.entries, entry{owner: owner})
		l, added := &x.lists[owner], int32(len(x.entries))
		if l.first == 0 {
			l.first = added
		} else {
			x.entries[l.last-1].next = added
		}
		l.last = added
	}
}

// first returns an entity's first entry, plus one. Without a tick it cannot tell that the index is good, and fills it.
func (x *Index[C]) first(t *game.Tick, e game.Entity) int32 {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if t == nil || x.serial != t.Serial()+1 {
		for _, old := range x.entries {
			x.lists[old.owner] = list{}
		}
		x.contacts, x.entries = x.contacts[:0], x.entries[:0]
		x.Fill(t)
	}
	if t != nil {
		x.serial = t.Serial() + 1
	}
	if int(e.Index()) >= len(x.lists) {
		return 0
	}
	return x.lists[e.Index()].first
}

// Of yields the contacts that involve e and that keep accepts, each as e sees it.
func (x *Index[C]) Of(t *game.Tick, e game.Entity, keep func(C) bool) iter.Seq[C] {
	return func(yield func(C) bool) {
		for at := x.first(t, e); at != 0; at = x.entries[at-1].next {
			if c, ok := x.contacts[(at-1)/2].For(e); ok && keep(c) && !yield(c) {
				return
			}
		}
	}
}
