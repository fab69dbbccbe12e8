package tiled

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// stagger is the layout of a staggered or hexagonal map.
type stagger struct {
	columns bool // columns are shifted rather than rows
	even    bool // the even ones rather than the odd
	side    int  // length of a hexagon's flat side
}

// Cell is the box round one cell.
func (m *Map) Cell(x, y int) geom.Rect {
	w, h := float32(m.TileWidth), float32(m.TileHeight)
	fx, fy, side := float32(x), float32(y), float32(m.stagger.side)
	shift := func(i int) float32 {
		if (i&1 == 0) == m.stagger.even {
			return 0.5
		}
		return 0
	}
	switch {
	case m.Orientation == Orthogonal:
		return geom.RectXYWH(fx*w, fy*h, w, h)
	case m.Orientation == Isometric:
		return geom.RectXYWH((fx-fy+float32(m.Height-1))*w/2, (fx+fy)*h/2, w, h)
	case m.stagger.columns:
		return geom.RectXYWH(fx*(w+side)/2, (fy+shift(x))*h, w, h)
	default:
		return geom.RectXYWH((fx+shift(y))*w, fy*(h+side)/2, w, h)
	}
}

// CellAt is the cell that holds a point.
func (m *Map) CellAt(p geom.Vec2) image.Point {
	w, h, side := float32(m.TileWidth), float32(m.TileHeight), float32(m.stagger.side)
	switch m.Orientation {
	case Orthogonal:
		return image.Pt(geom.FloorInt(p.X/w), geom.FloorInt(p.Y/h))
	case Isometric:
		across, down := p.X/w-float32(m.Height)/2, p.Y/h
		return image.Pt(geom.FloorInt(down+across), geom.FloorInt(down-across))
	}
	// Of the cells round about, take the one whose outline is deepest round p.
	flat, guess := geom.V2(0, side/h), image.Pt(geom.FloorInt(p.X/w), geom.FloorInt(2*p.Y/(h+side)))
	if m.stagger.columns {
		flat, guess = geom.V2(side/w, 0), image.Pt(geom.FloorInt(2*p.X/(w+side)), geom.FloorInt(p.Y/h))
	}
	best, least := guess, float32(2)
	for i := range 4 {
		cell := guess.Sub(image.Pt(i%2, i/2))
		d := p.Sub(m.Cell(cell.X, cell.Y).Center()).Abs().Div(geom.V2(w/2, h/2))
		if outness := max(d.X, d.Y, d.X*(1-flat.Y)+d.Y*(1-flat.X)); outness < least {
			best, least = cell, outness
		}
	}
	return best
}

// Area is the box round a rectangle of cells.
func (m *Map) Area(cells image.Rectangle) (area geom.Rect) {
	if cells.Empty() {
		return area
	}
	// The outermost cells are at the corners, or, when staggered, next to them.
	lo, hi := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	for _, y := range [...]int{lo.Y, min(lo.Y+1, hi.Y), max(hi.Y-1, lo.Y), hi.Y} {
		for _, x := range [...]int{lo.X, min(lo.X+1, hi.X), max(hi.X-1, lo.X), hi.X} {
			area = area.Union(m.Cell(x, y))
		}
	}
	return area
}

// Bounds is the box round the map: its declared size, or, if it is infinite, its tiles.
func (m *Map) Bounds() geom.Rect {
	var cells image.Rectangle
	if m.Infinite {
		for _, layer := range m.Layers {
			cells = cells.Union(layer.Bounds)
		}
	}
	if cells.Empty() {
		cells = image.Rect(0, 0, m.Width, m.Height)
	}
	return m.Area(cells)
}

// PlaceTile says where the tile in a cell goes. It maps the unit square, whose
// (0, 0) is the top-left of the tile's Source, into the map, with flips and
// the tileset's offset, but without the layer's. A tile larger than a cell
// stands on the cell's bottom-left corner.
func (m *Map) PlaceTile(x, y int, gid GID) geom.Affine {
	tile := m.Tile(gid)
	if tile == nil {
		return geom.Affine{}
	}
	cell := m.Cell(x, y)
	size := tile.size()
	room := size
	if tile.Tileset.fitGrid {
		room = cell.Size()
		size = tile.fit(room)
	}
	var turn float32
	if m.Orientation == Hexagonal {
		turn = float32(gid&FlipDiagonal>>29+gid&Turn120>>27) * geom.Pi / 3
		gid &^= FlipDiagonal
	} else if gid&FlipDiagonal != 0 {
		size, room = geom.V2(size.Y, size.X), geom.V2(room.Y, room.X)
	}
	center := geom.V2(cell.Min.X+room.X/2, cell.Max.Y-room.Y/2).Add(tile.Tileset.Offset)
	return geom.AffineTRS(center, turn, size).Mul(gid.flip())
}

// PlaceObject says where an object goes. It maps the unit square onto the
// object's box, with its rotation, and for a tile object its flips and
// alignment as in [Map.PlaceTile], but without the layer's offset.
func (m *Map) PlaceObject(o *Object) geom.Affine {
	tile := m.Tile(o.GID)
	if tile == nil {
		return m.ObjectSpace(o).Mul(geom.AffineTRS(geom.Vec2{}, 0, o.Size))
	}
	set := tile.Tileset
	center := geom.V2(0.5, 0.5).Sub(set.anchor).Add(set.Offset.Div(tile.size())).Mul(o.Size)
	upright := geom.AffineTRS(m.ObjectSpace(o).Origin, geom.Radians(o.Rotation), geom.V2(1, 1))
	return upright.Mul(geom.AffineTRS(center, 0, tile.fit(o.Size))).Mul(o.GID.flip())
}

// ObjectSpace maps an object's Points into the map.
func (m *Map) ObjectSpace(o *Object) geom.Affine {
	ground := geom.AffineIdentity()
	if m.Orientation == Isometric && o.Layer != nil {
		// Both axes run along the diamond's edges, and a cell is TileHeight long on each.
		w, h := float32(m.TileWidth), float32(m.TileHeight)
		ground = geom.Affine{X: geom.V2(w/h/2, 0.5), Y: geom.V2(-w/h/2, 0.5), Origin: geom.V2(float32(m.Height)*w/2, 0)}
	}
	at := ground.Point(o.Position)
	ground.Origin = geom.Vec2{}
	return geom.AffineTRS(at, geom.Radians(o.Rotation), geom.V2(1, 1)).Mul(ground)
}

// flip maps the unit square onto the one that is centred on the origin, flipped as g says.
func (g GID) flip() geom.Affine {
	a := geom.AffineIdentity()
	if g&FlipDiagonal != 0 {
		a.X, a.Y = a.Y, a.X
	}
	if g&FlipX != 0 {
		a.X.X, a.Y.X = -a.X.X, -a.Y.X
	}
	if g&FlipY != 0 {
		a.X.Y, a.Y.Y = -a.X.Y, -a.Y.Y
	}
	a.Origin = a.Vector(geom.V2(-0.5, -0.5))
	return a
}

func (t *Tile) size() geom.Vec2 { return geom.V2(float32(t.Source.Dx()), float32(t.Source.Dy())) }

// fit is the size at which t is drawn in a box.
func (t *Tile) fit(box geom.Vec2) geom.Vec2 {
	if !t.Tileset.keepShape {
		return box
	}
	scale := box.Div(t.size())
	return t.size().Scale(min(scale.X, scale.Y))
}
