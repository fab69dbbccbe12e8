package space

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Contact is what one step tells the next about a pair that is close. Lists of
// contacts are sorted by A, B and Part, so two can be compared in one pass.
type Contact struct {
	A, B     uint64
	Part     uint32
	Stamp    uint32 // of both bodies; while it holds, a sleeping pair is not looked at
	Point    geom.Vec2
	Normal   geom.Vec2  // out of B, towards A
	Push     [2]float32 // impulses of the last substep, from which the next one starts
	Drag     [2]float32
	Points   uint8
	Touching bool // rather than about to
	Trigger  bool
	_        [5]byte
}

func (c *Contact) compare(d *Contact) int {
	switch {
	case c.A != d.A:
		return cmp.Compare(c.A, d.A)
	case c.B != d.B:
		return cmp.Compare(c.B, d.B)
	}
	return cmp.Compare(c.Part, d.Part)
}

// pair is this step's view of the Contact with the same index.
type pair struct {
	a, b     int32
	manifold convex.Manifold // empty for a pair that was left asleep
	speed    float32         // of approach, before the step
}

// findContacts pairs each dynamic body with the solid pieces near it.
func (s *Space) findContacts(dt float32, before []Contact) {
	s.Contacts, s.pairs = s.Contacts[:0], s.pairs[:0]
	for _, i := range s.order {
		a := &s.Bodies[i]
		if a.Kind != Dynamic || a.N == 0 || a.Trigger {
			continue
		}
		// Pieces beyond a body's own size are left to stopFastBodies.
		area := swept(a.Bounds(), a.Velocity.Scale(dt).ClampLen(a.Inner)).Grow(margin * s.Meter)
		for _, piece := range s.partners(a, s.found.near(s, area), solidPair) {
			c := Contact{A: a.ID, B: s.Bodies[piece.Body].ID, Part: piece.Part}
			for len(before) > 0 && before[0].compare(&c) < 0 {
				s.disturb(&before[0])
				before = before[1:]
			}
			var old *Contact
			if len(before) > 0 && before[0].compare(&c) == 0 {
				old, before = &before[0], before[1:]
			}
			s.addContact(dt, &c, old, a, piece)
		}
	}
	for i := range before {
		s.disturb(&before[i])
	}
}

// solidPair is true of each pair with a dynamic body in one order only.
func solidPair(a, b *Body, piece *Piece) bool {
	return !piece.Trigger && (b.Kind != Dynamic || a.ID < b.ID)
}

// partners picks and sorts the pieces that a is to be paired with.
func (s *Space) partners(a *Body, pieces []*Piece, wanted func(a, b *Body, piece *Piece) bool) []*Piece {
	s.sorted = s.sorted[:0]
	for _, piece := range pieces {
		if b := &s.Bodies[piece.Body]; wanted(a, b, piece) && !a.apart(b) {
			s.sorted = append(s.sorted, piece)
		}
	}
	slices.SortFunc(s.sorted, func(p, q *Piece) int {
		return cmp.Or(cmp.Compare(s.Bodies[p.Body].ID, s.Bodies[q.Body].ID), cmp.Compare(p.Part, q.Part))
	})
	return s.sorted
}

func (s *Space) addContact(dt float32, c, old *Contact, a *Body, piece *Piece) {
	b := &s.Bodies[piece.Body]
	c.Stamp = b.stamp(a.stamp(0, &a.Hull), &piece.Hull)
	unchanged := old != nil && old.Stamp == c.Stamp
	// Looking ahead by the pair's motion lets it be stopped at the surface
	// rather than pushed out of it afterwards.
	ahead := min(a.Velocity.Sub(b.Velocity).Len()*dt, a.Inner)
	if b.Kind == Kinematic {
		ahead = a.Velocity.Sub(b.velocityAt(a.Center)).Len() * dt
	}
	if unchanged && a.Asleep && (b.Asleep || b.Kind != Dynamic) && ahead == 0 {
		s.Contacts, s.pairs = append(s.Contacts, *old), append(s.pairs, pair{a: a.Body, b: b.Body})
		return
	}
	m := s.collide(a, piece, ahead, old != nil)
	if !unchanged && (old != nil || m.N > 0) && (b.Kind != Dynamic || a.Asleep && b.Asleep) {
		a.wake() // the game has moved or changed one of the two
	}
	if m.N == 0 {
		if old != nil {
			s.disturb(old)
		}
		return
	}
	c.Normal, c.Points, c.Touching = m.Normal, uint8(m.N), m.Gap() < slop*s.Meter && b.Kind != Character
	c.Point = m.Points[0].Lerp(m.Points[m.N-1], 0.5)
	if old != nil && old.Normal.Dot(m.Normal) > 0.9 {
		c.warm(old, &m)
	}
	s.Contacts, s.pairs = append(s.Contacts, *c), append(s.pairs, pair{a: a.Body, b: b.Body, manifold: m})
}

// warm carries impulses over. Points are ordered along the surface, so they
// match by position unless their number has changed.
func (c *Contact) warm(old *Contact, m *convex.Manifold) {
	if old.Points == c.Points {
		c.Push, c.Drag = old.Push, old.Drag
		return
	}
	deeper := 0
	if m.N == 2 && m.Gaps[1] < m.Gaps[0] {
		deeper = 1
	}
	c.Push[deeper], c.Drag[deeper] = old.Push[0]+old.Push[1], old.Drag[0]+old.Drag[1]
}

// collide is convex.Collide less what a body passes through: seams, and one-way
// pieces that it neither stands on nor comes down on.
func (s *Space) collide(a *Body, piece *Piece, ahead float32, standing bool) convex.Manifold {
	m := convex.Collide(&a.Hull, &piece.Hull, margin*s.Meter+ahead, slop*s.Meter)
	if m.N == 0 {
		return m
	}
	if piece.OneWay && m.Normal.Y < oneWayUp || a.OneWay && -m.Normal.Y < oneWayUp ||
		(piece.OneWay || a.OneWay) && !standing && m.Gap() < -margin*s.Meter {
		return convex.Manifold{}
	}
	a.sunk = a.sunk || s.Bodies[piece.Body].Kind != Dynamic && m.Gap() < -a.Inner/2
	if s.Bodies[piece.Body].Kind != Static || piece.N == 1 {
		return m
	}
	if s.dropSeams(a, piece, &m); m.N > 0 && (m.Gap() > 0 || a.Center.Sub(m.Points[0]).Dot(m.Normal) >= 0) {
		return m
	}
	// The nearest feature is a seam, or the shortest way out is through a thin
	// wall. What counts then is an open face that the body's centre is in front of.
	for edge := range piece.N {
		if a.Center.Sub(piece.Points[edge]).Dot(piece.Normals[edge]) > 0 && (!piece.OneWay || piece.Normals[edge].Y >= oneWayUp) {
			face := convex.Pierces(&a.Hull, &piece.Hull, edge, margin*s.Meter+ahead)
			if s.dropSeams(a, piece, &face); face.N > 0 {
				return face
			}
		}
	}
	return m
}

func (s *Space) dropSeams(a *Body, piece *Piece, m *convex.Manifold) {
	for i := m.N - 1; i >= 0; i-- {
		if s.seam(a.Filter, piece, m.Points[i], m.Normal) {
			m.Drop(i)
		}
	}
}

// oneWayUp is the least Y of a normal on the solid side of a one-way piece.
const oneWayUp = 0.5

// seam reports whether a normal at a point of a static piece is an artefact of
// cutting the ground into pieces: that is, whether a neighbour covers that face
// or rises past that corner. Ignoring such points is what stops bodies from
// catching on the joins between tiles.
func (s *Space) seam(filter Filter, piece *Piece, point, normal geom.Vec2) bool {
	if s.Bodies[piece.Body].Kind != Static || piece.N == 1 {
		return false
	}
	reach, tangent := 10*slop*s.Meter, normal.Perp()
	var probes [2]geom.Vec2
	if edge, cos := piece.Facing(normal); cos > 0.99995 {
		from, to := piece.Edge(edge)
		length := from.Dist(to)
		inset := min(slop*s.Meter, length/2)
		along := geom.Clamp(point.Sub(from).Dot(tangent), inset, length-inset)
		probes[0] = from.Lerp(to, along/length).AddScaled(normal, piece.Radius+slop*s.Meter/2)
		probes[1] = probes[0]
	} else {
		above := point.AddScaled(normal, reach/200)
		probes = [2]geom.Vec2{above.AddScaled(tangent, reach), above.AddScaled(tangent, -reach)}
	}
	for _, other := range s.probe.near(s, geom.Rect{Min: probes[0], Max: probes[0]}.Include(probes[1])) {
		b := &s.Bodies[other.Body]
		if b.Kind == Static && !other.Trigger && (piece.OneWay || !other.OneWay) && filter.meets(b.Filter) &&
			(other.Body != piece.Body || other.Part != piece.Part) && (other.Contains(probes[0]) || other.Contains(probes[1])) {
			return true
		}
	}
	return false
}

// stamp mixes into h whatever about b and one of its hulls could upset a body at rest.
func (b *Body) stamp(h uint32, hull *convex.Hull) uint32 {
	for _, v := range [...]geom.Vec2{hull.Points[0], hull.Points[hull.N/2], b.Acceleration, {X: hull.Radius, Y: b.Friction}} {
		h = (h^math.Float32bits(v.X))*0x9e3779b1 + h>>15
		h = (h^math.Float32bits(v.Y))*0x9e3779b1 + h>>15
	}
	return h
}
