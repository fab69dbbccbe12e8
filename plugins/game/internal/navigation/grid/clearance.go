package grid

import (
	"image"
	"math"
)

// clearance says where a square of span by span cells fits. Such a place is named by the square's first cell, so a
// wide walker moves among these places just as a narrow one moves among cells.
type clearance struct {
	*Grid
	span          int
	rows, columns board
	islands       []int32 // by place: equal where there is a way between; empty until it is needed
}

func (g *Grid) clearance(span int) *clearance {
	if g.clearances[span-1] == nil {
		c := &clearance{Grid: g, span: span, rows: newBoard(g.size.X, g.size.Y), columns: newBoard(g.size.Y, g.size.X)}
		c.update(g.Bounds())
		g.clearances[span-1] = c
	}
	return g.clearances[span-1]
}

// update follows a change to some cells.
func (c *clearance) update(changed image.Rectangle) {
	c.islands = c.islands[:0]
	changed.Min = changed.Min.Sub(image.Pt(c.span-1, c.span-1))
	changed = changed.Intersect(c.Bounds())
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		free := 0 // columns, from this one on, that have no solid cell in these rows
		for x := changed.Max.X + c.span - 2; x >= changed.Min.X; x-- {
			free++
			for row := y; row < y+c.span && free > 0; row++ {
				if c.At(image.Pt(x, row)).Cost == 0 {
					free = 0
				}
			}
			if x < changed.Max.X {
				c.rows.set(x, y, free >= c.span)
				c.columns.set(y, x, free >= c.span)
			}
		}
	}
}

// open reports whether a walker fits at a place, which is in the grid or next to it.
func (c *clearance) open(place image.Point) bool { return c.rows.has(place.X, place.Y) }

// fits is open for any place.
func (c *clearance) fits(place image.Point) bool { return c.has(place) && c.open(place) }

// cost is that of the ground under the middle of a walker, at an open place.
func (c *clearance) cost(place image.Point) float32 {
	return c.cells[c.index(place.Add(image.Pt(c.span/2, c.span/2)))].Cost
}

// moves are the eight steps, the straight ones first.
var moves = [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// allows reports whether a step can be taken from an open place.
func (c *clearance) allows(from, move image.Point) bool {
	to := from.Add(move)
	return c.open(to) && c.rows.has(to.X, from.Y) && c.rows.has(from.X, to.Y)
}

// stepCost is the cost of a step: half of it lies in each place.
func (c *clearance) stepCost(from, move image.Point) float64 {
	mean := float64(c.cost(from)+c.cost(from.Add(move))) / 2
	if move.X != 0 && move.Y != 0 {
		return mean * math.Sqrt2
	}
	return mean
}

// octile is the length of the shortest way over open ground.
func octile(from, to image.Point) float64 {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	return float64(max(dx, dy)) + (math.Sqrt2-1)*float64(min(dx, dy))
}

// island numbers the part of the grid that an open place is in.
func (c *clearance) island(place image.Point) int32 {
	if len(c.islands) == 0 {
		c.findIslands()
	}
	return c.islands[c.index(place)]
}

func (c *clearance) findIslands() {
	c.islands = append(c.islands, make([]int32, len(c.cells))...)
	stack, count := c.search.stack[:0], int32(0)
	enter := func(place image.Point) {
		if c.open(place) && c.islands[c.index(place)] == 0 {
			c.islands[c.index(place)] = count
			stack = append(stack, place)
		}
	}
	for i := range c.cells {
		count++
		for enter(c.point(int32(i))); len(stack) > 0; {
			place := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, move := range moves[:4] {
				enter(place.Add(move))
			}
		}
	}
	c.search.stack = stack
}
