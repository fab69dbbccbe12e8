package solid

import "math"

// Contact is how one shape stands to another.
type Contact struct {
	Distance float64 // between their surfaces; negative when they overlap
	Point    Vec     // on the other's surface
	Normal   Vec     // of the other's surface: the way that parts them soonest
}

// touching is the distance under which two cores give no reliable direction.
const touching = 1e-9

// Separation returns how a stands to b.
func Separation(a, b *Convex) Contact { return separation(a, b, exact) }

func separation(a, b *Convex, precision float64) Contact {
	onA, onB := closest(a, b, precision)
	between := onA.sub(onB)
	distance := between.len()
	if distance < touching {
		return overlap(a, b, onB)
	}
	normal := between.scale(1 / distance)
	return Contact{distance - a.radius - b.radius, onB.plus(normal, b.radius), normal}
}

// overlap parts two cores that share a point. The shortest way is across two of their edges, or out through a face;
// the world's axes stand in when they have too few. Of a hull or a cylinder it tries only the likeliest ways.
func overlap(a, b *Convex, shared Vec) Contact {
	depth, normal := math.Inf(1), up
	try := func(axis Vec) {
		if axis.len() < 1e-6 {
			return
		}
		for _, n := range [2]Vec{axis.unit(), axis.unit().scale(-1)} {
			if d := b.support(n).sub(a.support(n.scale(-1))).dot(n); d < depth {
				depth, normal = d, n
			}
		}
	}
	var room [9]Vec
	edges := append(b.appendEdges(a.appendEdges(room[:0])), axes[2], axes[0], axes[1])
	for i, first := range edges {
		for _, second := range edges[i+1:] {
			try(first.unit().cross(second.unit()))
		}
	}
	for _, c := range [...]*Convex{a, b} {
		switch c.form {
		case hull:
			for i := range c.hull.faces {
				try(c.faceNormal(i))
			}
		case cylinder:
			axis := c.Axes[1].unit()
			try(axis.cross(shared.sub(c.Origin).cross(axis)).unit())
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
	start, grazing := a.Origin, 1e-9*motion.len()
	var contact Contact
	for t, step := 0.0, 0; t <= limit; step++ {
		a.Origin = start.plus(motion, t)
		contact = Separation(&a, b)
		closing := -contact.Normal.dot(motion)
		if !(closing > grazing) {
			break
		}
		if contact.Distance-gap <= castTolerance || step == castSteps {
			return t, contact, true
		}
		t += (contact.Distance - gap - castTolerance/2) / closing
	}
	return 0, contact, false
}
