package grid

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Sees reports whether no opaque cell lies between those of two points. It is the same from either end.
func (g *Grid) Sees(from, to geom.Vec2) bool {
	if from.X > to.X || from.X == to.X && from.Y > to.Y {
		from, to = to, from
	}
	first, last := CellOf(from), CellOf(to)
	for cell := range crossed(from, to) {
		if cell != first && cell != last && g.At(cell).Opaque {
			return false
		}
	}
	return true
}

// Visible appends, once each, the cells within a distance that can be seen from the middle of one, with the opaque
// cells that end the view. It is symmetric shadowcasting: of two clear cells, each sees the other or neither does.
func (g *Grid) Visible(cells []image.Point, eye image.Point, distance float32) []image.Point {
	if !g.has(eye) {
		return cells
	}
	v := view{Grid: g, eye: eye, distance: distance, cells: append(cells, eye)}
	for i, ahead := range moves[:4] {
		v.ahead, v.right = ahead, moves[(i+1)%4]
		v.scan(1, slope{-1, 1}, slope{1, 1})
	}
	// Neighbouring quarters share a diagonal.
	return dropRepeatedDiagonals(v.cells, len(cells), eye)
}

// view is one quarter of a field of view.
type view struct {
	*Grid
	eye, ahead, right image.Point
	distance          float32
	cells             []image.Point
}

// slope is a ray that goes so many cells aside for so many ahead.
type slope struct{ aside, ahead int }

// scan visits the row at a depth, between two rays, and what can be seen beyond it.
func (v *view) scan(depth int, from, to slope) {
	if !(float32(depth) <= v.distance) {
		return
	}
	first := floorDiv(2*depth*from.aside+from.ahead, 2*from.ahead)
	last := -floorDiv(to.ahead-2*depth*to.aside, 2*to.ahead)
	lit := false // the cell before is clear
	for column := first; column <= last; column++ {
		cell := v.eye.Add(v.ahead.Mul(depth)).Add(v.right.Mul(column))
		opaque, edge := v.At(cell).Opaque, slope{2*column - 1, 2 * depth}
		centred := column*from.ahead >= depth*from.aside && column*to.ahead <= depth*to.aside
		if (opaque || centred) && v.has(cell) && float32(depth*depth+column*column) <= v.distance*v.distance {
			v.cells = append(v.cells, cell)
		}
		switch {
		case opaque && lit:
			v.scan(depth+1, from, edge)
		case !opaque && !lit && column > first:
			from = edge
		}
		lit = !opaque
	}
	if lit {
		v.scan(depth+1, from, to)
	}
}

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// dropRepeatedDiagonals keeps the first of each cell on the eye's diagonals, among those from an index on. Along a
// diagonal, cells are found in order of depth.
func dropRepeatedDiagonals(cells []image.Point, start int, eye image.Point) []image.Point {
	var deepest [3][3]int
	kept := cells[:start]
	for _, cell := range cells[start:] {
		if way := cell.Sub(eye); way.X != 0 && abs(way.X) == abs(way.Y) {
			depth := &deepest[sign(way.X)+1][sign(way.Y)+1]
			if abs(way.X) <= *depth {
				continue
			}
			*depth = abs(way.X)
		}
		kept = append(kept, cell)
	}
	return kept
}
