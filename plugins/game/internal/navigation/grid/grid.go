// Package grid finds ways and lines of sight among square cells. Its unit is the cell, and cell (x, y) covers the
// points from (x, y) to (x+1, y+1). A step goes to one of eight neighbours, and never cuts a corner.
//
// Every answer depends on the cells alone, and never on what was asked or changed before.
package grid

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// MaxSpan is the most cells that a walker is wide.
const MaxSpan = 32

// Cell is what there is to know of one square.
type Cell struct {
	Cost   float32 // of crossing it, where plain ground is 1; 0 is solid
	Opaque bool
}

// Grid is a rectangle of cells. All that lies outside it is solid.
type Grid struct {
	size   image.Point
	cells  []Cell
	uneven int     // cells that are neither solid nor plain
	least  float32 // the lowest cost, and at most 1; 0 until it is next needed

	clearances [MaxSpan]*clearance // by span, less one
	search     search
	fields     fieldCache
}

// New returns a grid whose cells are all solid.
func New(size image.Point) *Grid { return &Grid{size: size, cells: make([]Cell, size.X*size.Y)} }

// Bounds is the rectangle of the cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rectangle{Max: g.size} }

func (g *Grid) index(cell image.Point) int32 { return int32(cell.X + cell.Y*g.size.X) }

func (g *Grid) point(index int32) image.Point {
	width := int32(g.size.X)
	return image.Pt(int(index%width), int(index/width))
}

func (g *Grid) has(cell image.Point) bool {
	return uint(cell.X) < uint(g.size.X) && uint(cell.Y) < uint(g.size.Y)
}

// At returns a cell.
func (g *Grid) At(cell image.Point) Cell {
	if !g.has(cell) {
		return Cell{Opaque: true}
	}
	return g.cells[g.index(cell)]
}

// Fill replaces the cells of an area, which are given row by row.
func (g *Grid) Fill(area image.Rectangle, cells []Cell) {
	var changed image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			cell := &g.cells[x+y*g.size.X]
			if cell.Cost != cells[0].Cost {
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
				g.uneven += unevenness(cells[0]) - unevenness(*cell)
			}
			*cell, cells = cells[0], cells[1:]
		}
	}
	if changed.Empty() {
		return
	}
	g.least = 0
	g.fields.forget()
	for _, c := range g.clearances {
		if c != nil {
			c.update(changed)
		}
	}
}

func unevenness(cell Cell) int {
	if cell.Cost == 0 || cell.Cost == 1 {
		return 0
	}
	return 1
}

// leastCost is a cost that no cell is below.
func (g *Grid) leastCost() float32 {
	if g.uneven == 0 {
		return 1
	}
	if g.least == 0 {
		g.least = 1
		for _, cell := range g.cells {
			if cell.Cost != 0 && cell.Cost < g.least {
				g.least = cell.Cost
			}
		}
	}
	return g.least
}

// CellOf is the cell that holds a point.
func CellOf(p geom.Vec2) image.Point { return image.Pt(geom.FloorInt(p.X), geom.FloorInt(p.Y)) }

// Center is the middle of a cell.
func Center(cell image.Point) geom.Vec2 { return geom.V2(float32(cell.X)+0.5, float32(cell.Y)+0.5) }

func square(cell image.Point) geom.Rect { return geom.RectXYWH(float32(cell.X), float32(cell.Y), 1, 1) }

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return min(max(n, -1), 1) }
