package bake

import (
	"image"
	"math"
	"slices"
)

// How far, in cells, a simplified outline may stray from the cells.
const (
	outwards = 0.75
	inwards  = 1.2
)

// outline is a simple polygon round a region, with as few corners as keep it near to the cells.
func (r *Region) outline() []image.Point {
	right := r.staircase(func(cells row) int { return cells.end })
	left := r.staircase(func(cells row) int { return cells.first })
	slices.Reverse(left)
	for looseness := 1.0; looseness > 0.2; looseness /= 2 {
		outline := appendSimplified(appendSimplified(nil, right, looseness), left, looseness)
		if simple(outline) {
			return outline
		}
	}
	return append(right, left...)
}

// staircase is the corners along one side of a region, from its first row to its last.
func (r *Region) staircase(side func(row) int) []image.Point {
	x := side(r.rows[0])
	corners := []image.Point{{x, r.firstRow}}
	for i, cells := range r.rows {
		if side(cells) != x {
			corners = append(corners, image.Pt(x, r.firstRow+i), image.Pt(side(cells), r.firstRow+i))
			x = side(cells)
		}
	}
	return append(corners, image.Pt(x, r.firstRow+len(r.rows)))
}

// appendSimplified adds a side's ends, its corners on the edge of the tile, and those of the rest that matter.
func appendSimplified(outline, side []image.Point, looseness float64) []image.Point {
	outline = append(outline, side[0])
	start := 0
	for i := 1; i < len(side); i++ {
		if i == len(side)-1 || side[i].X%TileSize == 0 {
			outline = appendSpan(outline, side[start:i+1], looseness)
			start = i
		}
	}
	return outline
}

// appendSpan adds the corners that matter, after the first, by the method of Douglas and Peucker.
func appendSpan(outline, span []image.Point, looseness float64) []image.Point {
	from, to := span[0], span[len(span)-1]
	worst, stray := 0, looseness*math.Sqrt(float64(lengthSq(to.Sub(from))))
	for i, corner := range span {
		off := float64(turn(from, to, corner))
		if off := max(off/outwards, -off/inwards); off > stray {
			worst, stray = i, off
		}
	}
	if worst == 0 {
		return append(outline, to)
	}
	return appendSpan(appendSpan(outline, span[:worst+1], looseness), span[worst:], looseness)
}

// turn is positive if c is to the left of the line from a to b, negative if it is to the right, and else zero.
func turn(a, b, c image.Point) int { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

func lengthSq(v image.Point) int { return v.X*v.X + v.Y*v.Y }

// meet reports whether two segments have a point in common.
func meet(a, b, c, d image.Point) bool {
	return turn(a, b, c)*turn(a, b, d) <= 0 && turn(c, d, a)*turn(c, d, b) <= 0 &&
		max(a.X, b.X) >= min(c.X, d.X) && max(c.X, d.X) >= min(a.X, b.X) &&
		max(a.Y, b.Y) >= min(c.Y, d.Y) && max(c.Y, d.Y) >= min(a.Y, b.Y)
}

// unobstructed reports whether the line between two corners meets no edge but those that end at them.
func unobstructed(outline []image.Point, i, j int) bool {
	for from := range outline {
		to := (from + 1) % len(outline)
		if from != i && from != j && to != i && to != j && meet(outline[i], outline[j], outline[from], outline[to]) {
			return false
		}
	}
	return true
}

func simple(outline []image.Point) bool {
	for i := range outline {
		if !unobstructed(outline, i, (i+1)%len(outline)) {
			return false
		}
	}
	return true
}
