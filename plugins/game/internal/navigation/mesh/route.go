package mesh

import "slices"

// Corner is a point at which a route turns.
type Corner struct {
	Point
	Link uint64 // by which it is reached, or 0
}

// Route appends the corners of a short way between the ground nearest to two points. If there is none, it goes as near
// as it can, and reached is false.
func (m *Mesh) Route(route []Corner, from, to Point) (_ []Corner, reached bool) {
	first, start := m.locate(from)
	last, end := m.locate(to)
	if first == nil {
		return route, false
	}
	index := m.search.find(first, start.Vec, last, end.Vec)
	if index < 0 {
		index, end = m.search.nearest(to)
	}
	corridor := m.search.retrace(index)
	route = append(route, Corner{Point: start})
	for {
		walked := 1 + slices.IndexFunc(corridor[1:], func(p *portal) bool { return p.jump != nil })
		if walked == 0 {
			return pullString(route, corridor[1:], end), m.Near(end, to)
		}
		link := corridor[walked]
		route = pullString(route, corridor[1:walked], corridor[walked-1].to.point(link.left))
		route = append(route, Corner{link.to.point(link.jump.end), link.jump.id})
		corridor = corridor[walked:]
	}
}

// pullString extends a route through some portals to an end, by the funnel algorithm.
func pullString(route []Corner, portals []*portal, end Point) []Corner {
	first := len(route)
	apex := route[first-1].Vec
	var left, right Vec // from the apex
	leftAt, rightAt := 0, 0
	for i := 0; i <= len(portals); i++ {
		nextLeft, nextRight := end.sub(apex), end.sub(apex)
		if i < len(portals) {
			nextLeft, nextRight = portals[i].left.sub(apex), portals[i].right.sub(apex)
		}
		switch {
		case left.cross(nextRight) > 0:
			i, apex = leftAt, portals[leftAt].left
		case right.cross(nextLeft) < 0:
			i, apex = rightAt, portals[rightAt].right
		default:
			if left.cross(nextLeft) <= 0 {
				left, leftAt = nextLeft, i
			}
			if right.cross(nextRight) >= 0 {
				right, rightAt = nextRight, i
			}
			continue
		}
		route = append(route, Corner{Point: portals[i].to.point(apex)})
		left, right = Vec{}, Vec{}
	}
	route = append(route, Corner{Point: end})
	easeCorners(route[first-1:])
	return route
}

// easeCorners moves a route's turns a little off the corners of the mesh, so that no leg of it starts on an edge.
func easeCorners(route []Corner) {
	const ease = 0.1
	before := route[0].Vec
	for i := 1; i < len(route)-1; i++ {
		at := route[i].Vec
		in, out := at.sub(before).unit(), route[i+1].sub(at).unit()
		outwards := in.add(out).left().unit()
		if in.cross(out) > 0 {
			outwards = Vec{}.sub(outwards)
		}
		route[i].Vec, before = at.plus(outwards, ease), at
	}
}
