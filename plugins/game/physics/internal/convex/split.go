package convex

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Split covers a simple polygon of any size, concave or not, with hulls.
func Split(outline []geom.Vec2) (hulls []Hull) {
	ring := slices.Compact(slices.Clone(outline))
	var area float32
	for i, p := range ring {
		area += p.Sub(ring[0]).Cross(ring[(i+1)%len(ring)].Sub(ring[0]))
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	// Cut off ears until what is left is one hull. An outline that crosses itself
	// may run out of them; then any corner goes.
	for len(ring) > MaxPoints || len(ring) > 3 && !isConvex(ring) {
		ear := 0
		for ear < len(ring)-1 && !isEar(ring, ear) {
			ear++
		}
		if a, b, c := corner(ring, ear); b.Sub(a).Cross(c.Sub(b)) > 0 {
			hulls = append(hulls, Wrap([]geom.Vec2{a, b, c}, 0))
		}
		ring = slices.Delete(ring, ear, ear+1)
	}
	if len(ring) > 0 {
		hulls = append(hulls, Wrap(ring, 0))
	}
	return hulls
}

func corner(ring []geom.Vec2, i int) (before, at, after geom.Vec2) {
	return ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)]
}

func isConvex(ring []geom.Vec2) bool {
	for i := range ring {
		if a, b, c := corner(ring, i); b.Sub(a).Cross(c.Sub(b)) < 0 {
			return false
		}
	}
	return true
}

// isEar reports whether the triangle at corner i lies inside the polygon.
func isEar(ring []geom.Vec2, i int) bool {
	a, b, c := corner(ring, i)
	return b.Sub(a).Cross(c.Sub(b)) >= 0 && !slices.ContainsFunc(ring, func(p geom.Vec2) bool {
		return p != a && p != b && p != c &&
			b.Sub(a).Cross(p.Sub(a)) >= 0 && c.Sub(b).Cross(p.Sub(b)) >= 0 && a.Sub(c).Cross(p.Sub(c)) >= 0
	})
}
