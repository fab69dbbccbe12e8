package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// MaxCorners is the most corners that a hull has. One of more points keeps those that add the most to it.
const MaxCorners = 64

// Hull is a convex polyhedron, about its centre of mass. It never changes.
type Hull struct {
	corners []hullCorner
	faces   []hullFace

	centre       Vec // in the space of the points that it was made from
	bounds       bounds
	inner, outer float64 // the radii of balls that fit inside and round it
	volume       float64
	spread       moments
}

type hullCorner struct {
	at    Vec
	faces []int
}

type hullFace struct {
	normal  Vec
	corners []Vec // anticlockwise
}

// facet is a triangle of a hull that is being built.
type facet struct {
	corners [3]Vec
	normal  Vec
}

func facetOf(a, b, c Vec) facet { return facet{[3]Vec{a, b, c}, b.sub(a).cross(c.sub(a)).unit()} }

func (f *facet) height(p Vec) float64 { return p.sub(f.corners[0]).dot(f.normal) }

// NewHull returns the hull round some points, or nil if they are flat or not finite.
func NewHull(from []geom.Vec3) *Hull {
	if len(from) < 4 {
		return nil
	}
	points := make([]Vec, len(from))
	for i, p := range from {
		points[i] = Widen(p)
	}
	facets, tolerance := tetrahedron(points)
	if facets == nil {
		return nil
	}
	for range MaxCorners - 4 {
		outside := func(p Vec) (height float64) {
			for i := range facets {
				height = max(height, facets[i].height(p))
			}
			return height
		}
		points = slices.DeleteFunc(points, func(p Vec) bool { return outside(p) <= tolerance })
		if len(points) == 0 {
			break
		}
		facets = raise(facets, best(points, outside), tolerance)
	}
	h := &Hull{}
	h.weigh(facets)
	h.merge(facets, 10*tolerance)
	return h
}

// best is the first of the points with the highest score.
func best(points []Vec, score func(Vec) float64) Vec {
	found, highest := points[0], math.Inf(-1)
	for _, p := range points {
		if s := score(p); s > highest {
			found, highest = p, s
		}
	}
	return found
}

// tetrahedron starts a hull with four points that are far apart, and returns a distance that is too small to matter.
func tetrahedron(points []Vec) (facets []facet, tolerance float64) {
	a := best(points, func(p Vec) float64 { return p.sub(points[0]).len() })
	b := best(points, func(p Vec) float64 { return p.sub(a).len() })
	c := best(points, func(p Vec) float64 { return p.sub(a).cross(b.sub(a)).len() })
	base := facetOf(a, b, c)
	d := best(points, func(p Vec) float64 { return math.Abs(base.height(p)) })
	tolerance = 1e-6 * b.sub(a).len()
	if !(math.Abs(base.height(d)) > 100*tolerance) {
		return nil, 0
	}
	if base.height(d) > 0 {
		b, c = c, b
	}
	return []facet{facetOf(a, b, c), facetOf(b, a, d), facetOf(c, b, d), facetOf(a, c, d)}, tolerance
}

// raise replaces the facets that a point can see by a cone from their rim to it.
func raise(facets []facet, apex Vec, tolerance float64) []facet {
	var rim [][2]Vec
	facets = slices.DeleteFunc(facets, func(f facet) bool {
		if f.height(apex) <= tolerance/1000 {
			return false
		}
		for i, from := range f.corners {
			to := f.corners[(i+1)%3]
			if shared := slices.Index(rim, [2]Vec{to, from}); shared >= 0 {
				rim = slices.Delete(rim, shared, shared+1)
			} else {
				rim = append(rim, [2]Vec{from, to})
			}
		}
		return true
	})
	for _, edge := range rim {
		facets = append(facets, facetOf(edge[0], edge[1], apex))
	}
	return facets
}

// weigh sums the tetrahedra between the facets and one corner.
func (h *Hull) weigh(facets []facet) {
	origin := facets[0].corners[0]
	for _, f := range facets {
		a, b, c := f.corners[0].sub(origin), f.corners[1].sub(origin), f.corners[2].sub(origin)
		volume, sum := a.dot(b.cross(c))/6, a.add(b).add(c)
		h.volume += volume
		h.centre = h.centre.plus(sum, volume/4)
		for _, v := range [...]Vec{a, b, c, sum} {
			h.spread.add(v, v, volume/20)
		}
	}
	h.centre = h.centre.scale(1 / h.volume)
	h.spread.scale(1 / h.volume)
	h.spread.add(h.centre, h.centre, -1)
	h.centre = h.centre.add(origin)
}

// merge makes the corners, and one face of each set of facets that lie in a plane.
func (h *Hull) merge(facets []facet, tolerance float64) {
	for _, f := range facets {
		for _, p := range f.corners {
			at := p.sub(h.centre)
			if !slices.ContainsFunc(h.corners, func(c hullCorner) bool { return c.at == at }) {
				h.corners = append(h.corners, hullCorner{at: at})
				h.bounds = bounds{h.bounds.low.min(at), h.bounds.high.max(at)}
				h.outer = max(h.outer, at.len())
			}
		}
	}
	h.inner = h.outer
	for _, f := range facets {
		if f.normal == (Vec{}) {
			continue
		}
		height := -f.height(h.centre)
		h.inner = min(h.inner, height)
		if !slices.ContainsFunc(h.faces, func(known hullFace) bool { return known.normal.dot(f.normal) > 1-1e-10 }) {
			h.addFace(f.normal, height-tolerance)
		}
	}
}

// addFace makes a face of the corners that are at least some way along its normal.
func (h *Hull) addFace(normal Vec, height float64) {
	face := hullFace{normal: normal}
	var middle Vec
	for i := range h.corners {
		if c := &h.corners[i]; c.at.dot(normal) >= height {
			c.faces, face.corners = append(c.faces, len(h.faces)), append(face.corners, c.at)
			middle = middle.add(c.at)
		}
	}
	middle = middle.scale(1 / float64(len(face.corners)))
	x := normal.across()
	angle := func(p Vec) float64 { return math.Atan2(p.sub(middle).dot(normal.cross(x)), p.sub(middle).dot(x)) }
	slices.SortFunc(face.corners, func(p, q Vec) int { return cmp.Compare(angle(p), angle(q)) })
	h.faces = append(h.faces, face)
}

// furthest is the index of the corner that is furthest along d.
func (h *Hull) furthest(d Vec) (index int) {
	most := math.Inf(-1)
	for i := range h.corners {
		if along := h.corners[i].at.dot(d); along > most {
			index, most = i, along
		}
	}
	return index
}

// faceNormal is the outward unit normal of a face of a hull.
func (c *Convex) faceNormal(face int) Vec {
	n, x, y, z := c.hull.faces[face].normal, c.Axes[0], c.Axes[1], c.Axes[2]
	return y.cross(z).scale(n.X).plus(z.cross(x), n.Y).plus(x.cross(y), n.Z).scale(math.Copysign(1, c.det())).unit()
}
