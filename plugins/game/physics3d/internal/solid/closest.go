package solid

import "math"

const closestSteps = 32

// The share of the square of a distance by which a search for it may stop short.
const (
	exact = 1e-12
	rough = 1e-6
)

// corner is a point of the set of differences a-b, with the point of b behind it.
type corner struct {
	at, onB Vec
	weight  float64
}

// simplex is up to four corners, weighted to give its point nearest the origin.
type simplex struct {
	corners [4]corner
	count   int
}

// closest returns the nearest points of two cores, by the method of Gilbert,
// Johnson and Keerthi. They are one point if the cores meet.
func closest(a, b *Convex, precision float64) (onA, onB Vec) {
	if a.form <= segment && b.form <= segment {
		return betweenSegments(a, b)
	}
	s := simplex{corners: [4]corner{{a.Origin.sub(b.Origin), b.Origin, 1}}, count: 1}
	nearest := s.corners[0].at
	for range closestSteps {
		distance := nearest.dot(nearest)
		onB := b.support(nearest)
		at := a.support(nearest.scale(-1)).sub(onB)
		if distance < touching*touching || distance-nearest.dot(at) <= precision*distance {
			break
		}
		grown := s
		grown.corners[grown.count], grown.count = corner{at: at, onB: onB}, grown.count+1
		grown, nearer := grown.reduce()
		if !(nearer.dot(nearer) < distance) {
			break // rounding allows no better
		}
		s, nearest = grown, nearer
	}
	for _, c := range s.corners[:s.count] {
		onB = onB.plus(c.onB, c.weight)
	}
	return onB.add(nearest), onB
}

// reduce returns the smallest face of s that holds its point nearest the origin,
// and that point. The face always has the newest corner.
func (s simplex) reduce() (simplex, Vec) {
	nearest, inside := s.project()
	if inside {
		return s, nearest
	}
	best, least := s, math.Inf(1)
	for drop := range s.count - 1 {
		if s.corners[drop].weight > 0 {
			continue // the origin is not beyond the face across from this corner
		}
		face := s
		copy(face.corners[drop:], s.corners[drop+1:])
		face.count--
		if face, point := face.reduce(); point.dot(point) < least {
			best, nearest, least = face, point, point.dot(point)
		}
	}
	if math.IsInf(least, 1) {
		return simplex{corners: [4]corner{s.corners[s.count-1]}, count: 1}.reduce()
	}
	return best, nearest
}

// project weights the corners to give the point of their line, plane or space
// that is nearest the origin, and reports whether it lies among them. A flat
// simplex gets weights that are not numbers.
func (s *simplex) project() (nearest Vec, inside bool) {
	c := &s.corners
	p := c[0].at
	e1, e2, e3 := c[1].at.sub(p), c[2].at.sub(p), c[3].at.sub(p)
	switch s.count {
	case 1:
		nearest = p
	case 2:
		c[1].weight = -p.dot(e1) / e1.dot(e1)
		nearest = p.plus(e1, c[1].weight)
	case 3:
		n := e1.cross(e2)
		area := n.dot(n)
		c[1].weight, c[2].weight = e2.cross(p).dot(n)/area, p.cross(e1).dot(n)/area
		nearest = n.scale(p.dot(n) / area) // along the normal exactly, however far off the corners are
	case 4:
		volume := e1.dot(e2.cross(e3))
		if math.Abs(volume) < 1e-12*e1.len()*e2.len()*e3.len() {
			volume = math.NaN()
		}
		c[1].weight = -p.dot(e2.cross(e3)) / volume
		c[2].weight = -e1.dot(p.cross(e3)) / volume
		c[3].weight = -e1.dot(e2.cross(p)) / volume
	}
	c[0].weight, inside = 1, true
	for _, other := range c[1:s.count] {
		c[0].weight -= other.weight
		inside = inside && other.weight >= 0
	}
	return nearest, inside && c[0].weight >= 0
}

// betweenSegments is closest for two cores that are segments or points.
func betweenSegments(a, b *Convex) (onA, onB Vec) {
	u, v, apart := a.Axes[0], b.Axes[0], b.Origin.sub(a.Origin)
	uu, uv, vv := u.dot(u), u.dot(v), v.dot(v)
	along := func(reach, length float64) float64 {
		if length <= 0 {
			return 0
		}
		return max(-1, min(reach/length, 1))
	}
	s := along(apart.dot(u)*vv-apart.dot(v)*uv, uu*vv-uv*uv-1e-14*uu*vv)
	t := along(s*uv-apart.dot(v), vv)
	s = along(t*uv+apart.dot(u), uu)
	return a.Origin.plus(u, s), b.Origin.plus(v, t)
}

// nearest is the point of the core that is nearest to p.
func (c *Convex) nearest(p Vec) Vec {
	switch c.form {
	case box:
		own := c.covector(p.sub(c.Origin))
		own = Vec{own.X / (c.half.X * c.half.X), own.Y / (c.half.Y * c.half.Y), own.Z / (c.half.Z * c.half.Z)}
		return c.Point(own.max(Vec{-1, -1, -1}).min(Vec{1, 1, 1}))
	case triangle:
		return c.nearestOnTriangle(p)
	}
	from := Sphere(p, 0)
	_, on := closest(&from, c, rough)
	return on
}

func (c *Convex) nearestOnTriangle(p Vec) Vec {
	normal := c.Axes[2]
	best, least := p.plus(normal, -p.sub(c.Origin).dot(normal)), math.Inf(1)
	from := c.Origin.add(c.Axes[1])
	for _, to := range [...]Vec{c.Origin, c.Origin.add(c.Axes[0]), from} {
		if edge, apart := to.sub(from), p.sub(from); normal.cross(edge).dot(apart) <= 0 && edge != (Vec{}) {
			on := from.plus(edge, max(0, min(apart.dot(edge)/edge.dot(edge), 1)))
			if distance := p.sub(on).dot(p.sub(on)); distance < least {
				best, least = on, distance
			}
		}
		from = to
	}
	return best
}
