package solid

import "math"

// form is the kind of a convex shape's core.
type form uint8

const (
	point    form = iota
	segment       // from Origin-Axes[0] to Origin+Axes[0]
	box           // whose Axes, at right angles, run from its centre to its faces
	skewBox       // the same at any angles, or flat
	triangle      // from Origin along Axes[0] and Axes[1]; Axes[2] is its unit normal
	cylinder      // along Axes[1]; the other two are radii
	hull          // a Hull in the frame
)

// Convex is all the points within a radius of a core.
type Convex struct {
	Frame
	form   form
	radius float64
	half   Vec // the lengths of the Axes, of a box, a cylinder or a hull
	hull   *Hull
}

// Sphere returns a ball, or with no radius a point.
func Sphere(centre Vec, radius float64) Convex {
	return Convex{Frame: Frame{Origin: centre}, radius: radius}
}

// Capsule returns what is within radius of the segment from centre-half to centre+half.
func Capsule(centre, half Vec, radius float64) Convex {
	return Convex{Frame: Frame{[3]Vec{half}, centre}, form: segment, radius: radius}
}

// Box returns the image of the box that has these half-sizes round the origin.
func Box(f Frame, half Vec) Convex {
	c := scaled(f, half, box)
	if !(math.Abs(c.det()) > (1-1e-9)*c.half.X*c.half.Y*c.half.Z) {
		c.form = skewBox
	}
	return c
}

// Cylinder returns the image of an upright cylinder round the origin.
func Cylinder(f Frame, radius, height float64) Convex {
	return scaled(f, Vec{radius, height / 2, radius}, cylinder)
}

// In returns the image of a hull.
func (h *Hull) In(f Frame) Convex {
	f.Origin = f.Point(h.centre)
	c := scaled(f, Vec{1, 1, 1}, hull)
	c.hull = h
	return c
}

func scaled(f Frame, by Vec, form form) Convex {
	f.Axes = [3]Vec{f.Axes[0].scale(by.X), f.Axes[1].scale(by.Y), f.Axes[2].scale(by.Z)}
	return Convex{Frame: f, form: form, half: Vec{f.Axes[0].len(), f.Axes[1].len(), f.Axes[2].len()}}
}

// Triangle returns a triangle, solid from both sides.
func Triangle(a, b, c Vec) Convex {
	first, second := b.sub(a), c.sub(a)
	return Convex{Frame: Frame{[3]Vec{first, second, first.cross(second).unit()}, a}, form: triangle}
}

// support returns the point of the core that is furthest along d.
func (c *Convex) support(d Vec) Vec {
	switch c.form {
	case point:
		return c.Origin
	case segment:
		return c.Origin.plus(c.Axes[0], math.Copysign(1, c.Axes[0].dot(d)))
	case triangle:
		switch first, second := c.Axes[0].dot(d), c.Axes[1].dot(d); {
		case first > 0 && first >= second:
			return c.Origin.add(c.Axes[0])
		case second > 0:
			return c.Origin.add(c.Axes[1])
		}
		return c.Origin
	}
	own := c.covector(d)
	switch c.form {
	case cylinder:
		rim := own.level().unit()
		return c.Point(Vec{rim.X, math.Copysign(1, own.Y), rim.Z})
	case hull:
		return c.Point(c.hull.corners[c.hull.furthest(own)].at)
	}
	return c.Point(Vec{math.Copysign(1, own.X), math.Copysign(1, own.Y), math.Copysign(1, own.Z)})
}

// reach is how far the shape extends along a unit vector.
func (c *Convex) reach(d Vec) float64 { return c.support(d).dot(d) + c.radius }

func (c *Convex) bounds() bounds {
	switch c.form {
	case triangle:
		var zero Vec
		return bounds{
			c.Origin.add(zero.min(c.Axes[0]).min(c.Axes[1])), c.Origin.add(zero.max(c.Axes[0]).max(c.Axes[1])),
		}
	case hull:
		return around(c.Point(c.hull.bounds.centre()), c.extent(c.hull.bounds.half()))
	}
	return around(c.Origin, c.extent(Vec{1, 1, 1}).add(Vec{c.radius, c.radius, c.radius}))
}

// inner is the radius of a ball about the origin that fits inside.
func (c *Convex) inner() float64 {
	if c.form == hull {
		return c.hull.inner * min(c.half.X, c.half.Y, c.half.Z)
	}
	return c.radius + min(c.half.X, c.half.Y, c.half.Z)
}

// shrunk returns the shape with its faces moved in, by a distance that is less than its inner radius.
func (c *Convex) shrunk(by float64) Convex {
	small := *c
	switch {
	case by <= 0:
	case c.form == hull:
		share := 1 - min(by/(c.hull.outer*max(c.half.X, c.half.Y, c.half.Z))*2, 0.5)
		small.Axes = [3]Vec{c.Axes[0].scale(share), c.Axes[1].scale(share), c.Axes[2].scale(share)}
	case c.form <= segment:
		small.radius -= by
	default:
		small.Axes = [3]Vec{
			c.Axes[0].scale(1 - by/c.half.X), c.Axes[1].scale(1 - by/c.half.Y), c.Axes[2].scale(1 - by/c.half.Z),
		}
	}
	return small
}

// appendEdges adds the directions of up to three of the core's edges.
func (c *Convex) appendEdges(edges []Vec) []Vec {
	switch c.form {
	case point, hull:
		return edges
	case segment:
		return append(edges, c.Axes[0])
	case triangle:
		return append(edges, c.Axes[0], c.Axes[1], c.Axes[1].sub(c.Axes[0]))
	}
	return append(edges, c.Axes[:]...)
}
