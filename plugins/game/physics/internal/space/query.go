package space

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Query says which pieces a cast or an overlap test sees.
type Query struct {
	Layers   uint32 // any of these; zero means all
	Except   uint64 // the ID of a body, which is skipped with those that it carries
	Triggers bool
}

func (q Query) sees(b *Body, piece *Piece) bool {
	return (q.Except == 0 || b.ID != q.Except && b.Carrier != q.Except) && (q.Layers == 0 || b.Layers&q.Layers != 0) && (q.Triggers || !piece.Trigger)
}

// Hit is where a cast stopped.
type Hit struct {
	Body     *Body
	Fraction float32
	convex.Approach
}

// Cast finds the first piece that hull meets on a move. It passes out of pieces
// that it starts in, and through one-way pieces except from above.
func (s *Space) Cast(hull *convex.Hull, motion geom.Vec2, q Query) (first Hit, ok bool) {
	first.Fraction = 1
	tolerance := slop * s.Meter / 20
	s.along(hull.Bounds().Grow(tolerance), motion, &first.Fraction, func(piece *Piece) {
		b := &s.Bodies[piece.Body]
		if !q.sees(b, piece) {
			return
		}
		fraction, at, hit := convex.Cast(hull, motion, &piece.Hull, 0, tolerance)
		if hit && (!ok || fraction < first.Fraction) && (fraction > 0 || at.Gap >= -slop*s.Meter) &&
			(!piece.OneWay || at.Normal.Y >= oneWayUp) && !s.seam(Filter{Ignores: ^cmp.Or(q.Layers, math.MaxUint32)}, piece, at.Point, at.Normal) {
			first, ok = Hit{b, fraction, at}, true
		}
	})
	return first, ok
}

// Overlapping appends the IDs of the bodies that hull overlaps, in order.
func (s *Space) Overlapping(ids []uint64, hull *convex.Hull, q Query) []uint64 {
	start := len(ids)
	for _, piece := range s.found.near(s, hull.Bounds()) {
		if b := &s.Bodies[piece.Body]; q.sees(b, piece) && convex.Nearest(hull, &piece.Hull).Gap <= 0 {
			ids = append(ids, b.ID)
		}
	}
	slices.Sort(ids[start:])
	return ids[:start+len(slices.Compact(ids[start:]))]
}

// Near lists the pieces that may reach into an area. They are valid until the next call on s.
func (s *Space) Near(area geom.Rect) []*Piece { return s.found.near(s, area) }
