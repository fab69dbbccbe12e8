// Package triangulate cuts a polygon, convex or not, into triangles.
//
// It clips ears. Only a reflex corner can lie inside a would-be ear, so those are kept in a grid, and it
// passes over a corner after each ear, so that triangles stay small and look at few of its cells.
package triangulate

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Clipper keeps the memory for triangulating. The zero value is ready.
type Clipper struct {
	points  []geom.Vec2
	corners []corner
	winding float32 // 1 if the points run anticlockwise, else -1

	bounds geom.Rect
	side   int     // of the grid, in cells
	cells  []int32 // the first reflex corner in each, or -1
}

type corner struct {
	before, after int32
	nextInCell    int32
	clipped       bool
}

// Area is the area within an outline, negative if it runs clockwise.
func Area(points []geom.Vec2) (area float32) {
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])) / 2
	}
	return area
}

// Bounds is the box round an outline of at least one point.
func Bounds(points []geom.Vec2) geom.Rect {
	box := geom.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = box.Include(p)
	}
	return box
}

// Append adds three indices for each triangle of an outline. One that crosses itself is filled somehow.
func (c *Clipper) Append(indices []int32, points []geom.Vec2) []int32 {
	if len(points) < 3 {
		return indices
	}
	c.start(points)
	at := int32(0)
	left := len(points)
	passed := 0
	for left > 2 {
		here := &c.corners[at]
		if passed <= left && !c.isEar(at) {
			at = here.after
			passed++
			continue
		}
		if passed > left { // there is no ear, so the outline crosses itself
			return c.appendFan(indices, at)
		}
		indices = append(indices, here.before, at, here.after)
		here.clipped = true
		c.corners[here.before].after = here.after
		c.corners[here.after].before = here.before
		at = c.corners[here.after].after
		left--
		passed = 0
	}
	return indices
}

func (c *Clipper) appendFan(indices []int32, hub int32) []int32 {
	for at := c.corners[hub].after; c.corners[at].after != hub; at = c.corners[at].after {
		indices = append(indices, hub, at, c.corners[at].after)
	}
	return indices
}

func (c *Clipper) start(points []geom.Vec2) {
	n := int32(len(points))
	c.points = points
	c.winding = geom.Sign(Area(points))
	c.corners = scratch.Resize(c.corners, len(points))
	c.bounds = Bounds(points)
	for i := range n {
		c.corners[i] = corner{before: (i + n - 1) % n, after: (i + 1) % n}
	}
	c.side = 1 + int(math.Sqrt(float64(n)))
	c.cells = scratch.Resize(c.cells, c.side*c.side)
	for i := range c.cells {
		c.cells[i] = -1
	}
	for i := range n {
		if c.turn(i) <= 0 {
			x, y := c.cellOf(points[i])
			c.corners[i].nextInCell = c.cells[y*c.side+x]
			c.cells[y*c.side+x] = i
		}
	}
}

// turn is positive at a convex corner, and negative at a reflex one.
func (c *Clipper) turn(at int32) float32 {
	before := c.points[c.corners[at].before]
	here := c.points[at]
	after := c.points[c.corners[at].after]
	return c.winding * here.Sub(before).Cross(after.Sub(here))
}

func (c *Clipper) cellOf(p geom.Vec2) (x, y int) {
	at := p.Sub(c.bounds.Min).Div(c.bounds.Size()).Scale(float32(c.side))
	return geom.Clamp(geom.Int(at.X), 0, c.side-1), geom.Clamp(geom.Int(at.Y), 0, c.side-1)
}

func (c *Clipper) isEar(at int32) bool {
	if turn := c.turn(at); turn <= 0 {
		return turn == 0 // a straight corner, or a repeated point, goes without changing the shape
	}
	p := c.points[c.corners[at].before]
	q := c.points[at]
	r := c.points[c.corners[at].after]
	left, bottom := c.cellOf(p.Min(q).Min(r))
	right, top := c.cellOf(p.Max(q).Max(r))
	for y := bottom; y <= top; y++ {
		for x := left; x <= right; x++ {
			for i := c.cells[y*c.side+x]; i >= 0; i = c.corners[i].nextInCell {
				if !c.corners[i].clipped && c.inside(c.points[i], p, q, r) {
					return false
				}
			}
		}
	}
	return true
}

// inside reports whether a point is in a triangle or on its edge, but not at a corner.
func (c *Clipper) inside(point, p, q, r geom.Vec2) bool {
	side := func(from, to geom.Vec2) bool { return c.winding*to.Sub(from).Cross(point.Sub(from)) >= 0 }
	return side(r, p) && side(p, q) && side(q, r) && point != p && point != q && point != r
}
