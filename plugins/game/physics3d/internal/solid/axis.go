package solid

import "math"

// quickContact finds how a stands to b where that needs no search: between two boxes, and where the leading point
// of a is over a face. Only if it is sure is the contact's distance more than a lower bound.
func quickContact(a, b *Convex, within float64) (c Contact, sure bool) {
	switch {
	case b.form == triangle:
		return overTriangle(a, b, within)
	case b.form == box && a.form == box:
		return betweenBoxes(a, b, within), true
	case b.form == box:
		return overBox(a, b)
	}
	return Contact{Distance: math.Inf(-1)}, false
}

// overFace is the contact of a with the plane of a face.
func overFace(a *Convex, normal Vec, height float64) Contact {
	lowest := a.support(normal.scale(-1))
	above := lowest.dot(normal) - height
	return Contact{above - a.radius, lowest.plus(normal, -above), normal}
}

func overTriangle(a, b *Convex, within float64) (c Contact, sure bool) {
	front := b.Axes[2]
	normal := front.scale(math.Copysign(1, a.Origin.sub(b.Origin).dot(front)))
	c = overFace(a, normal, b.Origin.dot(normal))
	if c.Distance > within {
		return c, false
	}
	sure = front != Vec{}
	from := b.Origin.add(b.Axes[1])
	for _, to := range [...]Vec{b.Origin, b.Origin.add(b.Axes[0]), from} {
		if inwards := front.cross(to.sub(from)); c.Point.sub(from).dot(inwards) < 0 {
			inwards = inwards.unit()
			sure = false
			c.Distance = max(c.Distance, from.dot(inwards)-a.reach(inwards))
		}
		from = to
	}
	return c, sure
}

func overBox(a, b *Convex) (c Contact, sure bool) {
	half, apart := [3]float64{b.half.X, b.half.Y, b.half.Z}, a.Origin.sub(b.Origin)
	face, furthest := 0, math.Inf(-1)
	for i, axis := range b.Axes {
		if out := math.Abs(apart.dot(axis))/half[i] - half[i]; out > furthest {
			face, furthest = i, out
		}
	}
	normal := b.Axes[face].scale(math.Copysign(1/half[face], apart.dot(b.Axes[face])))
	c = overFace(a, normal, b.Origin.dot(normal)+half[face])
	own := b.covector(c.Point.sub(b.Origin)).abs()
	over := [3]bool{own.X <= half[0]*half[0], own.Y <= half[1]*half[1], own.Z <= half[2]*half[2]}
	over[face] = true
	return c, over == [3]bool{true, true, true} && c.Distance > -a.inner()/2
}

// betweenBoxes tries the fifteen axes that can part two boxes, in b's own space. It prefers b's faces to a's, and
// faces to edges, so that a resting pair does not flicker between them. The contact has no point.
func betweenBoxes(a, b *Convex, within float64) Contact {
	const prefer = 1e-3
	halfA, halfB := [3]float64{a.half.X, a.half.Y, a.half.Z}, [3]float64{b.half.X, b.half.Y, b.half.Z}
	var own Frame // b's unit axes
	for i := range own.Axes {
		own.Axes[i] = b.Axes[i].scale(1 / halfB[i])
	}
	apart := own.covector(a.Origin.sub(b.Origin))
	var sides [3]Vec // a's unit axes
	extent := b.half
	for i := range sides {
		sides[i] = own.covector(a.Axes[i]).scale(1 / halfA[i])
		extent = extent.plus(sides[i].abs(), halfA[i])
	}
	gaps := apart.abs().sub(extent)
	axis, gap := axes[1], gaps.Y
	if gaps.X > gap {
		axis, gap = axes[0], gaps.X
	}
	if gaps.Z > gap {
		axis, gap = axes[2], gaps.Z
	}
	for i := 0; i < len(sides) && gap <= within; i++ {
		if g := math.Abs(apart.dot(sides[i])) - halfA[i] - b.half.dot(sides[i].abs()); g > gap+prefer {
			axis, gap = sides[i], g
		}
	}
	for i := 0; i < len(sides) && gap <= within; i++ {
		s, j, k := sides[i], (i+1)%3, (i+2)%3
		for _, n := range [...]Vec{{0, -s.Z, s.Y}, {s.Z, 0, -s.X}, {-s.Y, s.X, 0}} {
			square := n.dot(n)
			if square < 1e-4 {
				continue
			}
			reach := b.half.dot(n.abs()) + halfA[j]*math.Abs(n.dot(sides[j])) + halfA[k]*math.Abs(n.dot(sides[k]))
			if g, length := math.Abs(apart.dot(n))-reach, math.Sqrt(square); g > (gap+2*prefer)*length {
				axis, gap = n.scale(1/length), g/length
			}
		}
	}
	return Contact{Distance: gap, Normal: own.vector(axis).scale(math.Copysign(1, apart.dot(axis)))}
}

// searchContact finds how any two shapes stand. Sharp ones are searched with their faces moved in and their edges
// rounded, since shapes that overlap give a search no direction.
func searchContact(a, b *Convex) Contact {
	if a.radius+b.radius > 0 {
		return separation(a, b, rough)
	}
	const rounding = 0.02
	byA, byB := min(rounding, a.inner()/2), min(rounding, b.inner()/2)
	smallA, smallB := a.shrunk(byA), b.shrunk(byB)
	c := separation(&smallA, &smallB, rough)
	grown := b.reach(c.Normal) - smallB.reach(c.Normal)
	c.Point = c.Point.plus(c.Normal, grown)
	c.Distance = -a.reach(c.Normal.scale(-1)) - b.reach(c.Normal)
	return c
}
