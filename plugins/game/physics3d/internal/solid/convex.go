package solid

import "math"

// Convex is all the points within a radius of a core: a point, a segment, a box
// or a triangle.
type Convex struct {
	origin   Vec    // the centre, or a triangle's first corner
	spans    [3]Vec // from the centre to the faces or ends, or to the other two corners
	count    int    // of the spans
	triangle bool
	radius   float64
}

// Sphere returns a ball, or with no radius a point.
func Sphere(centre Vec, radius float64) Convex { return Convex{origin: centre, radius: radius} }

// Capsule returns what is within radius of the segment from centre-half to centre+half.
func Capsule(centre, half Vec, radius float64) Convex {
	return Convex{origin: centre, spans: [3]Vec{half}, count: 1, radius: radius}
}

// Box returns the image of the box that has these half-sizes round the origin.
func Box(f Frame, half Vec) Convex {
	return Convex{origin: f.Origin, spans: [3]Vec{f.Axes[0].scale(half.X), f.Axes[1].scale(half.Y), f.Axes[2].scale(half.Z)}, count: 3}
}

// Triangle returns a triangle, solid from both sides.
func Triangle(a, b, c Vec) Convex {
	return Convex{origin: a, spans: [3]Vec{b.sub(a), c.sub(a)}, count: 2, triangle: true}
}

// support returns the point of the core that is furthest along d.
func (c *Convex) support(d Vec) Vec {
	p := c.origin
	if c.triangle {
		switch first, second := c.spans[0].dot(d), c.spans[1].dot(d); {
		case first > 0 && first >= second:
			return p.add(c.spans[0])
		case second > 0:
			return p.add(c.spans[1])
		}
		return p
	}
	for _, span := range c.spans[:c.count] {
		p = p.plus(span, math.Copysign(1, span.dot(d)))
	}
	return p
}

func (c *Convex) bounds() bounds {
	if c.triangle {
		var zero Vec
		return bounds{c.origin.add(zero.min(c.spans[0]).min(c.spans[1])), c.origin.add(zero.max(c.spans[0]).max(c.spans[1]))}
	}
	return around(c.origin, c.spans[0].abs().add(c.spans[1].abs()).add(c.spans[2].abs()).add(Vec{c.radius, c.radius, c.radius}))
}

// appendEdges adds the directions of the core's edges.
func (c *Convex) appendEdges(edges []Vec) []Vec {
	edges = append(edges, c.spans[:c.count]...)
	if c.triangle {
		edges = append(edges, c.spans[1].sub(c.spans[0]))
	}
	return edges
}

// Contact is how one shape stands to another.
type Contact struct {
	Distance float64 // between their surfaces; negative when they overlap
	Point    Vec     // on the other's surface
	Normal   Vec     // of the other's surface: the way that parts them soonest
}

// touching is the distance under which two cores give no reliable direction.
const touching = 1e-9

// Separation returns how a stands to b.
func Separation(a, b *Convex) Contact {
	onA, onB := closest(a, b)
	between := onA.sub(onB)
	distance := between.len()
	if distance < touching {
		return overlap(a, b, onB)
	}
	normal := between.scale(1 / distance)
	return Contact{distance - a.radius - b.radius, onB.plus(normal, b.radius), normal}
}

// overlap parts two cores that share a point. The shortest way is across two of
// their edges; the world's axes stand in when they have too few.
func overlap(a, b *Convex, shared Vec) Contact {
	var room [9]Vec
	edges := append(b.appendEdges(a.appendEdges(room[:0])), axes[2], axes[0], axes[1])
	depth, normal := math.Inf(1), up
	for i, first := range edges {
		for _, second := range edges[i+1:] {
			axis := first.unit().cross(second.unit())
			if axis.len() < 1e-6 {
				continue
			}
			for _, n := range [2]Vec{axis.unit(), axis.unit().scale(-1)} {
				if d := b.support(n).sub(a.support(n.scale(-1))).dot(n); d < depth {
					depth, normal = d, n
				}
			}
		}
	}
	surface := shared.plus(normal, b.support(normal).sub(shared).dot(normal)+b.radius)
	return Contact{-depth - a.radius - b.radius, surface, normal}
}

const (
	castTolerance = 1e-6 // how far short of its goal a cast may stop
	castSteps     = 32
)

// cast moves a by t*motion until it is gap from b, and returns t, unless that is
// over limit. Shapes that start nearer hit at 0, unless they are parting.
//
// The distance is convex in t, so Newton's method never steps past the answer.
func cast(a Convex, motion Vec, b *Convex, gap, limit float64) (float64, Contact, bool) {
	start, grazing := a.origin, 1e-9*motion.len()
	for t, step := 0.0, 0; t <= limit; step++ {
		a.origin = start.plus(motion, t)
		contact := Separation(&a, b)
		closing := -contact.Normal.dot(motion)
		if !(closing > grazing) {
			break
		}
		if contact.Distance-gap <= castTolerance || step == castSteps {
			return t, contact, true
		}
		t += (contact.Distance - gap - castTolerance/2) / closing
	}
	return 0, Contact{}, false
}
