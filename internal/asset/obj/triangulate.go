package obj

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxEarTests bounds the work on all of a model's concave faces, to about a second.
const maxEarTests = 1 << 28

// earClipper cuts polygons into triangles.
type earClipper struct{ tests int }

// areaVector is a polygon's normal, as long as twice its area.
func areaVector(points []geom.Vec3) (area geom.Vec3) {
	for i := 2; i < len(points); i++ {
		area = area.Add(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])))
	}
	return area
}

// triangulate returns three indices for each of the n-2 triangles of a polygon. A convex one becomes a fan.
// It reports false when the limit on work has been reached.
func (e *earClipper) triangulate(points []geom.Vec3) (triangles []int, ok bool) {
	p := polygon{points: points, normal: areaVector(points), left: make([]int, len(points))}
	for i := range p.left {
		p.left[i] = i
	}
	for at, misses := 1, 0; len(p.left) > 3; {
		at %= len(p.left)
		e.tests += len(p.left)
		if e.tests > maxEarTests {
			return nil, false
		}
		// A polygon that crosses itself may have no ear. Then any corner will do.
		if misses < len(p.left) && !p.isEar(at) {
			at++
			misses++
			continue
		}
		a, b, c := p.cornerAt(at)
		triangles = append(triangles, a, b, c)
		p.left = slices.Delete(p.left, at, at+1)
		misses = 0
	}
	return append(triangles, p.left...), true
}

// polygon is a face, of which some corners are left to cut off.
type polygon struct {
	points []geom.Vec3
	normal geom.Vec3
	left   []int
}

// cornerAt returns one of the corners that are left, between its neighbours.
func (p *polygon) cornerAt(at int) (before, corner, after int) {
	n := len(p.left)
	return p.left[(at+n-1)%n], p.left[at], p.left[(at+1)%n]
}

// isEar reports whether a corner is convex, and its triangle holds no other.
func (p *polygon) isEar(at int) bool {
	i, j, k := p.cornerAt(at)
	a, b, c := p.points[i], p.points[j], p.points[k]
	if p.turn(a, b, c) <= 0 {
		return false
	}
	for _, other := range p.left {
		q := p.points[other]
		if q != a && q != b && q != c && p.turn(a, b, q) >= 0 && p.turn(b, c, q) >= 0 && p.turn(c, a, q) >= 0 {
			return false
		}
	}
	return true
}

// turn is positive if three points go round as the polygon does.
func (p *polygon) turn(a, b, c geom.Vec3) float32 { return b.Sub(a).Cross(c.Sub(a)).Dot(p.normal) }
