package dynamics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
)

// Contact is what one step tells the next about two pieces that are close. M is the dimension's manifold.
// Lists of contacts are sorted, so that two can be compared in one pass.
type Contact[M any] struct {
	Pair
	Manifold M
}

// Pair is the part of a contact that has no geometry. In a solid one A is dynamic, and is the lesser if both are.
type Pair struct {
	A, B     world.Entity
	Part     uint64  // tells apart the contacts between the pieces of two objects
	Speed    float32 // of approach, before the step
	Impulse  float32 // along the normal, over the step
	Role     uint8   // of B's object
	Touching bool    // rather than about to
	Trigger  bool
	Bounces  bool // in this step
	_        [4]byte
}

// compareEntities orders by slot, as objects are, and then by age.
func compareEntities(a, b world.Entity) int { return cmp.Compare(a<<32|a>>32, b<<32|b>>32) }

// compareEnds orders pairs by their entities alone.
func (p *Pair) compareEnds(q *Pair) int {
	if p.A != q.A {
		return compareEntities(p.A, q.A)
	}
	return compareEntities(p.B, q.B)
}

func compareContacts[M any](c, d *Contact[M]) int {
	if c.A != d.A || c.B != d.B {
		return c.compareEnds(&d.Pair)
	}
	return cmp.Or(cmp.Compare(c.Role, d.Role), cmp.Compare(c.Part, d.Part))
}

// SortContacts puts contacts in the order that every list of them has.
func SortContacts[M any](contacts []Contact[M]) {
	for i := 1; i < len(contacts); i++ {
		if compareContacts(&contacts[i-1], &contacts[i]) > 0 {
			slices.SortFunc(contacts, func(c, d Contact[M]) int { return compareContacts(&c, &d) })
			return
		}
	}
}

// With narrows the contacts of one object to those with another.
func With[M any](contacts []Contact[M], other world.Entity) []Contact[M] {
	for len(contacts) > 0 && contacts[0].B != other {
		contacts = contacts[1:]
	}
	end := 0
	for end < len(contacts) && contacts[end].B == other {
		end++
	}
	return contacts[:end]
}

// Memory is what each step leaves in the world for the next.
type Memory[M any] struct {
	Contacts world.List[Contact[M]] // solid pairs with a body that is awake
	Sleeping world.List[Contact[M]] // those of the others, which a step need not look at
	Overlaps world.List[Contact[M]] // pairs with a trigger or a character
	Stamps   world.List[stamp]      // of every object, in order
}

// Touching yields the contacts that touch or overlap, awake or asleep.
func (m *Memory[M]) Touching(s world.Source) iter.Seq[*Contact[M]] {
	return func(yield func(*Contact[M]) bool) {
		for _, list := range [...][]Contact[M]{m.Contacts.Items(s), m.Sleeping.Items(s), m.Overlaps.Items(s)} {
			for i := range list {
				if list[i].Touching && !yield(&list[i]) {
					return
				}
			}
		}
	}
}
