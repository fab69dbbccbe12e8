package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// fast reports whether a move is so long that contacts alone may not keep b out of things.
func (b *Body) fast(motion geom.Vec2) bool { return b.sunk || motion.LenSq() > b.Inner*b.Inner/4 }

// Sweep implements [dynamics.Dimension]. A fast body is left at the first thing that it would hit,
// with its velocity, for the next step's contacts.
func (s *Space) Sweep(lane int, slot int32) {
	a, search := &s.Bodies[slot], &s.searchers[lane]
	free := float32(1)
	for i := range a.Pieces {
		if own := &a.Pieces[i]; !own.OneWay {
			if a.fast(a.Shift) {
				search.sweepShift(a, own, &free)
			}
			// A corner that moves less than the body is thick cannot get through.
			if a.swing(a.Turn) > a.Inner+margin*s.Meter {
				search.sweepTurn(a, own, &free)
			}
		}
	}
	a.blocked = 1 - free
}

func (s *searcher) sweepShift(a *Body, own *Piece, free *float32) {
	s.along(own.Body, own.Bounds(), a.Shift, free, func(piece *Piece) {
		if motion := a.Shift.Sub(s.Bodies[piece.Body].Shift); a.fast(motion) && s.stops(own, piece) {
			*free = min(*free, s.impact(own, motion, piece))
		}
	})
}

func (s *searcher) stops(own, piece *Piece) bool {
	return !piece.Trigger && s.Stops(own.Body, piece.Body)
}

// impact is how much of a move one piece may make against another. One that
// already touches it, or only grazes it, is left to the solver; but then
// its core must stay out, or at the very least its centre.
func (s *searcher) impact(own *Piece, motion geom.Vec2, piece *Piece) float32 {
	core, center := convex.Circle(own.core, own.inner/2), convex.Circle(own.core, 0)
	for _, hull := range [...]*convex.Hull{&own.Hull, &core, &center} {
		fraction, at, hit := convex.Cast(hull, motion, &piece.Hull, 0, slop*s.Meter/2)
		if !hit && at.Gap > slop*s.Meter || piece.OneWay && (at.Normal.Y < oneWayUp || at.Gap < -margin*s.Meter) {
			break
		}
		grazes := hull == &own.Hull && -motion.Dot(at.Normal)*(1-fraction) < own.inner/4
		outside := fraction > 0 || hull == &center && at.Gap >= 0
		if hit && !grazes && outside && !s.seam(s.Objects[own.Body].Filter, piece, at.Point, at.Normal) {
			return fraction
		}
	}
	return 1
}

// sweepTurn lowers free to when a corner swings into something.
func (s *searcher) sweepTurn(a *Body, own *Piece, free *float32) {
	s.along(own.Body, own.Bounds().Grow(a.swing(a.Turn)), a.Shift, free, func(piece *Piece) {
		if s.stops(own, piece) {
			*free = s.turnImpact(a, own, piece, *free)
		}
	})
}

// turnImpact lowers limit to when a turning piece first touches another. Each round advances by what the fastest
// corners would need, so it never overshoots. One that touches already is the solver's.
func (s *searcher) turnImpact(a *Body, own, piece *Piece, limit float32) float32 {
	b := &s.Bodies[piece.Body]
	motion, arc := a.Shift.Sub(b.Shift), geom.Abs(a.Turn)*a.Outer+geom.Abs(b.Turn)*b.Outer
	for round, fraction := 0, float32(0); round < 64 && fraction < limit; round++ {
		hull, other := own.Hull, piece.Hull
		hull.Place(a.Center, geom.Direction(a.Turn*fraction), a.Center.AddScaled(motion, fraction))
		if b.Turn != 0 {
			other.Place(b.Center, geom.Direction(b.Turn*fraction), b.Center)
		}
		at := convex.Nearest(&hull, &other)
		if at.Gap > slop*s.Meter {
			fraction += (at.Gap - slop*s.Meter/2) / (arc + max(-motion.Dot(at.Normal), 0))
			continue
		}
		solid := !piece.OneWay || at.Normal.Y >= oneWayUp
		if round > 0 && solid && !s.seam(s.Objects[own.Body].Filter, piece, at.Point, at.Normal) {
			return fraction
		}
		break
	}
	return limit
}
