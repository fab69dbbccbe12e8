package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
)

// senses reports whether an object looks for its own overlaps.
func senses(o *dynamics.Object) bool { return o.Trigger || o.Kind == dynamics.Character }

// findOverlaps lists what triggers and characters touch now that all have moved.
func (s *searcher) findOverlaps() {
	s.overlaps = s.overlaps[:0]
	for _, slot := range s.Triggers {
		s.sense(slot)
	}
	for _, slot := range s.Characters {
		if !s.Objects[slot].Trigger {
			s.sense(slot)
		}
	}
	for _, slot := range s.Terrains {
		if s.Bodies[slot].Terrain.Senses() {
			s.senseTerrain(slot)
		}
	}
}

// sense adds the overlaps of a trigger or a character. Each pair of those comes in one order only.
func (s *searcher) sense(slot int32) {
	a := &s.Objects[slot]
	s.near(RectOf(a.Reach).Grow(margin*s.Meter), func(piece *Piece) {
		b := &s.Objects[piece.Body]
		if (a.Kind != dynamics.Static || b.Kind != dynamics.Static) && (!senses(b) || a.Entity < b.Entity) {
			s.addOverlaps(slot, piece)
		}
	})
}

// senseTerrain adds the overlaps of the other moving bodies with a terrain's triggers.
func (s *searcher) senseTerrain(terrain int32) {
	for _, slot := range s.Order {
		if a := &s.Objects[slot]; a.Kind != dynamics.Static && !senses(a) {
			pieces := s.found.piecesOf(s.Space, terrain, RectOf(a.Reach))
			for i := range pieces {
				if pieces[i].Trigger {
					s.addOverlaps(slot, &pieces[i])
				}
			}
		}
	}
}

func (s *searcher) addOverlaps(slot int32, piece *Piece) {
	a, b := &s.Objects[slot], &s.Objects[piece.Body]
	if a.Apart(b) {
		return
	}
	for i := range s.Bodies[slot].Pieces {
		own := &s.Bodies[slot].Pieces[i]
		at, ok := s.overlap(own, piece)
		if !ok {
			continue
		}
		var c Contact
		c.A, c.B, c.Part = a.Entity, b.Entity, uint64(own.Part)<<32|uint64(piece.Part)
		c.Touching, c.Trigger = true, own.Trigger || piece.Trigger
		c.Speed = max(0, s.Bodies[piece.Body].Velocity.Sub(s.Bodies[slot].Velocity).Dot(at.Normal))
		c.Manifold.Normal, c.Manifold.Points[0] = at.Normal, at.Point
		s.overlaps = append(s.overlaps, c)
	}
}

func (s *searcher) overlap(own, piece *Piece) (convex.Approach, bool) {
	at := convex.Nearest(&own.Hull, &piece.Hull)
	if !own.Trigger && !piece.Trigger {
		return at, at.Gap < (skin+slop)*s.Meter && (!piece.OneWay || at.Normal.Y >= oneWayUp && at.Gap > 0) &&
			!s.seam(s.Objects[own.Body].Filter, piece, at.Point, at.Normal)
	}
	if at.Gap < 0 {
		return at, true
	}
	// A fast body may have gone right through. Looking back along its move finds
	// that; if it also overlapped at the start, it has merely left.
	back := s.Bodies[piece.Body].Shift.Sub(s.Bodies[own.Body].Shift)
	if back.Len() <= max(own.inner, piece.inner)/2 && back.Len() <= min(own.inner, piece.inner) {
		return at, false
	}
	if _, at, hit := convex.Cast(&own.Hull, back, &piece.Hull, -slop*s.Meter, slop*s.Meter/2); hit {
		start := own.Hull
		start.Move(back)
		return at, convex.Nearest(&start, &piece.Hull).Gap >= 0
	}
	return at, false
}
