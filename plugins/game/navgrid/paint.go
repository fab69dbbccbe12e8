package navgrid

import (
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/grid"
	"github.com/ogkernel/ogkernel/plugins/game/internal/planar"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// update paints the cells again wherever something has changed.
func (g *ground) update(t *game.Tick, s *survey, costs []uint8) {
	for _, o := range s.objects {
		g.changes.Add(o.Digest.Word(uint64(o.Layers&g.layers)), o.Bounds)
	}
	for i := range s.obstacles {
		o := &s.obstacles[i]
		g.changes.Add(o.Digest().Floats(o.cost).Flags(o.opaque), o.Shape().Bounds())
	}
	all := g.grid.Bounds()
	for y := 0; y*all.Dx() < len(costs); y++ {
		row := costs[y*all.Dx():][:all.Dx()]
		g.changes.Add(dynamics.Digest(xxh3.Hash(row)), g.box(image.Rect(0, y, all.Dx(), y+1)))
	}
	areas, digest := g.changes.Settle()
	g.stamp = uint64(g.layout.digest(digest).Word(uint64(g.entity)))

	changed := 0
	for _, area := range areas {
		size := g.covering(area).Size()
		changed += size.X * size.Y
	}
	if g.maps != s.mapCount || changed >= all.Dx()*all.Dy() {
		g.maps = s.mapCount
		areas = []geom.Rect{scenery.Everywhere}
	}
	for _, area := range areas {
		const band = 64 // rows at a time, which bounds the scratch memory here and in physics
		for cells := g.covering(area); !cells.Empty(); cells.Min.Y += band {
			p := &s.painter
			p.ground, p.t, p.area = g, t, cells
			p.area.Max.Y = min(cells.Max.Y, cells.Min.Y+band)
			p.paint(costs)
		}
	}
}

// painter works out the cells of an area.
type painter struct {
	*ground
	t      *game.Tick
	survey *survey
	area   image.Rectangle
	canvas []grid.Cell
	visit  func(game.Entity, uint32, planar.Shape) // paintCollider, bound once
}

func (p *painter) cell(x, y int) *grid.Cell {
	return &p.canvas[x-p.area.Min.X+(y-p.area.Min.Y)*p.area.Dx()]
}

func (p *painter) paint(costs []uint8) {
	s := p.survey
	p.canvas = dynamics.Resize(p.canvas, p.area.Dx()*p.area.Dy())
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		for x := p.area.Min.X; x < p.area.Max.X; x++ {
			cost := uint8(1)
			if len(costs) > 0 {
				cost = costs[x+y*p.cells.Dx()]
			}
			*p.cell(x, y) = grid.Cell{Cost: float32(cost), Opaque: cost == 0}
		}
	}
	s.scenery.Shapes(p.box(p.area), p.visit)
	for i := range s.maps {
		p.paintTiles(&s.maps[i])
	}
	for i := range s.obstacles {
		p.paintShape(s.obstacles[i].Shape(), grid.Cell{Cost: s.obstacles[i].cost, Opaque: s.obstacles[i].opaque})
	}
	p.grid.Fill(p.area, p.canvas)
}

func (p *painter) paintCollider(e game.Entity, layers uint32, shape planar.Shape) {
	if layers&p.layers != 0 && !p.survey.registry.Walks(p.t, e) {
		p.paintShape(shape, grid.Cell{Opaque: true})
	}
}

// paintShape lays something over the cells that a shape reaches into. The result does not depend on the order.
func (p *painter) paintShape(shape planar.Shape, over grid.Cell) {
	cells := p.covering(shape.Bounds()).Intersect(p.area)
	inset := p.size / 50 // a shape that ends at a cell's edge is not in it
	if len(shape.Corners) < 3 {
		shape.Radius = max(shape.Radius, 2*inset) // but a line that runs along the edge is
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if !shape.Overlaps(p.box(image.Rect(x, y, x+1, y+1)).Grow(-inset)) {
				continue
			}
			cell := p.cell(x, y)
			cell.Opaque = cell.Opaque || over.Opaque
			if over.Cost == 0 || cell.Cost != 0 && over.Cost > cell.Cost {
				cell.Cost = over.Cost
			}
		}
	}
}

// paintTiles applies the properties cost and opaque, of the tiles under the middles of the cells.
func (p *painter) paintTiles(m *placedMap) {
	matters := func(properties mapdata.Properties) bool {
		_, hasCost := properties.Get("cost")
		_, hasOpaque := properties.Get("opaque")
		return hasCost || hasOpaque
	}
	tilesMatter := slices.ContainsFunc(m.Tiles, func(t *mapdata.Tile) bool { return t != nil && matters(t.Properties) })
	toPixels, edits := m.place.Inverse(), m.Edits(uint64(m.entity), p.t.Serial(), m.edits)
	for _, layer := range m.Layers {
		if layer.Kind != mapdata.TileLayer || !tilesMatter && !matters(layer.Properties) {
			continue
		}
		for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
			for x := p.area.Min.X; x < p.area.Max.X; x++ {
				at := layer.Grid.CellAt(toPixels.Point(p.toWorld(grid.Center(image.Pt(x, y)))).Sub(layer.Offset))
				if tile := m.Tile(edits.At(m.edits, layer, at.X, at.Y)); tile != nil {
					applyProperties(p.cell(x, y), layer.Properties, tile.Properties)
				}
			}
		}
	}
}

func applyProperties(cell *grid.Cell, layer, tile mapdata.Properties) {
	cell.Opaque = tile.Bool("opaque", layer.Bool("opaque", cell.Opaque))
	if cell.Cost != 0 {
		cell.Cost = limitCost(tile.Float("cost", layer.Float("cost", cell.Cost)))
	}
}
