// Package bake finds the ground that a walker can stand on, and covers it with convex polygons. As Recast does, it
// turns triangles into columns of voxels, finds their floors, erodes those by the walker's radius, and traces what is
// left. It works a tile at a time. Its unit is the cell, and the plane is XZ.
package bake

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// TileSize is the cells along a tile's side.
const TileSize = 64

// Walker is who a mesh is for.
type Walker struct {
	Radius, Height, Step float32
	Slope                float32 // radians
}

// Margin is the cells round a tile whose scenery matters to it.
func (w Walker) Margin() int { return geom.CeilInt(w.Radius) + 3 }

// Climb is the most by which neighbouring floors differ.
func (w Walker) Climb() float32 { return max(w.Step, geom.Tan(w.Slope)) + 0.01 }

// Raster collects the scenery of one tile and its margin. The order in which that is added makes no difference.
type Raster struct {
	walker    Walker
	tile      image.Point
	side      int
	fragments []fragment
	lowest    []float32 // by column: of the solid that is being added
}

// fragment is the part of a triangle that lies in one column.
type fragment struct {
	column    int32
	low, high float32
	walkable  bool
}

// Begin starts a tile, and returns the cells that are to be covered.
func (r *Raster) Begin(w Walker, tile image.Point) image.Rectangle {
	r.walker, r.tile, r.side, r.fragments = w, tile, TileSize+2*w.Margin(), r.fragments[:0]
	r.lowest = append(r.lowest[:0], make([]float32, r.side*r.side)...)
	return image.Rect(0, 0, TileSize, TileSize).Add(tile.Mul(TileSize)).Inset(-w.Margin())
}

// Add takes triangles of the world, in which a cell has some size. Those of a solid enclose it.
func (r *Raster) Add(triangles [][3]geom.Vec3, cellSize float32, solid bool) {
	first, level := len(r.fragments), geom.Cos(r.walker.Slope)-1e-4
	corner, scale := r.tile.Mul(TileSize).Sub(image.Pt(r.walker.Margin(), r.walker.Margin())), 1/float64(cellSize)
	for _, triangle := range triangles {
		up := triangle[1].Sub(triangle[0]).Cross(triangle[2].Sub(triangle[0])).Normalize().Y
		if solid {
			up = geom.Abs(up)
		}
		if solid && up < 1e-4 { // its top and bottom cover the same columns
			continue
		}
		piece := polygon{count: 3}
		for i, p := range triangle {
			piece.corners[i] = [3]float64{
				float64(p.X)*scale - float64(corner.X), float64(p.Y) * scale, float64(p.Z)*scale - float64(corner.Y),
			}
		}
		r.addTriangle(&piece, up >= level)
	}
	if solid {
		r.fillColumns(r.fragments[first:])
	}
}

// fillColumns extends a solid's fragments down to its underside.
func (r *Raster) fillColumns(fragments []fragment) {
	for _, f := range fragments {
		r.lowest[f.column] = f.low
	}
	for _, f := range fragments {
		r.lowest[f.column] = min(r.lowest[f.column], f.low)
	}
	for i := range fragments {
		fragments[i].low = r.lowest[fragments[i].column]
	}
}

func (r *Raster) addTriangle(triangle *polygon, walkable bool) {
	var row, cell polygon
	firstZ, lastZ := triangle.cells(axisZ, r.side)
	triangle.cut(axisZ, float64(firstZ), &row)
	for z := firstZ; z <= lastZ; z++ {
		triangle.cut(axisZ, float64(z+1), &row)
		firstX, lastX := row.cells(axisX, r.side)
		row.cut(axisX, float64(firstX), &cell)
		for x := firstX; x <= lastX; x++ {
			row.cut(axisX, float64(x+1), &cell)
			if cell.count == 0 {
				continue
			}
			low, high := cell.extent(axisY)
			if walkable { // a walker stands in the middle of the cell, not at its highest corner
				high = (low + high) / 2
			}
			r.fragments = append(r.fragments, fragment{int32(x + z*r.side), float32(low), float32(high), walkable})
		}
	}
}

const (
	axisX = iota
	axisY
	axisZ
)

// polygon is what is left of a triangle that has been cut.
type polygon struct {
	corners [10][3]float64
	count   int
}

func (p *polygon) add(corner [3]float64) {
	if p.count < len(p.corners) {
		p.corners[p.count] = corner
		p.count++
	}
}

func (p *polygon) extent(axis int) (low, high float64) {
	low, high = math.MaxFloat64, -math.MaxFloat64
	for i := range p.count {
		if at := p.corners[i][axis]; at < low {
			low = at
		}
		if at := p.corners[i][axis]; at > high {
			high = at
		}
	}
	return low, high
}

// cells is the range, among so many, that it reaches into along an axis. What ends at a cell's edge is not in that
// cell.
func (p *polygon) cells(axis, count int) (first, last int) {
	const graze = 1e-3
	low, high := p.extent(axis)
	first = geom.FloorInt(low + graze)
	last = max(geom.FloorInt(high-graze), first)
	if float64(first) > high { // it is a wall, a hair's breadth before an edge
		first, last = first-1, first-1
	}
	return max(first, 0), min(last, count-1)
}

// cut moves the part that lies before a plane into another polygon.
func (p *polygon) cut(axis int, at float64, before *polygon) {
	whole := *p
	p.count, before.count = 0, 0
	for i := range whole.count {
		from, to := &whole.corners[i], &whole.corners[0]
		if i+1 < whole.count {
			to = &whole.corners[i+1]
		}
		if from[axis] < at {
			before.add(*from)
		} else {
			p.add(*from)
		}
		if (from[axis] < at) != (to[axis] < at) {
			share := (at - from[axis]) / (to[axis] - from[axis])
			crossing := [3]float64{
				from[0] + share*(to[0]-from[0]), from[1] + share*(to[1]-from[1]), from[2] + share*(to[2]-from[2]),
			}
			crossing[axis] = at
			before.add(crossing)
			p.add(crossing)
		}
	}
}
