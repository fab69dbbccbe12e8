package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// stop cuts a body's move short.
type stop struct {
	body     *Body
	fraction float32
}

// fast reports whether a move is so long that contacts alone may not keep b out of things.
func (b *Body) fast(motion geom.Vec2) bool { return b.sunk || motion.LenSq() > b.Inner*b.Inner/4 }

// stopFastBodies sweeps each fast body along its move and leaves it at the
// first thing that it would hit, with its velocity, for the next step's contacts.
func (s *Space) stopFastBodies() {
	s.stops = s.stops[:0]
	for i := range s.Bodies {
		if a := &s.Bodies[i]; a.Kind == Dynamic && a.N > 0 && !a.Trigger {
			if fraction := min(s.sweep(a), s.sweepTurn(a)); fraction < 1 {
				s.stops = append(s.stops, stop{a, fraction})
			}
		}
	}
	// Only now, so that two bodies that meet both measure against the other's whole move.
	for _, stop := range s.stops {
		stop.body.Shift = stop.body.Shift.Scale(stop.fraction)
		stop.body.Turn *= stop.fraction
	}
}

func (s *Space) sweep(a *Body) (first float32) {
	first = 1
	if !a.fast(a.Shift) {
		return first
	}
	s.along(a.Bounds(), a.Shift, &first, func(piece *Piece) {
		if b := &s.Bodies[piece.Body]; !piece.Trigger && !a.OneWay && !a.apart(b) {
			if motion := a.Shift.Sub(b.Shift); a.fast(motion) {
				first = min(first, s.impact(a, motion, piece))
			}
		}
	})
	return first
}

// impact is how much of a move a body may make against one piece. A body that
// already touches the piece, or only grazes it, is left to the solver; but then
// its core must stay out, or at the very least its centre.
func (s *Space) impact(a *Body, motion geom.Vec2, piece *Piece) float32 {
	core, center := convex.Circle(a.Center, a.Inner/2), convex.Circle(a.Center, 0)
	for _, hull := range [...]*convex.Hull{&a.Hull, &core, &center} {
		fraction, at, hit := convex.Cast(hull, motion, &piece.Hull, 0, slop*s.Meter/2)
		if !hit && at.Gap > slop*s.Meter || piece.OneWay && (at.Normal.Y < oneWayUp || at.Gap < -margin*s.Meter) {
			break
		}
		grazes := hull == &a.Hull && -motion.Dot(at.Normal)*(1-fraction) < a.Inner/4
		if hit && !grazes && (fraction > 0 || hull == &center && at.Gap >= 0) && !s.seam(a.Filter, piece, at.Point, at.Normal) {
			return fraction
		}
	}
	return 1
}

// along visits the pieces that a box may meet on a move, as far as the fraction
// *limit, which visit may lower. It may visit a piece twice. Terrain is searched
// a few pieces' length at a time, or a long diagonal would make all of it; but no
// less than the box's own length, or tiny pieces would take for ever.
func (s *Space) along(box geom.Rect, motion geom.Vec2, limit *float32, visit func(*Piece)) {
	s.found.indexes = s.tree.query(s.found.indexes[:0], swept(box, motion))
	for _, i := range s.found.indexes {
		if enter, leave := crossing(box, motion, s.tree.box(i)); enter <= min(leave, *limit) {
			visit(&s.Bodies[i].Piece)
		}
	}
	for _, terrain := range s.Terrains {
		enter, leave := crossing(box, motion, terrain.Bounds())
		stride := max(min(max(4*terrain.Grain(), box.Size().Len())/motion.Len(), 1), 1e-6)
		for from := enter; from <= min(leave, *limit); from += stride {
			area := swept(box.Move(motion.Scale(from)), motion.Scale(min(stride, 1-from)))
			s.found.terrain = terrain.Append(s.found.terrain[:0], area)
			for i := range s.found.terrain {
				visit(&s.found.terrain[i])
			}
		}
	}
}

// crossing is the part of a move, within 0 to 1, during which box touches target.
func crossing(box geom.Rect, motion geom.Vec2, target geom.Rect) (enter, leave float32) {
	lo, hi := target.Min.Sub(box.Max), target.Max.Sub(box.Min)
	enter, leave = 0, 1
	for _, axis := range [...][3]float32{{lo.X, hi.X, motion.X}, {lo.Y, hi.Y, motion.Y}} {
		if axis[2] != 0 {
			a, b := axis[0]/axis[2], axis[1]/axis[2]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if axis[0] > 0 || axis[1] < 0 {
			return 1, 0
		}
	}
	return enter, leave
}
