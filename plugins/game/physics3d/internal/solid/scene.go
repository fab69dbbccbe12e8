package solid

import (
	"math"
	"slices"
)

// Body is one thing to collide with: a convex shape, or a mesh or a field in a frame.
type Body struct {
	ID      uint64 // unique, and not zero
	Carrier uint64 // the ID of the walker that carries it, or zero
	Layers  uint32
	Trigger bool

	Convex Convex
	Mesh   *Mesh
	Field  Field
	Frame  Frame

	inverse Frame
	box     bounds
}

// IsConvex reports whether the body is its Convex.
func (b *Body) IsConvex() bool { return b.Mesh == nil && b.Field.Heights == nil }

// Scene is a set of bodies to query, in numbered slots. It is for one goroutine.
type Scene struct {
	bodies []Body
	free   []int
	tree   tree    // of the first slots; the few after them are tried one by one
	built  float64 // the tree's cost when it was new
}

// maxLoose is how many slots may be outside the tree.
const maxLoose = 32

// Add returns an empty slot.
func (s *Scene) Add() int {
	if last := len(s.free) - 1; last >= 0 {
		slot := s.free[last]
		s.free = s.free[:last]
		return slot
	}
	s.bodies = append(s.bodies, Body{})
	return len(s.bodies) - 1
}

// Remove gives a slot back.
func (s *Scene) Remove(slot int) {
	s.bodies[slot], s.free = Body{box: s.bodies[slot].box}, append(s.free, slot)
}

// Body returns what is in slot i, to be read.
func (s *Scene) Body(i int) *Body { return &s.bodies[i] }

// Set fills slot i. A body that is not finite, or is a flattened surface, meets nothing.
func (s *Scene) Set(i int, b Body) {
	b.box = b.Convex.bounds()
	if !b.IsConvex() {
		local := b.Field.bounds()
		if b.Mesh != nil {
			local = b.Mesh.tree.nodes[0].bounds
		}
		b.box, b.inverse = around(b.Frame.Point(local.centre()), b.Frame.extent(local.half())), b.Frame.Inverse()
	}
	if size := b.box.low.len() + b.box.high.len() + b.inverse.Origin.len(); !(size < math.MaxFloat64) {
		b = Body{ID: b.ID}
	}
	if s.bodies[i] = b; i < len(s.tree.leaves) {
		s.tree.move(i, b.box)
	}
}

// visit is as [tree.visit], over all the slots. It builds the tree again when
// changes have made it poor.
func (s *Scene) visit(path sweep, found func(slot int) float64) {
	if len(s.bodies) > len(s.tree.leaves)+maxLoose || s.tree.cost > 1.5*s.built+1 {
		s.tree.build(len(s.bodies), func(i int) bounds { return s.bodies[i].box })
		s.built = s.tree.cost
	}
	for i := len(s.tree.leaves); i < len(s.bodies); i++ {
		if _, ok := path.enters(&s.bodies[i].box); ok {
			path.limit = found(i)
		}
	}
	s.tree.visit(path, found)
}

// Filter says which bodies a query may find.
type Filter struct {
	Layers   uint32 // any of these
	Triggers bool   // as well as solid bodies
	Ignore   uint64 // an ID: that body is skipped, with those that it carries
}

func (f Filter) admits(b *Body) bool {
	return b.Layers&f.Layers != 0 && (f.Triggers || !b.Trigger) && (f.Ignore == 0 || b.ID != f.Ignore && b.Carrier != f.Ignore)
}

// Hit is a contact with a body.
type Hit struct {
	Contact
	ID       uint64
	Fraction float64 // of a cast's motion
	part     int     // the triangle
}

// before orders equally good hits, so that the tree's order never shows.
func (h *Hit) before(id uint64, part int) bool { return h.ID < id || h.ID == id && h.part < part }

// pieces calls found with every convex piece that a shape, grown by margin, may
// touch on its way. found returns how much of the motion still matters.
func (s *Scene) pieces(shape *Convex, motion Vec, margin float64, f Filter, found func(b *Body, part int, piece Convex) float64) {
	box := shape.bounds()
	margin += 4 * castTolerance
	path := sweep{box.centre(), box.half().add(Vec{margin, margin, margin}), motion, 1}
	if !(path.from.len()+path.half.len()+motion.len() < math.MaxFloat64) {
		return
	}
	s.visit(path, func(i int) float64 {
		b := &s.bodies[i]
		triangle := func(part int, p, q, r Vec) float64 {
			path.limit = found(b, part, Triangle(b.Frame.Point(p), b.Frame.Point(q), b.Frame.Point(r)))
			return path.limit
		}
		switch {
		case !f.admits(b):
		case b.IsConvex():
			path.limit = found(b, 0, b.Convex)
		case b.Mesh != nil:
			b.Mesh.tree.visit(path.into(&b.inverse), func(part int) float64 {
				p, q, r := b.Mesh.corners(part)
				return triangle(part, p, q, r)
			})
		default:
			b.Field.visit(path.into(&b.inverse), func(part int) float64 {
				p, q, r := b.Field.corners(part)
				return triangle(part, p, q, r)
			})
		}
		return path.limit
	})
}

// Cast moves a shape until it is gap from a body, and returns the first that it meets.
func (s *Scene) Cast(shape Convex, motion Vec, gap float64, f Filter) (Hit, bool) {
	best := Hit{Fraction: 1}
	s.pieces(&shape, motion, gap, f, func(b *Body, part int, piece Convex) float64 {
		t, contact, ok := cast(shape, motion, &piece, gap, best.Fraction)
		if ok && (best.ID == 0 || t < best.Fraction || !best.before(b.ID, part)) {
			best = Hit{contact, b.ID, t, part}
		}
		return best.Fraction
	})
	return best, best.ID != 0
}

// Deepest returns the contact that is nearest, or furthest inside, of those within gap.
func (s *Scene) Deepest(shape Convex, gap float64, f Filter) (Hit, bool) {
	best := Hit{Contact: Contact{Distance: gap}}
	s.pieces(&shape, Vec{}, gap, f, func(b *Body, part int, piece Convex) float64 {
		if c := Separation(&shape, &piece); c.Distance < best.Distance || c.Distance == best.Distance && !best.before(b.ID, part) {
			best = Hit{Contact: c, ID: b.ID, part: part}
		}
		return 1
	})
	return best, best.ID != 0
}

// Overlaps appends the IDs of the bodies that a shape touches, in rising order.
func (s *Scene) Overlaps(ids []uint64, shape Convex, f Filter) []uint64 {
	start := len(ids)
	s.pieces(&shape, Vec{}, 0, f, func(b *Body, _ int, piece Convex) float64 {
		if (len(ids) == start || ids[len(ids)-1] != b.ID) && Separation(&shape, &piece).Distance <= 0 {
			ids = append(ids, b.ID)
		}
		return 1
	})
	slices.Sort(ids[start:])
	return ids
}
