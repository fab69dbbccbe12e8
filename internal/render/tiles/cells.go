package tiles

import (
	"cmp"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// sortedStamp is a stamp whose turn is not that of its row and column.
type sortedStamp struct {
	mapdata.Stamp
	cell geom.Vec2 // the corner of its cell, on a map whose rows of cells are not level; otherwise zero
}

// paintCells paints the cells that are in view, a whole row at a time, since tiles may overlap.
func (p *layerPainter) paintCells() {
	grid := &p.layer.Grid
	list := p.view.list
	edits := p.view.edits
	cells := grid.Covering(p.visible.Grow(p.view.Overhang()))
	p.chunks = edits.AppendChunks(p.chunks[:0], p.layer, cells)
	slices.SortFunc(p.chunks, func(a, b image.Point) int {
		return cmp.Or(compare(a.Y, b.Y, p.view.BottomUp), compare(a.X, b.X, p.view.RightToLeft))
	})
	p.stamps = p.stamps[:0]
	for chunks := p.chunks; len(chunks) > 0; {
		across := 1
		for across < len(chunks) && chunks[across].Y == chunks[0].Y {
			across++
		}
		for row := range mapdata.ChunkSize {
			for _, chunk := range chunks[:across] {
				corner := mapdata.ChunkCells(chunk).Min
				for column := range mapdata.ChunkSize {
					at := corner.Add(image.Pt(flip(column, p.view.RightToLeft), flip(row, p.view.BottomUp)))
					if at.In(cells) {
						p.paintCell(at, edits.At(list, p.layer, at.X, at.Y))
					}
				}
			}
		}
		chunks = chunks[across:]
	}
	p.paintSorted()
}

func compare(a, b int, reversed bool) int {
	if reversed {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

func flip(withinChunk int, reversed bool) int {
	if reversed {
		return mapdata.ChunkSize - 1 - withinChunk
	}
	return withinChunk
}

// paintCell paints a cell's tile, or keeps it for paintSorted.
func (p *layerPainter) paintCell(at image.Point, gid mapdata.GID) {
	tile := p.view.Tile(gid)
	grid := &p.layer.Grid
	if tile == nil {
		return
	}
	if tile.Picture == nil {
		corner := grid.Cell(at.X, at.Y).Min
		for _, stamp := range tile.Stamps {
			stamp.Place.Origin = stamp.Place.Origin.Add(corner)
			p.stamps = append(p.stamps, sortedStamp{Stamp: stamp})
		}
		return
	}
	stamp := p.stampOf(tile, grid.PlaceTile(at.X, at.Y, tile, gid))
	if grid.Orientation == mapdata.Orthogonal || grid.Orientation == mapdata.Oblique {
		p.paint(&stamp)
	} else if stamp.Place.Rect(mapdata.UnitSquare).Overlaps(p.visible) {
		p.stamps = append(p.stamps, sortedStamp{stamp, grid.Cell(at.X, at.Y).Min})
	}
}

// paintSorted paints the stamps that were kept: by their depth, and then from the top of the screen down.
func (p *layerPainter) paintSorted() {
	slices.SortFunc(p.stamps, func(a, b sortedStamp) int {
		if a.Depth != b.Depth {
			return a.Depth - b.Depth
		}
		return cmp.Or(cmp.Compare(a.cell.Y, b.cell.Y), cmp.Compare(a.cell.X, b.cell.X))
	})
	for i := range p.stamps {
		p.paint(&p.stamps[i].Stamp)
	}
	clear(p.stamps) // so as not to keep the map alive
}
