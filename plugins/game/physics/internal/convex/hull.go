// Package convex is the geometry of 2D physics. It has one shape, the rounded
// convex hull, of which circles, capsules, boxes and polygons are all cases.
package convex

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// MaxPoints is the most corners that a hull has.
const MaxPoints = 8

// Hull is everything within Radius of a core: a point, a segment, or a
// polygon whose corners run counter-clockwise.
type Hull struct {
	N       int32
	Radius  float32
	Points  [MaxPoints]geom.Vec2
	Normals [MaxPoints]geom.Vec2 // outward, of the edge that starts at each point; for a circle, the way it faces
}

// Circle is a disc; with no radius it is a point.
func Circle(center geom.Vec2, radius float32) Hull {
	return Hull{N: 1, Radius: radius, Points: [MaxPoints]geom.Vec2{center}, Normals: [MaxPoints]geom.Vec2{{X: 1}}}
}

// Capsule is a rounded segment.
func Capsule(a, b geom.Vec2, radius float32) Hull {
	if a == b {
		return Circle(a, radius)
	}
	left := b.Sub(a).Normalize().Perp()
	return Hull{2, radius, [MaxPoints]geom.Vec2{a, b}, [MaxPoints]geom.Vec2{left.Neg(), left}}
}

// Box fills r, with its corners rounded by up to half its shorter side.
func Box(r geom.Rect, corner float32) Hull {
	half := r.Size().Scale(0.5)
	corner = geom.Clamp(corner, 0, min(half.X, half.Y))
	x, y, c := half.X-corner, half.Y-corner, r.Center()
	if x <= 0 || y <= 0 {
		return Capsule(c.Sub(geom.V2(x, y)), c.Add(geom.V2(x, y)), corner)
	}
	r = r.Grow(-corner)
	return Hull{
		4, corner,
		[MaxPoints]geom.Vec2{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}},
		[MaxPoints]geom.Vec2{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}},
	}
}

// Wrap is the hull round one to MaxPoints points, given in any order.
func Wrap(points []geom.Vec2, radius float32) Hull {
	var sorted [MaxPoints]geom.Vec2
	var ring [2 * MaxPoints]geom.Vec2
	return polygon(outline(ring[:0], sorted[:copy(sorted[:], points)]), radius)
}

// Cover is the hull round any number of points, as a fan of pieces.
func Cover(points []geom.Vec2, radius float32) (hulls []Hull) {
	ring := outline(nil, slices.Clone(points))
	for len(ring) > MaxPoints {
		hulls = append(hulls, polygon(ring[:MaxPoints], radius))
		ring = slices.Delete(ring, 1, MaxPoints-1)
	}
	return append(hulls, polygon(ring, radius))
}

// outline appends to an empty ring the corners round some points, which it reorders, anticlockwise.
func outline(ring, points []geom.Vec2) []geom.Vec2 {
	slices.SortFunc(points, func(a, b geom.Vec2) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	points = slices.Compact(points)
	if len(points) == 1 {
		return append(ring, points[0])
	}
	// Andrew's monotone chain: the lower side, then the upper side backwards.
	for range 2 {
		start := len(ring)
		for _, p := range points {
			n := len(ring)
			for n >= start+2 && ring[n-1].Sub(ring[n-2]).Cross(p.Sub(ring[n-1])) <= 0 {
				n--
			}
			ring = append(ring[:n], p)
		}
		ring = ring[:len(ring)-1] // the other side starts with this point
		slices.Reverse(points)
	}
	return ring
}

func polygon(corners []geom.Vec2, radius float32) Hull {
	if len(corners) == 1 {
		return Circle(corners[0], radius)
	}
	h := Hull{Radius: radius}
	h.N = int32(copy(h.Points[:], corners))
	for i := range h.N {
		a, b := h.Edge(i)
		h.Normals[i] = a.Sub(b).Normalize().Perp()
	}
	return h
}

// Edge is the ends of edge i of the core.
func (h *Hull) Edge(i int32) (from, to geom.Vec2) {
	if i+1 < h.N {
		return h.Points[i], h.Points[i+1]
	}
	return h.Points[i], h.Points[0]
}

// Move shifts h.
func (h *Hull) Move(by geom.Vec2) {
	for i := range h.Points[:h.N] {
		h.Points[i] = h.Points[i].Add(by)
	}
}

// Place turns h about pivot, so that the X axis lies along the unit vector
// facing, and moves the pivot to a new position.
func (h *Hull) Place(pivot, facing, position geom.Vec2) {
	for i := range h.Points[:h.N] {
		h.Points[i] = Turn(h.Points[i].Sub(pivot), facing).Add(position)
		h.Normals[i] = Turn(h.Normals[i], facing)
	}
}

// Turn rotates v by the angle of the unit vector facing.
func Turn(v, facing geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: v.X*facing.X - v.Y*facing.Y, Y: v.X*facing.Y + v.Y*facing.X}
}

// Bounds is the box round h.
func (h *Hull) Bounds() geom.Rect {
	r := geom.Rect{Min: h.Points[0], Max: h.Points[0]}
	for _, p := range h.Points[1:h.N] {
		r = r.Include(p)
	}
	return r.Grow(h.Radius)
}

// Contains reports whether p is in h or on its edge.
func (h *Hull) Contains(p geom.Vec2) bool {
	if h.N > 2 {
		outside := false
		for i := range h.N {
			d := h.Normals[i].Dot(p.Sub(h.Points[i]))
			if d > h.Radius {
				return false
			}
			outside = outside || d > 0
		}
		if !outside {
			return true
		}
	}
	return h.nearest(p).Sub(p).LenSq() <= h.Radius*h.Radius
}

// nearest is the point of the core's outline that is nearest to p.
func (h *Hull) nearest(p geom.Vec2) geom.Vec2 {
	best := h.Points[0]
	least := best.Sub(p).LenSq()
	for i := range h.N {
		a, b := h.Edge(i)
		if q := onSegment(a, b, p); q.Sub(p).LenSq() < least {
			best, least = q, q.Sub(p).LenSq()
		}
	}
	return best
}

// onSegment is the point between a and b that is nearest to p.
func onSegment(a, b, p geom.Vec2) geom.Vec2 {
	edge := b.Sub(a)
	along := p.Sub(a).Dot(edge)
	switch {
	case along <= 0:
		return a
	case along >= edge.LenSq():
		return b
	}
	return a.AddScaled(edge, along/edge.LenSq())
}

// Facing is the edge whose normal is nearest to a direction, with the cosine between them.
func (h *Hull) Facing(direction geom.Vec2) (edge int32, cos float32) {
	cos = -2
	for i, n := range h.Normals[:h.N] {
		if d := n.Dot(direction); d > cos {
			edge, cos = int32(i), d
		}
	}
	return edge, cos
}
