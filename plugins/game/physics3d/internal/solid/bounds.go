package solid

import "github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"

// bounds is an upright box.
type bounds struct{ low, high Vec }

func around(centre, half Vec) bounds { return bounds{centre.sub(half), centre.add(half)} }

func (b bounds) centre() Vec { return b.low.add(b.high).scale(0.5) }
func (b bounds) half() Vec   { return b.high.sub(b.low).scale(0.5) }

// apart reports whether two boxes are more than some distance apart along an axis.
func (b *bounds) apart(c *bounds, by float64) bool {
	return b.low.X-c.high.X > by || c.low.X-b.high.X > by ||
		b.low.Y-c.high.Y > by || c.low.Y-b.high.Y > by ||
		b.low.Z-c.high.Z > by || c.low.Z-b.high.Z > by
}

// box is b for a tree, and a little larger, so that rounding loses nothing.
func (b bounds) box() bvh.Box {
	room := b.low.abs().add(b.high.abs()).scale(1e-6)
	return bvh.Box{Min: b.low.sub(room).Narrow(), Max: b.high.add(room).Narrow()}
}

// sweep is an upright box moving from t = 0 to t = limit. A query that has
// found a hit shortens it.
type sweep struct {
	from, half, motion Vec
	limit              float64
}

// box is where the sweep starts, with room for the rounding of its motion.
func (s *sweep) box() bvh.Box { return around(s.from, s.half.plus(s.motion.abs(), 1e-6)).box() }

// into returns a sweep that contains this one's image in a frame.
func (s *sweep) into(f *Frame) sweep {
	return sweep{f.Point(s.from), f.extent(s.half), f.vector(s.motion), s.limit}
}

// enters returns when the sweep first touches b, and whether it does.
func (s *sweep) enters(b *bounds) (float64, bool) {
	low, high := b.low.sub(s.half).sub(s.from), b.high.add(s.half).sub(s.from)
	first, last := bvh.Slab(0, s.limit, low.X, high.X, s.motion.X)
	first, last = bvh.Slab(first, last, low.Y, high.Y, s.motion.Y)
	first, last = bvh.Slab(first, last, low.Z, high.Z, s.motion.Z)
	return first, first <= last
}
