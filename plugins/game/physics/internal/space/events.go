package space

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
)

// Event is two bodies starting or ceasing to touch, however many of their pieces do.
type Event struct {
	Contact
	Began bool
	Speed float32 // of approach along the normal, when they began
}

// alert reports whether b looks for its own overlaps.
func (b *Body) alert() bool { return b.N > 0 && (b.Trigger || b.Kind == Character) }

// sensedPair is true of each pair with a trigger or a character in one order only.
func sensedPair(a, b *Body, piece *Piece) bool {
	if !a.alert() {
		return piece.Trigger
	}
	return (a.Kind != Static || b.Kind != Static) && (!b.alert() || a.ID < b.ID)
}

// findOverlaps lists what triggers and characters touch now that all have moved.
func (s *Space) findOverlaps() {
	s.Overlaps = s.Overlaps[:0]
	for _, i := range s.order {
		a := &s.Bodies[i]
		var near []*Piece
		if a.alert() {
			near = s.found.near(s, s.tree.box(i).Grow(margin*s.Meter))
		} else if a.Kind != Static && a.N > 0 && len(s.Terrains) > 0 {
			near = s.found.nearTerrain(s, swept(a.Bounds(), a.Shift.Neg()))
		}
		for _, piece := range s.partners(a, near, sensedPair) {
			if at, ok := s.overlap(a, piece); ok {
				s.Overlaps = append(s.Overlaps, Contact{
					A: a.ID, B: s.Bodies[piece.Body].ID, Part: piece.Part, Point: at.Point, Normal: at.Normal,
					Touching: true, Trigger: a.Trigger || piece.Trigger,
				})
			}
		}
	}
}

func (s *Space) overlap(a *Body, piece *Piece) (convex.Approach, bool) {
	b := &s.Bodies[piece.Body]
	at := convex.Nearest(&a.Hull, &piece.Hull)
	if !a.Trigger && !piece.Trigger {
		return at, at.Gap < (skin+slop)*s.Meter && (!piece.OneWay || at.Normal.Y >= oneWayUp && at.Gap > 0) &&
			!s.seam(a.Filter, piece, at.Point, at.Normal)
	}
	if at.Gap < 0 {
		return at, true
	}
	// A fast body may have gone right through. Looking back along its move finds
	// that; if it also overlapped at the start, it has merely left.
	back := b.Shift.Sub(a.Shift)
	if back.Len() <= max(a.Inner, b.Inner)/2 && back.Len() <= min(a.Inner, b.Inner) {
		return at, false
	}
	if _, at, hit := convex.Cast(&a.Hull, back, &piece.Hull, -slop*s.Meter, slop*s.Meter/2); hit {
		start := a.Hull
		start.Move(back)
		return at, convex.Nearest(&start, &piece.Hull).Gap >= 0
	}
	return at, false
}

// report adds the events that lead from one list of contacts to the next.
func (s *Space) report(before, after []Contact) {
	for i, j := 0, 0; i < len(before) || j < len(after); {
		var key *Contact
		if j == len(after) || i < len(before) && cmp.Or(cmp.Compare(before[i].A, after[j].A), cmp.Compare(before[i].B, after[j].B)) < 0 {
			key = &before[i]
		} else {
			key = &after[j]
		}
		var was, is [2]int
		was, i = touches(before, i, key)
		is, j = touches(after, j, key)
		for k := range is {
			if is[k] >= 0 && was[k] < 0 {
				s.Events = append(s.Events, Event{after[is[k]], true, s.speed(after, is[k])})
			} else if is[k] < 0 && was[k] >= 0 {
				s.Events = append(s.Events, Event{Contact: before[was[k]]})
			}
		}
	}
}

// touches goes through the contacts between key's bodies that start at i. It
// returns the first solid one and the first sensed one that touch, or -1 for each.
func touches(contacts []Contact, i int, key *Contact) (first [2]int, next int) {
	first = [2]int{-1, -1}
	for ; i < len(contacts) && contacts[i].A == key.A && contacts[i].B == key.B; i++ {
		k := 0
		if contacts[i].Trigger {
			k = 1
		}
		if contacts[i].Touching && first[k] < 0 {
			first[k] = i
		}
	}
	return first, i
}

func (s *Space) speed(contacts []Contact, i int) float32 {
	c := &contacts[i]
	if c.Points > 0 {
		return s.pairs[i].speed
	}
	return max(0, s.Find(c.B).Velocity.Sub(s.Find(c.A).Velocity).Dot(c.Normal))
}
