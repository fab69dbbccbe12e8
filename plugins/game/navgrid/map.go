package navgrid

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/grid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Map answers questions about one grid. Use it within one system. Its cells are numbered as a tilemap's are.
type Map struct{ g *ground }

// Cell returns the cell that holds a point of the world.
func (m Map) Cell(p geom.Vec2) image.Point { return grid.CellOf(m.g.toGrid(p)).Add(m.g.cells.Min) }

// Center returns the middle of a cell, in the world.
func (m Map) Center(cell image.Point) geom.Vec2 { return m.g.toWorld(grid.Center(m.own(cell))) }

func (m Map) own(cell image.Point) image.Point { return cell.Sub(m.g.cells.Min) }

// Cost is that of crossing a cell: 1 for plain ground, and 0 for a solid cell.
func (m Map) Cost(cell image.Point) float32 { return m.g.grid.At(m.own(cell)).Cost }

// Solid reports whether a cell cannot be entered, as none outside the grid can.
func (m Map) Solid(cell image.Point) bool { return m.Cost(cell) == 0 }

// Path appends the corners of a smooth, cheap way for something round, with both of its ends. If there is no way, it
// goes as near as it can, and returns false.
func (m Map) Path(path []geom.Vec2, from, to geom.Vec2, radius float32) ([]geom.Vec2, bool) {
	if !navigation.Valid(from.Vec3(radius), to.Vec3(0)) {
		return path, false
	}
	first := len(path)
	path, reached := m.g.floor(radius).Route(path, m.g.toGrid(from), m.g.toGrid(to))
	for i := first; i < len(path); i++ {
		path[i] = m.g.toWorld(path[i])
	}
	return path, reached
}

// Steps appends every cell of the cheapest way, with both of its ends, and returns its cost in cells. A step goes to
// one of eight neighbours, and cuts no corner. The way is for a square of span by span cells, named by its top left.
func (m Map) Steps(steps []image.Point, from, to image.Point, span int) (_ []image.Point, cost float64, ok bool) {
	first := len(steps)
	steps, cost, ok = m.g.grid.Steps(steps, m.own(from), m.own(to), span)
	m.renumber(steps[first:])
	return steps, cost, ok
}

func (m Map) renumber(cells []image.Point) {
	if m.g.cells.Min == (image.Point{}) {
		return
	}
	for i := range cells {
		cells[i] = cells[i].Add(m.g.cells.Min)
	}
}

// Flow reads the flow field of a goal: the direction in which something round should go from a point, and the cost of
// its whole way, in the world's units. All who ask about one goal share one search. It returns false if there is no
// way.
func (m Map) Flow(from, to geom.Vec2, radius float32) (direction geom.Vec2, cost float32, ok bool) {
	if !navigation.Valid(from.Vec3(radius), to.Vec3(0)) {
		return direction, 0, false
	}
	const lookAhead = 12 // cells
	g, floor := m.g, m.g.floor(radius)
	g.corners, cost, ok = floor.Flow(g.corners[:0], g.toGrid(from), g.toGrid(to), lookAhead)
	if !ok {
		return direction, 0, false
	}
	return g.toWorld(g.corners[1]).Sub(from).Normalize(), (cost + floor.Cost(g.corners)) * g.size, true
}

// Sees reports whether no opaque cell lies between two points.
func (m Map) Sees(from, to geom.Vec2) bool {
	return navigation.Valid(from.Vec3(0), to.Vec3(0)) && m.g.grid.Sees(m.g.toGrid(from), m.g.toGrid(to))
}

// Visible appends the field of view from the middle of a cell: the cells that can be seen within a distance, in the
// world's units, with the walls that end the view.
func (m Map) Visible(cells []image.Point, eye image.Point, distance float32) []image.Point {
	first := len(cells)
	cells = m.g.grid.Visible(cells, m.own(eye), distance/m.g.size)
	m.renumber(cells[first:])
	return cells
}
