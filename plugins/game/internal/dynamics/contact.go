package dynamics

import (
	"cmp"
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

// Lists returns all of the contacts.
func (m *Memory[M]) Lists(s world.Source) [3][]Contact[M] {
	return [...][]Contact[M]{m.Contacts.Items(s), m.Sleeping.Items(s), m.Overlaps.Items(s)}
}

// Event is two entities starting or ceasing to touch, however many of their pieces do.
// It has the geometry of the first of those, and the greatest speed and the whole impulse of them all.
type Event[M any] struct {
	Contact[M]
	Began bool
}

// report appends the events that lead from one list of contacts to the next.
func report[M any](events []Event[M], before, after []Contact[M]) []Event[M] {
	for len(before) > 0 || len(after) > 0 {
		var was, is []Contact[M]
		switch {
		case len(before) > 0 && len(after) > 0 && before[0].A == after[0].A && before[0].B == after[0].B:
			was, is = leading(before), leading(after)
		case len(after) == 0 || len(before) > 0 && before[0].compareEnds(&after[0].Pair) < 0:
			was = leading(before)
		default:
			is = leading(after)
		}
		before, after = before[len(was):], after[len(is):]
		if len(was) == 1 && len(is) == 1 && was[0].Touching == is[0].Touching && was[0].Trigger == is[0].Trigger {
			continue
		}
		for _, trigger := range [...]bool{false, true} {
			old, touched := summary(was, trigger)
			now, touches := summary(is, trigger)
			if touches && !touched {
				events = append(events, Event[M]{now, true})
			} else if touched && !touches {
				old.Speed, old.Impulse = 0, 0
				events = append(events, Event[M]{Contact: old})
			}
		}
	}
	return events
}

// leading is the contacts at the start of a list that are between the same two entities.
func leading[M any](contacts []Contact[M]) []Contact[M] {
	n := 1
	for n < len(contacts) && contacts[n].A == contacts[0].A && contacts[n].B == contacts[0].B {
		n++
	}
	return contacts[:n]
}

// summary sums up those of a pair's contacts that touch, either the solid ones or the triggers.
func summary[M any](contacts []Contact[M], trigger bool) (sum Contact[M], touching bool) {
	for i := range contacts {
		switch c := &contacts[i]; {
		case !c.Touching || c.Trigger != trigger:
		case !touching:
			sum, touching = *c, true
		default:
			sum.Speed = max(sum.Speed, c.Speed)
			sum.Impulse += c.Impulse
		}
	}
	return sum, touching
}
