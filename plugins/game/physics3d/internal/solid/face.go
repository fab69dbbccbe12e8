package solid

import "math"

// maxSides is the most corners of a face that count in a contact.
const maxSides = 12

// polygon is the corners of a flat convex face, in order. With two it is an edge, and with one a point.
type polygon struct {
	count   int
	normal  Vec // outward, if it is a face
	corners [2 * maxSides]Vec
}

func (p *polygon) set(normal Vec, corners ...Vec) {
	p.count, p.normal = copy(p.corners[:], corners), normal
}

func (p *polygon) shift(by Vec) {
	for i := range p.corners[:p.count] {
		p.corners[i] = p.corners[i].add(by)
	}
}

// reach is how far the polygon extends along a unit vector.
func (p *polygon) reach(d Vec) float64 {
	most := math.Inf(-1)
	for _, corner := range p.corners[:p.count] {
		most = max(most, corner.dot(d))
	}
	return most
}

// face finds the feature of the core that is turned most towards a unit vector.
func (c *Convex) face(p *polygon, d Vec) {
	switch c.form {
	case point:
		p.set(d, c.Origin)
	case segment:
		p.set(d, c.Origin.sub(c.Axes[0]), c.Origin.add(c.Axes[0]))
	case triangle:
		c.triangleFace(p, d)
	case cylinder:
		c.cylinderFace(p, d)
	case hull:
		c.hullFace(p, d)
	default:
		c.boxFace(p, d)
	}
}

func (c *Convex) triangleFace(p *polygon, d Vec) {
	a, b, e := c.Origin, c.Origin.add(c.Axes[0]), c.Origin.add(c.Axes[1])
	facing := c.Axes[2].dot(d)
	first, second := c.Axes[0].dot(d), c.Axes[1].dot(d)
	switch {
	case math.Abs(facing) > 0.5:
		p.set(c.Axes[2].scale(math.Copysign(1, facing)), a, b, e)
	case first >= 0 && second >= 0:
		p.set(d, b, e)
	case first > second:
		p.set(d, a, b)
	default:
		p.set(d, a, e)
	}
}

func (c *Convex) boxFace(p *polygon, d Vec) {
	normals := [3]Vec{c.Axes[0].scale(1 / c.half.X), c.Axes[1].scale(1 / c.half.Y), c.Axes[2].scale(1 / c.half.Z)}
	if c.form == skewBox {
		for i := range normals {
			normals[i] = c.Axes[(i+1)%3].cross(c.Axes[(i+2)%3]).unit()
		}
	}
	i, most := 0, -1.0
	for k := range normals {
		if facing := math.Abs(normals[k].dot(d)); facing > most {
			i, most = k, facing
		}
	}
	normal := normals[i].scale(math.Copysign(1, normals[i].dot(d)))
	middle := c.Origin.plus(c.Axes[i], math.Copysign(1, c.Axes[i].dot(normal)))
	u, v := c.Axes[(i+1)%3], c.Axes[(i+2)%3]
	p.count, p.normal = 4, normal
	p.corners[0], p.corners[1] = middle.add(u).add(v), middle.sub(u).add(v)
	p.corners[2], p.corners[3] = middle.sub(u).sub(v), middle.add(u).sub(v)
}

// cylinderFace is a line down the side, or an octagon on a cap with a corner at the point that leads.
func (c *Convex) cylinderFace(p *polygon, d Vec) {
	own := c.covector(d)
	tilt, rim := own.level().len()/c.half.X, own.level().unit()
	if !(math.Abs(own.Y) > tilt*c.half.Y) {
		side := c.Point(rim)
		p.set(d, side.sub(c.Axes[1]), side.add(c.Axes[1]))
		return
	}
	if !(tilt > 0.01) { // it stands flat, and its corners must not wander
		rim = axes[0]
	}
	end := math.Copysign(1, own.Y)
	p.count, p.normal = 8, c.Axes[1].scale(end).unit()
	for i := range p.count {
		p.corners[i] = c.Point(Vec{rim.X, end, rim.Z})
		rim = Vec{X: rim.X - rim.Z, Z: rim.X + rim.Z}.scale(math.Sqrt2 / 2)
	}
}

// hullFace is the best of the faces at the corner that leads.
func (c *Convex) hullFace(p *polygon, d Vec) {
	corner := &c.hull.corners[c.hull.furthest(c.covector(d))]
	var corners []Vec
	most := math.Inf(-1)
	for _, face := range corner.faces {
		if normal := c.faceNormal(face); normal.dot(d) > most {
			corners, p.normal, most = c.hull.faces[face].corners, normal, normal.dot(d)
		}
	}
	if corners == nil {
		p.set(d, c.Point(corner.at))
		return
	}
	first := 0
	for len(corners) > maxSides && corners[first] != corner.at {
		first++
	}
	p.count = min(len(corners), maxSides)
	for i := range p.count {
		p.corners[i] = c.Point(corners[(first+i*len(corners)/p.count)%len(corners)])
	}
}

// clip keeps the part of p that is on the inner side of a plane, using spare.
func (p *polygon) clip(spare *polygon, through, inwards Vec) {
	var heights [len(p.corners)]float64
	outside := false
	for i, corner := range p.corners[:p.count] {
		heights[i] = corner.sub(through).dot(inwards)
		outside = outside || heights[i] < 0
	}
	if !outside {
		return
	}
	kept := spare.corners[:0]
	last := p.count - 1
	for i, corner := range p.corners[:p.count] {
		isEdge := p.count > 2 || i > 0
		if isEdge && heights[i] < 0 != (heights[last] < 0) && len(kept) < cap(kept) {
			kept = append(kept, corner.plus(p.corners[last].sub(corner), heights[i]/(heights[i]-heights[last])))
		}
		if heights[i] >= 0 && len(kept) < cap(kept) {
			kept = append(kept, corner)
		}
		last = i
	}
	p.count = copy(p.corners[:], kept)
}

// clipTo keeps the part of p that is over a face, as seen along a direction.
func (p *polygon) clipTo(spare, face *polygon, along Vec) {
	corners := face.corners[:face.count]
	if corners[1].sub(corners[0]).cross(corners[2].sub(corners[1])).dot(along) < 0 {
		along = along.scale(-1)
	}
	from := corners[len(corners)-1]
	for _, to := range corners {
		inwards := along.cross(to.sub(from))
		const room = 1e-5 // so that equal faces, one on the other, keep their corners
		p.clip(spare, from.plus(inwards, -room), inwards)
		from = to
	}
}
