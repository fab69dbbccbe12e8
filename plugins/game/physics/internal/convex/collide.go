package convex

import "github.com/ogkernel/ogkernel/plugins/geom"

// far is more than any distance.
const far = 1e30

// Manifold is where two hulls touch, or are about to.
type Manifold struct {
	N      int32
	Normal geom.Vec2    // out of b, towards a
	Points [2]geom.Vec2 // on b's surface, in order along Normal.Perp()
	Gaps   [2]float32   // from there to a; negative when they overlap
}

// Gap is the least of the gaps.
func (m *Manifold) Gap() float32 { return min(m.Gaps[0], m.Gaps[m.N-1]) }

// Drop removes point i.
func (m *Manifold) Drop(i int32) {
	m.N--
	m.Points[0], m.Gaps[0] = m.Points[1-i], m.Gaps[1-i]
}

// Collide finds the points at which a is within margin of b. Where a face of
// each would serve to within slop it takes b's, so that resting pairs do not
// flicker between the two.
func Collide(a, b *Hull, margin, slop float32) Manifold {
	reach := margin + a.Radius + b.Radius
	edgeB, gapB := b.widestGap(a)
	if gapB > reach {
		return Manifold{}
	}
	edgeA, gapA := a.widestGap(b)
	if gapA > reach {
		return Manifold{}
	}
	var m Manifold
	switch {
	case a.N == 1 && b.N == 1:
		m = between(a, b, a.Points[0], b.Points[0], geom.Vec2{Y: 1})
	case gapA > gapB+slop/10:
		m = againstFace(b, a, edgeA, gapA)
		m.swap()
	default:
		m = againstFace(a, b, edgeB, gapB)
	}
	for i := m.N - 1; i >= 0; i-- {
		if m.Gaps[i] > margin {
			m.Drop(i)
		}
	}
	return m
}

// Pierces finds the point of a that is lowest over a face of b, if that is within
// margin of the face and not past its ends. Unlike Collide, it ignores other faces.
func Pierces(a, b *Hull, edge int32, margin float32) Manifold {
	normal := b.Normals[edge]
	from, to := b.Edge(edge)
	lowest := a.Points[0]
	for _, p := range a.Points[1:a.N] {
		if p.Sub(lowest).Dot(normal) < 0 {
			lowest = p
		}
	}
	height, along := lowest.Sub(from).Dot(normal), lowest.Sub(from).Dot(to.Sub(from))
	if gap := height - a.Radius - b.Radius; gap <= margin && along >= 0 && along <= to.Sub(from).LenSq() {
		return Manifold{1, normal, [2]geom.Vec2{lowest.AddScaled(normal, b.Radius-height)}, [2]float32{gap}}
	}
	return Manifold{}
}

// widestGap is the edge of h's core that other's core is furthest in front of.
func (h *Hull) widestGap(other *Hull) (edge int32, gap float32) {
	gap = -far
	if h.N == 1 {
		return 0, gap
	}
	points := other.Points[:other.N]
	for i, n := range h.Normals[:h.N] {
		corner, least := h.Points[i], float32(far)
		if len(points) == 4 { // most things are boxes
			a, b := n.Dot(points[0].Sub(corner)), n.Dot(points[1].Sub(corner))
			c, d := n.Dot(points[2].Sub(corner)), n.Dot(points[3].Sub(corner))
			least = min(min(a, b), min(c, d))
		} else {
			for _, p := range points {
				least = min(least, n.Dot(p.Sub(corner)))
			}
		}
		if least > gap {
			edge, gap = int32(i), least
		}
	}
	return edge, gap
}

// between is the manifold of one point of each core; fallback is its normal if they coincide.
func between(a, b *Hull, onA, onB, fallback geom.Vec2) Manifold {
	m := Manifold{N: 1, Normal: fallback}
	distance := onA.Dist(onB)
	if distance > 0 {
		m.Normal = onA.Sub(onB).Scale(1 / distance)
	}
	m.Points[0], m.Gaps[0] = onB.AddScaled(m.Normal, b.Radius), distance-a.Radius-b.Radius
	return m
}

// againstFace clips the edge of a that faces an edge of b to that edge's length.
func againstFace(a, b *Hull, edge int32, gap float32) Manifold {
	normal := b.Normals[edge]
	tangent := normal.Perp()
	from, to := b.Edge(edge)
	incident, _ := a.Facing(normal.Neg())
	q, p := a.Edge(incident) // it runs the other way
	length, start, end := to.Sub(from).Dot(tangent), p.Sub(from).Dot(tangent), q.Sub(from).Dot(tangent)

	// Past the end of the face it is a corner that is nearest. Between sharp
	// hulls that matters only when the edges do not overlap at all.
	apart := end < 0 || start > length
	if apart && (gap >= 0 || a.N+b.N <= 4) || gap > 0 && a.Radius+b.Radius > 0 && (start < 0 || end > length) {
		onA, onB := nearestBetween(p, q, from, to)
		if m := between(a, b, onA, onB, normal); apart || m.Normal.Dot(normal) < 0.999 {
			return m
		}
	}

	m := Manifold{N: 2, Normal: normal}
	clipped := [2]geom.Vec2{p, q}
	if span := end - start; span > 0 && !apart {
		clipped[0] = p.Lerp(q, max(0, -start/span))
		clipped[1] = q.Lerp(p, max(0, (end-length)/span))
	}
	if clipped[0] == clipped[1] {
		m.N = 1
	}
	for i, c := range clipped {
		height := c.Sub(from).Dot(normal)
		m.Points[i], m.Gaps[i] = c.AddScaled(normal, b.Radius-height), height-a.Radius-b.Radius
	}
	return m
}

// nearestBetween is the nearest points of two segments that do not cross.
func nearestBetween(a0, a1, b0, b1 geom.Vec2) (onA, onB geom.Vec2) {
	least := float32(far)
	for _, pair := range [...][2]geom.Vec2{
		{a0, onSegment(b0, b1, a0)}, {a1, onSegment(b0, b1, a1)},
		{onSegment(a0, a1, b0), b0}, {onSegment(a0, a1, b1), b1},
	} {
		if d := pair[0].Sub(pair[1]).LenSq(); d < least {
			least, onA, onB = d, pair[0], pair[1]
		}
	}
	return onA, onB
}

// swap exchanges the roles of the two hulls.
func (m *Manifold) swap() {
	for i := range m.N {
		m.Points[i] = m.Points[i].AddScaled(m.Normal, m.Gaps[i])
	}
	m.Normal = m.Normal.Neg()
	if m.N == 2 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
		m.Gaps[0], m.Gaps[1] = m.Gaps[1], m.Gaps[0]
	}
}
