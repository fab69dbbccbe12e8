package space

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Query says which pieces a cast or an overlap test sees.
type Query struct {
	Layers   uint32       // any of these; zero means all
	Except   world.Entity // is skipped, with those that it carries
	Triggers bool
}

func (q Query) sees(o *dynamics.Object, piece *Piece) bool {
	skipped := q.Except != 0 && (o.Entity == q.Except || o.Carrier == q.Except)
	return !skipped && (q.Layers == 0 || o.Layers&q.Layers != 0) && (q.Triggers || !piece.Trigger)
}

// Hit is where a cast stopped.
type Hit struct {
	Body     int32
	Fraction float32
	convex.Approach
}

// Cast finds the first piece that hull meets on a move. It passes out of pieces
// that it starts in, and through one-way pieces except from above.
func (s *Space) Cast(hull *convex.Hull, motion geom.Vec2, q Query) (first Hit, ok bool) {
	first.Fraction = 1
	search, tolerance := &s.searchers[0], slop*s.Meter/20
	filter := dynamics.Filter{Ignores: ^cmp.Or(q.Layers, math.MaxUint32)}
	search.along(dynamics.None, hull.Bounds().Grow(tolerance), motion, &first.Fraction, func(piece *Piece) {
		if !q.sees(&s.Objects[piece.Body], piece) {
			return
		}
		fraction, at, hit := convex.Cast(hull, motion, &piece.Hull, 0, tolerance)
		if hit && (!ok || fraction < first.Fraction) && (fraction > 0 || at.Gap >= -slop*s.Meter) &&
			(!piece.OneWay || at.Normal.Y >= oneWayUp) && !search.seam(filter, piece, at.Point, at.Normal) {
			first, ok = Hit{piece.Body, fraction, at}, true
		}
	})
	return first, ok
}

// Overlapping appends the entities that hull overlaps, in the order of their handles.
func (s *Space) Overlapping(found []world.Entity, hull *convex.Hull, q Query) []world.Entity {
	start := len(found)
	s.Visit(hull.Bounds(), func(piece *Piece) {
		if o := &s.Objects[piece.Body]; q.sees(o, piece) && convex.Nearest(hull, &piece.Hull).Gap <= 0 {
			found = append(found, o.Entity)
		}
	})
	slices.Sort(found[start:])
	return found[:start+len(slices.Compact(found[start:]))]
}

// Visit goes through the pieces that may reach into an area.
func (s *Space) Visit(area geom.Rect, visit func(*Piece)) { s.searchers[0].near(area, visit) }
