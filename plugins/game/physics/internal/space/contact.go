package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Contact is two pieces that are close.
type Contact = dynamics.Contact[Manifold]

// Manifold is a contact's geometry, with the impulses of the last substep, from which the next one starts.
type Manifold struct {
	convex.Manifold
	Push, Drag [2]float32
	Roll       float32
	dynamics.Surface
	_ [4]byte
}

// Point is the middle of the contact.
func (m *Manifold) Point() geom.Vec2 { return m.Points[0].Lerp(m.Points[max(m.N-1, 0)&1], 0.5) }

// oneWayUp is the least Y of a normal on the solid side of a one-way piece.
const oneWayUp = 0.5

// Collide implements [dynamics.Dimension].
func (s *Space) Collide(lane int, slot int32, partners []int32, before, contacts []Contact) []Contact {
	a, search := &s.Bodies[slot], &s.searchers[lane]
	for _, other := range partners {
		b, start := &s.Bodies[other], len(contacts)
		// Looking ahead by the pair's motion lets it be stopped at the surface rather than pushed out of it
		// afterwards. What is beyond a body's own size is left to the sweep.
		ahead := wide.Min(a.Velocity.Sub(b.Velocity).Len()*s.Dt, a.Inner)
		if s.Objects[other].Kind == dynamics.Kinematic || len(b.Pieces) > 1 {
			ahead = a.Velocity.Sub(b.velocityAt(a.Center)).Len() * s.Dt
		}
		old := dynamics.With(before, s.Objects[other].Entity)
		for i := range a.Pieces {
			own, pieces := &a.Pieces[i], b.Pieces
			if b.Terrain != nil {
				area := swept(own.Bounds(), a.Velocity.Scale(s.Dt).ClampLen(a.Inner)).Grow(margin * s.Meter)
				pieces = search.found.piecesOf(s, other, area)
			}
			for j := range pieces {
				contacts = search.addContact(contacts, old, own, &pieces[j], ahead)
			}
		}
		if b.Terrain != nil {
			dynamics.SortContacts(contacts[start:])
		}
	}
	return contacts
}

func (s *searcher) addContact(contacts, before []Contact, own, piece *Piece, ahead float32) []Contact {
	if piece.Trigger {
		return contacts
	}
	var old *Manifold
	part := uint64(own.Part)<<32 | uint64(piece.Part)
	for i := range before {
		if before[i].Part == part {
			old = &before[i].Manifold
		}
	}
	var m convex.Manifold
	if !s.collide(&m, own, piece, margin*s.Meter+ahead, old != nil) || s.passes(own, piece, &m) {
		return contacts
	}
	contacts = append(contacts, Contact{})
	c, a, b := &contacts[len(contacts)-1], &s.Bodies[own.Body], &s.Bodies[piece.Body]
	c.A, c.B, c.Part = s.Objects[own.Body].Entity, s.Objects[piece.Body].Entity, part
	c.Touching = m.Gap() < slop*s.Meter && s.Objects[piece.Body].Kind != dynamics.Character
	for _, point := range m.Points[:m.N] {
		c.Speed = wide.Max(b.velocityAt(point).Sub(a.velocityAt(point)).Dot(m.Normal), c.Speed)
	}
	c.Manifold.Manifold = m
	c.Manifold.Surface = own.Against(piece.Surface, wide.Max(own.Radius, piece.Radius))
	c.Bounces = c.Manifold.Bounce > 0 && c.Speed > dynamics.MinBounce*s.Meter
	if old != nil && old.Normal.Dot(m.Normal) > 0.9 {
		c.Manifold.warm(old)
	}
	return contacts
}

// passes reports whether a piece is about to go by a corner, which a contact would take for a wall.
func (s *searcher) passes(own, piece *Piece, m *convex.Manifold) bool {
	if m.N > 1 || m.Gaps[0] <= slop*s.Meter {
		return false
	}
	a, b := &s.Bodies[own.Body], &s.Bodies[piece.Body]
	motion := a.Velocity.Sub(b.velocityAt(a.Center)).Scale(s.Dt)
	if -motion.Dot(m.Normal) <= m.Gaps[0] {
		return false
	}
	_, _, hit := convex.Cast(&own.Hull, motion, &piece.Hull, 0, slop*s.Meter/2)
	return !hit
}

// warm carries impulses over. Points are ordered along the surface, so they
// match by position unless their number has changed.
func (m *Manifold) warm(old *Manifold) {
	m.Roll = old.Roll
	if old.N == m.N {
		m.Push, m.Drag = old.Push, old.Drag
		return
	}
	deeper := 0
	if m.N == 2 && m.Gaps[1] < m.Gaps[0] {
		deeper = 1
	}
	m.Push[deeper], m.Drag[deeper] = old.Push[0]+old.Push[1], old.Drag[0]+old.Drag[1]
}

// collide is convex.Collide less what a body passes through: seams, and one-way
// pieces that it neither stands on nor comes down on.
func (s *searcher) collide(m *convex.Manifold, own, piece *Piece, within float32, standing bool) bool {
	*m = convex.Collide(&own.Hull, &piece.Hull, within, slop*s.Meter)
	if m.N == 0 {
		return false
	}
	if piece.OneWay && m.Normal.Y < oneWayUp || own.OneWay && -m.Normal.Y < oneWayUp ||
		(piece.OneWay || own.OneWay) && !standing && m.Gap() < -margin*s.Meter {
		return false
	}
	kind := s.Objects[piece.Body].Kind
	if kind != dynamics.Dynamic && m.Gap() < -own.inner/2 && !s.Objects[own.Body].Asleep {
		s.Bodies[own.Body].sunk = true
	}
	if kind != dynamics.Static || piece.N == 1 {
		return true
	}
	s.dropSeams(own, piece, m)
	if m.N > 0 && (m.Gap() > 0 || own.core.Sub(m.Points[0]).Dot(m.Normal) >= 0) {
		return true
	}
	// The nearest feature is a seam, or the shortest way out is through a thin
	// wall. What counts then is an open face that the body's centre is in front of.
	for edge, normal := range piece.Normals[:piece.N] {
		if own.core.Sub(piece.Points[edge]).Dot(normal) <= 0 || piece.OneWay && normal.Y < oneWayUp {
			continue
		}
		face := convex.Pierces(&own.Hull, &piece.Hull, int32(edge), within)
		s.dropSeams(own, piece, &face)
		if face.N > 0 {
			*m = face
			break
		}
	}
	return m.N > 0
}

func (s *searcher) dropSeams(own, piece *Piece, m *convex.Manifold) {
	for i := m.N - 1; i >= 0; i-- {
		if s.seam(s.Objects[own.Body].Filter, piece, m.Points[i], m.Normal) {
			m.Drop(i)
		}
	}
}
