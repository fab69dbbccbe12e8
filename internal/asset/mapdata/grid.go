package mapdata

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Orientation is how cells are laid out.
type Orientation string

// The orientations.
const (
	Orthogonal Orientation = "orthogonal"
	Isometric  Orientation = "isometric"
	Staggered  Orientation = "staggered"
	Hexagonal  Orientation = "hexagonal"
	Oblique    Orientation = "oblique"
)

// Grid says where cells are.
type Grid struct {
	Orientation           Orientation
	TileWidth, TileHeight int // of one cell

	Rows        int       // of an isometric map, whose top corner lies half that many cells from the left
	StaggerX    bool      // columns are shifted rather than rows
	StaggerEven bool      // the even ones rather than the odd
	HexSide     int       // the length of a hexagon's flat sides
	Skew        geom.Vec2 // of an oblique map: X for each row, and Y for each column
}

// hexagon is the measures of a staggered or hexagonal grid.
type hexagon struct {
	side  geom.Vec2 // of the flat sides; zero along the axis that has none
	slope geom.Vec2 // how far the sloping sides run
}

// hexagon halves in whole pixels, as Tiled does, so a cell of an odd size loses a pixel.
func (g *Grid) hexagon() hexagon {
	side := image.Pt(0, g.HexSide)
	if g.StaggerX {
		side = image.Pt(g.HexSide, 0)
	}
	slope := image.Pt(g.TileWidth, g.TileHeight).Sub(side).Div(2)
	return hexagon{Vec(side), Vec(slope)}
}

func (h hexagon) size() geom.Vec2 { return h.side.AddScaled(h.slope, 2) }

// step is the distance between staggered columns, and between staggered rows.
func (h hexagon) step() geom.Vec2 { return h.side.Add(h.slope) }

func (g *Grid) size() geom.Vec2 { return geom.V2(float32(g.TileWidth), float32(g.TileHeight)) }

// Ground takes the coordinates in which the editor saves objects to the map's pixels.
func (g *Grid) Ground() geom.Affine {
	size := g.size()
	switch g.Orientation {
	case Isometric: // both axes run along the diamond's edges, and a cell is TileHeight long on each
		across := size.X / size.Y / 2
		return geom.Affine{X: geom.V2(across, 0.5), Y: geom.V2(-across, 0.5), Origin: geom.V2(g.apex(), 0)}
	case Oblique:
		return geom.Affine{X: geom.V2(1, g.Skew.Y/size.X), Y: geom.V2(g.Skew.X/size.Y, 1)}
	}
	return geom.AffineIdentity()
}

// apex is the X of an isometric map's top corner.
func (g *Grid) apex() float32 { return float32(g.Rows) * float32(g.TileWidth) / 2 }

// skewed takes cells of an oblique grid to pixels.
func (g *Grid) skewed() geom.Affine {
	size := g.size()
	return geom.Affine{X: geom.V2(size.X, g.Skew.Y), Y: geom.V2(g.Skew.X, size.Y)}
}

// Cell returns the box round one cell.
func (g *Grid) Cell(x, y int) geom.Rect {
	size := g.size()
	at := Vec(image.Pt(x, y))
	switch g.Orientation {
	case Orthogonal:
		return geom.RectXYWH(at.X*size.X, at.Y*size.Y, size.X, size.Y)
	case Isometric:
		return geom.RectXYWH(g.apex()+(at.X-at.Y-1)*size.X/2, (at.X+at.Y)*size.Y/2, size.X, size.Y)
	case Oblique:
		return g.skewed().Rect(UnitSquare.Move(at))
	}
	h := g.hexagon()
	size, step := h.size(), h.step()
	if g.StaggerX {
		return geom.RectXYWH(at.X*step.X, at.Y*size.Y+g.shift(x)*step.Y, size.X, size.Y)
	}
	return geom.RectXYWH(at.X*size.X+g.shift(y)*step.X, at.Y*step.Y, size.X, size.Y)
}

// shift is 1 for a row or column that is staggered, and otherwise 0.
func (g *Grid) shift(index int) float32 {
	if (index&1 == 0) == g.StaggerEven {
		return 1
	}
	return 0
}

// Outline returns the corners of a cell: a box, a diamond, a hexagon or a parallelogram. Some may coincide.
func (g *Grid) Outline(x, y int) []geom.Vec2 {
	box := g.Cell(x, y)
	var slope geom.Vec2
	switch g.Orientation {
	case Oblique:
		cell := g.skewed()
		corner := cell.Point(Vec(image.Pt(x, y)))
		return []geom.Vec2{corner, corner.Add(cell.X), corner.Add(cell.X).Add(cell.Y), corner.Add(cell.Y)}
	case Isometric:
		slope = box.Size().Scale(0.5)
	case Staggered, Hexagonal:
		slope = g.hexagon().slope
	}
	lo, hi := box.Min, box.Max
	return []geom.Vec2{
		{X: lo.X + slope.X, Y: lo.Y}, {X: hi.X - slope.X, Y: lo.Y},
		{X: hi.X, Y: lo.Y + slope.Y}, {X: hi.X, Y: hi.Y - slope.Y},
		{X: hi.X - slope.X, Y: hi.Y}, {X: lo.X + slope.X, Y: hi.Y},
		{X: lo.X, Y: hi.Y - slope.Y}, {X: lo.X, Y: lo.Y + slope.Y},
	}
}

// CellAt returns the cell that holds a point.
func (g *Grid) CellAt(p geom.Vec2) image.Point {
	switch g.Orientation {
	case Orthogonal:
		return floor(p.Div(g.size()))
	case Isometric:
		at := p.Sub(geom.V2(g.apex(), 0)).Div(g.size())
		return floor(geom.V2(at.Y+at.X, at.Y-at.X))
	case Oblique:
		return floor(g.skewed().Inverse().Point(p))
	}
	return g.hexagonAt(p)
}

// hexagonAt takes, of the cells round about, the one whose outline is deepest round p.
func (g *Grid) hexagonAt(p geom.Vec2) image.Point {
	h := g.hexagon()
	size := h.size()
	guess := floor(p.Div(geom.V2(size.X, h.step().Y)))
	if g.StaggerX {
		guess = floor(p.Div(geom.V2(h.step().X, size.Y)))
	}
	flat := h.side.Div(size)
	best := guess
	least := float32(2)
	for i := range 4 {
		cell := guess.Sub(image.Pt(i%2, i/2))
		d := p.Sub(g.Cell(cell.X, cell.Y).Center()).Abs().Div(size.Scale(0.5))
		if distance := max(d.X, d.Y, d.X*(1-flat.Y)+d.Y*(1-flat.X)); distance < least {
			best = cell
			least = distance
		}
	}
	return best
}

func floor(p geom.Vec2) image.Point { return image.Pt(geom.FloorInt(p.X), geom.FloorInt(p.Y)) }

// Area returns the box round a rectangle of cells.
func (g *Grid) Area(cells image.Rectangle) (area geom.Rect) {
	if cells.Empty() {
		return area
	}
	// The outermost cells are at the corners, or, when staggered, next to them.
	lo := cells.Min
	hi := cells.Max.Sub(image.Pt(1, 1))
	for _, y := range [...]int{lo.Y, min(lo.Y+1, hi.Y), max(hi.Y-1, lo.Y), hi.Y} {
		for _, x := range [...]int{lo.X, min(lo.X+1, hi.X), max(hi.X-1, lo.X), hi.X} {
			area = area.Union(g.Cell(x, y))
		}
	}
	return area
}

// Covering returns a block of cells that includes every cell that overlaps a box.
func (g *Grid) Covering(box geom.Rect) (cells image.Rectangle) {
	for _, corner := range [...]geom.Vec2{
		box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y},
	} {
		at := g.CellAt(corner)
		cells = cells.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	if g.Orientation == Staggered || g.Orientation == Hexagonal { // an edge may cross a row that no corner is in
		return cells.Inset(-1)
	}
	return cells
}

// foot is the point on which the tile in a cell stands with its bottom left corner.
func (g *Grid) foot(x, y int) geom.Vec2 {
	if g.Orientation == Oblique {
		return g.skewed().Point(Vec(image.Pt(x, y+1)))
	}
	cell := g.Cell(x, y)
	return geom.V2(cell.Min.X, cell.Max.Y)
}

// PlaceTile says where a tile in a cell goes. It maps the unit square, whose (0, 0) is the top left of the
// tile's Source, into the map, with the flags of a GID and the tile's offset, but without the layer's.
func (g *Grid) PlaceTile(x, y int, tile *Tile, flags GID) geom.Affine {
	size := tile.Size()
	room := size
	if tile.FitGrid {
		room = g.size()
		size = tile.Fit(room)
	}
	var turn float32
	if g.Orientation == Hexagonal {
		if flags&FlipDiagonal != 0 {
			turn += geom.Tau / 6
		}
		if flags&Turn120 != 0 {
			turn += geom.Tau / 3
		}
		flags &^= FlipDiagonal
	} else if flags&FlipDiagonal != 0 {
		size = geom.V2(size.Y, size.X)
		room = geom.V2(room.Y, room.X)
	}
	center := g.foot(x, y).Add(geom.V2(room.X/2, -room.Y/2)).Add(tile.Offset)
	return geom.AffineTRS(center, turn, size).Mul(Flip(flags))
}
