package mesh

import "math"

const (
	graze = 0.01 // a gap or an overlap that does not count
	// maxCrossed bounds a straight walk, which rounding might otherwise send round a corner for ever.
	maxCrossed = 1 << 14
)

// exit is the polygon into which a way leads from a point on the edge of this one, or nil if there is a wall.
func (p *polygon) exit(at, way Vec) (next *polygon) {
	least := graze * graze
	for i := range p.portals[:p.walked] {
		door := &p.portals[i]
		if door.left.sub(door.right).cross(way) >= 0 {
			continue
		}
		if gap := at.onto(door.right, door.left).sub(at); gap.dot(gap) < least {
			next, least = door.to, gap.dot(gap)
		}
	}
	return next
}

// walk goes straight from a point of the polygon. It returns where it ends, the share of the way that it has gone, and
// the edge that stopped it if that is less than 1.
func (p *polygon) walk(from, way Vec) (_ *polygon, share float64, wall Vec) {
	for range maxCrossed {
		share = 1
		for start, end := range p.edges() {
			edge := end.sub(start)
			if rate := -edge.cross(way); rate > 0 && edge.cross(from.sub(start)) < share*rate {
				share, wall = edge.cross(from.sub(start))/rate, edge
			}
		}
		if share == 1 {
			break
		}
		share = max(share, 0)
		next := p.exit(from.plus(way, share), way)
		if next == nil {
			break
		}
		p = next
	}
	return p, share, wall
}

// Ray walks straight towards a point, and returns where that ends and whether it is at the point.
func (m *Mesh) Ray(from, to Point) (end Point, clear bool) {
	p, start := m.locate(from)
	if p == nil {
		return from, false
	}
	way := to.sub(start.Vec)
	p, share, _ := p.walk(start.Vec, way)
	end = p.point(start.plus(way, share))
	return end, end.dist(to.Vec) <= graze && math.Abs(end.Y-to.Y) <= float64(m.walker.Height)
}

// Slide is how far a walker gets when it tries a move, sliding along the walls.
func (m *Mesh) Slide(from Point, by Vec) Vec {
	const mostWalls = 3
	p, start := m.locate(from)
	at, rest := start.Vec, by
	for i := 0; i < mostWalls && p != nil; i++ {
		next, share, wall := p.walk(at, rest)
		p, at = next, at.plus(rest, share)
		along := wall.unit()
		// It leans a hair away from the wall, so that rounding cannot have it meet that again.
		rest = Vec{}.plus(along, (1-share)*rest.dot(along))
		rest = rest.plus(along.left(), 1e-6*rest.len())
		if rest.dot(by) <= 0 {
			break
		}
	}
	return at.sub(start.Vec)
}
