package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// outer is how far b's core reaches from its centre: the radius of its longest arc when it turns.
func (b *Body) outer() float32 {
	var most float32
	for _, p := range b.Points[:b.N] {
		most = max(most, p.Sub(b.Center).LenSq())
	}
	return geom.Sqrt(most)
}

// swing is how far a turn may take a corner of b out of its box.
func (b *Body) swing(turn float32) float32 { return min(geom.Abs(turn), 2) * b.outer() }

// velocityAt is that of the point of the world p, if it moved with b.
func (b *Body) velocityAt(p geom.Vec2) geom.Vec2 {
	return b.Velocity.AddScaled(p.Sub(b.Center).Perp(), b.Spin)
}

// sweepTurn is how much of its move a body may make before a corner swings into
// something that does not yield. A corner that moves less than the body is thick cannot get through.
func (s *Space) sweepTurn(a *Body) (first float32) {
	first = 1
	if a.Turn == 0 || a.OneWay {
		return first
	}
	swing := a.swing(a.Turn)
	if swing <= a.Inner+margin*s.Meter {
		return first
	}
	s.along(a.Bounds().Grow(swing), a.Shift, &first, func(piece *Piece) {
		if b := &s.Bodies[piece.Body]; b.Kind != Dynamic && !piece.Trigger && !a.apart(b) {
			first = s.turnImpact(a, a.Shift.Sub(b.Shift), piece, first)
		}
	})
	return first
}

// turnImpact lowers limit to when a turning body first touches a piece; one that touches already is the
// solver's. Each round advances by what the body's fastest corner would need, so it never overshoots.
func (s *Space) turnImpact(a *Body, motion geom.Vec2, piece *Piece, limit float32) float32 {
	arc := geom.Abs(a.Turn) * a.outer()
	for round, fraction := 0, float32(0); round < 64 && fraction < limit; round++ {
		hull := a.Hull
		hull.Place(a.Center, geom.Direction(a.Turn*fraction), a.Center.AddScaled(motion, fraction))
		at := convex.Nearest(&hull, &piece.Hull)
		if at.Gap > slop*s.Meter {
			fraction += (at.Gap - slop*s.Meter/2) / (arc + positive(-motion.Dot(at.Normal)))
			continue
		}
		if round > 0 && (!piece.OneWay || at.Normal.Y >= oneWayUp) && !s.seam(a.Filter, piece, at.Point, at.Normal) {
			return fraction
		}
		break
	}
	return limit
}
