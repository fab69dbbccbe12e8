package bake

import (
	"image"
	"math"
	"slices"
)

// corner is a corner of an outline, with its neighbours.
type corner struct{ before, at, after image.Point }

func cornerOf(outline []image.Point, i int) corner {
	n := len(outline)
	return corner{outline[(i+n-1)%n], outline[i], outline[(i+1)%n]}
}

func (c corner) reflex() bool { return turn(c.before, c.at, c.after) < 0 }

// faces reports whether a line to a point starts inside the outline.
func (c corner) faces(p image.Point) bool {
	if c.reflex() {
		return turn(c.before, c.at, p) > 0 || turn(c.at, c.after, p) > 0
	}
	return turn(c.before, c.at, p) > 0 && turn(c.at, c.after, p) > 0
}

// curedBy reports whether the corner is reflex, and a cut to a point would leave neither half so.
func (c corner) curedBy(p image.Point) bool {
	return c.reflex() && turn(c.before, c.at, p) >= 0 && turn(c.at, c.after, p) >= 0
}

// appendConvex cuts a simple outline into convex polygons.
func appendConvex(polygons [][]image.Point, outline []image.Point) [][]image.Point {
	i, j, ok := bestCut(outline)
	if ok {
		i, j = min(i, j), max(i, j)
		polygons = appendConvex(polygons, outline[i:j+1])
		return appendConvex(polygons, slices.Concat(outline[j:], outline[:i+1]))
	}
	var polygon []image.Point
	for i := range outline {
		if c := cornerOf(outline, i); turn(c.before, c.at, c.after) > 0 {
			polygon = append(polygon, c.at)
		}
	}
	return append(polygons, polygon)
}

// bestCut is a short diagonal from a reflex corner, for choice one that cures the corners at its ends.
func bestCut(outline []image.Point) (from, to int, ok bool) {
	const cureBonus = 16
	least := math.MaxInt
	for i := range outline {
		start := cornerOf(outline, i)
		if !start.reflex() {
			continue
		}
		for j := range outline {
			end := cornerOf(outline, j)
			cost := lengthSq(end.at.Sub(start.at))
			for _, cured := range [...]bool{start.curedBy(end.at), end.curedBy(start.at)} {
				if !cured {
					cost *= cureBonus
				}
			}
			if cost < least && start.faces(end.at) && end.faces(start.at) && unobstructed(outline, i, j) {
				from, to, least, ok = i, j, cost, true
			}
		}
	}
	return from, to, ok
}
