package navgrid

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/grid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// layout is where a grid lies.
type layout struct {
	corner geom.Vec2       // the top left, in the world
	size   float32         // of a cell
	cells  image.Rectangle // as the game numbers them
	layers uint32
}

// digest mixes all of the layout into d.
func (l *layout) digest(d dynamics.Digest) dynamics.Digest {
	d = d.Floats(l.corner.X, l.corner.Y, l.size)
	return d.Word(uint64(l.cells.Dx())).Word(uint64(l.cells.Dy())).Word(uint64(l.layers))
}

func (l *layout) toGrid(p geom.Vec2) geom.Vec2 {
	return geom.V2((p.X-l.corner.X)/l.size, (l.corner.Y-p.Y)/l.size)
}

func (l *layout) toWorld(p geom.Vec2) geom.Vec2 {
	return geom.V2(l.corner.X+p.X*l.size, l.corner.Y-p.Y*l.size)
}

// covering is the cells, counted from the corner, that a box of the world touches.
func (l *layout) covering(box geom.Rect) image.Rectangle {
	all := image.Rectangle{Max: l.cells.Size()}
	box = l.box(all).Grow(l.size).Intersect(box.Grow(l.size / 1000))
	if box.Empty() {
		return image.Rectangle{}
	}
	first, last := grid.CellOf(l.toGrid(box.Min)), grid.CellOf(l.toGrid(box.Max))
	return image.Rect(first.X, last.Y, last.X+1, first.Y+1).Intersect(all)
}

// box is the part of the world that some cells cover.
func (l *layout) box(cells image.Rectangle) geom.Rect {
	return geom.Rect{
		Min: l.toWorld(geom.V2(float32(cells.Min.X), float32(cells.Max.Y))),
		Max: l.toWorld(geom.V2(float32(cells.Max.X), float32(cells.Min.Y))),
	}
}
