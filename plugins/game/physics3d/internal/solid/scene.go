package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
)

// Scene is the pieces of some objects, to query. Between changes, many goroutines may do so.
type Scene struct {
	Broad  *dynamics.Scene
	Pieces [][]Piece // by slot
}

// Filter says which objects a query may find.
type Filter struct {
	Layers   uint32 // any of these
	As       uint32 // the layers of the one that asks, which an object may ignore
	Triggers bool   // as well as solid objects
	Ignore   uint64 // an entity: it is skipped, with those that it carries
	Also     uint64 // another such
	Fixed    bool   // dynamic bodies are skipped
	Clear    bool   // a cast passes through whatever it starts in
}

func (f Filter) admits(o *dynamics.Object) bool {
	skips := func(id uint64) bool { return id != 0 && (uint64(o.Entity) == id || uint64(o.Carrier) == id) }
	ignores := o.Kind != dynamics.Character && o.Ignores&f.As != 0
	ignores = ignores || f.Fixed && o.Kind == dynamics.Dynamic
	return o.Layers&f.Layers != 0 && !ignores && (f.Triggers || !o.Trigger) && !skips(f.Ignore) && !skips(f.Also)
}

// Hit is a contact with an object.
type Hit struct {
	Contact
	ID       uint64  // its entity
	Fraction float64 // of a cast's motion
	part     part
}

// part names a convex part of an entity.
type part struct {
	role            uint8
	piece, triangle int
}

// before orders equally good hits, so that a tree's order never shows.
func (h *Hit) before(id uint64, p part) bool {
	byEntity := cmp.Or(cmp.Compare(h.ID, id), cmp.Compare(h.part.role, p.role))
	return cmp.Or(byEntity, cmp.Compare(h.part.piece, p.piece), cmp.Compare(h.part.triangle, p.triangle)) < 0
}

// visit calls found with every convex part, of the objects that it admits, that a sweep may touch. Found returns
// how much of the motion still matters. Mover is as [dynamics.Scene.Sweep] has it.
func (s *Scene) visit(mover int32, path sweep, admits func(int32) bool, found func(int32, part, Convex) float64) {
	if !(path.from.len()+path.half.len()+path.motion.len() < math.MaxFloat32) {
		return
	}
	s.Broad.Sweep(mover, path.box(), path.motion.Narrow(), func(slot int32) float32 {
		if admits(slot) {
			for i := range s.Pieces[slot] {
				s.Pieces[slot][i].parts(&path, func(triangle int, shape Convex) float64 {
					return found(slot, part{s.Broad.Objects[slot].Role, i, triangle}, shape)
				})
			}
		}
		return float32(path.limit)
	})
}

func (s *Scene) search(path sweep, f Filter, found func(id uint64, p part, shape Convex) float64) {
	objects := s.Broad.Objects
	admits := func(slot int32) bool { return f.admits(&objects[slot]) }
	s.visit(dynamics.None, path, admits, func(slot int32, p part, shape Convex) float64 {
		return found(uint64(objects[slot].Entity), p, shape)
	})
}

// Cast moves a shape until it is gap from an object, and returns the first that it meets.
func (s *Scene) Cast(shape Convex, motion Vec, gap float64, f Filter) (Hit, bool) {
	best := Hit{Fraction: 1}
	s.search(pathOf(&shape, motion, gap), f, func(id uint64, p part, other Convex) float64 {
		t, contact, ok := cast(shape, motion, &other, gap, best.Fraction)
		passes := f.Clear && contact.Distance < 0
		if ok && !passes && (best.ID == 0 || t < best.Fraction || !best.before(id, p)) {
			best = Hit{contact, id, t, p}
		}
		return best.Fraction
	})
	return best, best.ID != 0
}

// Deepest returns the contact that is nearest, or furthest inside, of those within gap.
func (s *Scene) Deepest(shape Convex, gap float64, f Filter) (Hit, bool) {
	best := Hit{Contact: Contact{Distance: gap}}
	s.search(pathOf(&shape, Vec{}, gap), f, func(id uint64, p part, other Convex) float64 {
		c := Separation(&shape, &other)
		if c.Distance < best.Distance || c.Distance == best.Distance && !best.before(id, p) {
			best = Hit{Contact: c, ID: id, part: p}
		}
		return 1
	})
	return best, best.ID != 0
}

// Overlaps appends the entities that a shape touches, in rising order.
func (s *Scene) Overlaps(ids []uint64, shape Convex, f Filter) []uint64 {
	start := len(ids)
	s.search(pathOf(&shape, Vec{}, 0), f, func(id uint64, _ part, other Convex) float64 {
		if (len(ids) == start || ids[len(ids)-1] != id) && Separation(&shape, &other).Distance <= 0 {
			ids = append(ids, id)
		}
		return 1
	})
	slices.Sort(ids[start:])
	return ids[:start+len(slices.Compact(ids[start:]))]
}

// Move is what a step would do to a piece.
type Move struct {
	Slot  int32 // of its object
	Shift Vec
	Near  float64 // the solver has dealt with what is within this distance
}

// Impact returns how much of a move a convex piece may make without passing through the objects that stop it.
// Each of those makes its own move meanwhile.
func (s *Scene) Impact(own *Piece, move Move, stops func(slot int32) bool, shiftOf func(slot int32) Vec) float64 {
	free, inner, shift := 1.0, own.inner(), move.Shift
	// Without a thin layer, it would catch on the seams of what it is sliding over.
	layer := min(dynamics.Skin, inner/4)
	shapes := [...]Convex{own.shrunk(layer), Sphere(own.Origin, inner/2), Sphere(own.Origin, 0)}
	s.visit(move.Slot, pathOf(&own.Convex, shift, 0), stops, func(slot int32, _ part, other Convex) float64 {
		motion := shift.sub(shiftOf(slot))
		// Of what is near, or only grazed, just its core must stay out, or at least its centre.
		for i := range shapes {
			t, at, hit := cast(shapes[i], motion, &other, 0, 1)
			closing := -motion.dot(at.Normal)
			if !hit && (i > 0 || at.Distance > 0) {
				break
			}
			if hit && i == 0 && t*closing > layer+move.Near && closing*(1-t) > inner/4 {
				free = min(free, t-layer/closing)
				break
			}
			if hit && i > 0 && (t > 0 || i == len(shapes)-1 && at.Distance >= 0) {
				free = min(free, t)
				break
			}
		}
		return 1
	})
	return free
}
