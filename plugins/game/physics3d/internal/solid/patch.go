package solid

import "math"

// MaxPoints is the most points of a finished patch.
const MaxPoints = 4

// Patch is where a piece touches another along one normal, or is about to.
type Patch struct {
	Slot, Piece int32 // the other
	Normal      Vec   // out of the other
	Points      []PatchPoint

	height float64 // of the other along the normal, if it is scenery
	room   [2 * maxSides]PatchPoint
}

// PatchPoint is a point on the other piece, and the distance from there along the normal.
type PatchPoint struct {
	At  Vec
	Gap float64
}

func (p *Patch) add(at Vec, gap, within float64) {
	if gap <= within && len(p.Points) < cap(p.Points) {
		p.Points = append(p.Points, PatchPoint{at, gap})
	}
}

// reduce keeps the deepest point, the one furthest from it, and the furthest to each side of the line between them.
func (p *Patch) reduce() {
	if len(p.Points) <= MaxPoints {
		return
	}
	keep := func(first int, score func(*PatchPoint) float64) {
		highest, index := math.Inf(-1), first
		for i := first; i < len(p.Points); i++ {
			if s := score(&p.Points[i]); s > highest {
				highest, index = s, i
			}
		}
		p.Points[first], p.Points[index] = p.Points[index], p.Points[first]
	}
	// Of points that are about as deep, the one at an end wins, and the same one in every step.
	outwards := p.Normal.cross(Vec{0.003, 0.005, 0.007})
	keep(0, func(q *PatchPoint) float64 { return q.At.dot(outwards) - q.Gap })
	first := p.Points[0].At
	keep(1, func(q *PatchPoint) float64 { return q.At.sub(first).len() - q.Gap })
	side := p.Normal.cross(p.Points[1].At.sub(first)).unit()
	keep(2, func(q *PatchPoint) float64 { return q.At.dot(side) - q.Gap })
	keep(3, func(q *PatchPoint) float64 { return -q.At.dot(side) - q.Gap })
	p.Points = p.Points[:MaxPoints]
}

// Arm is the way from a point to a point of a patch.
func (q *PatchPoint) Arm(from Vec) Vec { return q.At.sub(from) }

func nearestGap(points []PatchPoint) float64 {
	nearest := math.Inf(1)
	for _, point := range points {
		nearest = min(nearest, point.Gap)
	}
	return nearest
}
