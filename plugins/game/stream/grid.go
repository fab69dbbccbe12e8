package stream

import (
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxReach is how many cells a grid's radius may span.
const maxReach = 16

// Grid is the component og.StreamGrid: a world of square cells, without end, each
// of which may have a scene file. Cell (0, 0) is centred on the entity, and a
// scene's positions are from its cell's centre.
type Grid struct {
	_      struct{}  `og:"name=og.StreamGrid"`
	Scenes game.Text `doc:"A path in which {x} and {z} stand for a cell's numbers; {y} too for the second."`
	Size   float32   `og:"min=0,default=64" doc:"Of a cell's side."`
	Radius float32   `og:"tunable,min=0,default=96" doc:"A cell is wanted while an anchor is this near to it."`
	Flat   bool      `doc:"The cells lie along X and Y, for a 2D game, and not X and Z."`
}

// Cell is the component og.StreamCell, on the child that a grid has for each cell
// near an anchor. If the cell has a file, that child is also a [Group].
type Cell struct {
	_    struct{} `og:"name=og.StreamCell"`
	X, Z int32
}

type cellKey struct {
	grid game.Entity
	cell Cell
}

// endless is a cell's extent across the grid's plane: how high an anchor is does not matter.
const endless = 1e9

// box returns a cell's centre, from the grid's entity, and its size.
func (g *Grid) box(c Cell) (centre, size game.Vec3) {
	x := float32(c.X) * g.Size
	z := float32(c.Z) * g.Size
	if g.Flat {
		return game.V3(x, z, 0), game.V3(g.Size, g.Size, endless)
	}
	return game.V3(x, 0, z), game.V3(g.Size, endless, g.Size)
}

// cellRadius is the radius of the grid's groups. A group's 0 means "only while pinned", and a grid's "only underfoot".
func (g *Grid) cellRadius() float32 { return max(g.Radius, math.SmallestNonzeroFloat32) }

// layCells gives the grids a child for each cell that is near, and takes away those that are done with.
func (m *Module) layCells(t *game.Tick) {
	clear(m.present)
	for e, row := range m.cells.Rows() {
		cell, parent := row.Get()
		m.present[cellKey{parent.Entity, *cell}] = true
		grid := game.Read[Grid](t, parent.Entity)
		if grid == nil {
			t.Despawn(e)
			continue
		}
		group := game.Read[Group](t, e)
		if group != nil && group.Radius != grid.cellRadius() {
			game.Get[Group](t, e).Radius = grid.cellRadius()
		}
		idle := group == nil || group.State == Unloaded
		if idle && !m.near(t, parent.Entity, grid, *cell, hysteresis) {
			t.Despawn(e)
		}
	}

	m.wanted = m.wanted[:0]
	for e, grid := range m.grids.All() {
		if !(grid.Size > 0 && grid.Radius >= 0 && grid.Radius <= maxReach*grid.Size) {
			t.Warn(fault.New("stream-grid", "%s has cells of %v and a radius of %v", t.ID(e), grid.Size, grid.Radius).
				Fix("keep the radius from 0 to %d cells", maxReach))
			continue
		}
		for _, anchor := range m.places {
			m.wantCellsRound(t, anchor, e, grid)
		}
	}
	for _, key := range m.wanted {
		spawnCell(t, key)
	}
}

// wantCellsRound lists the cells of a grid that are near an anchor and have no child yet.
func (m *Module) wantCellsRound(t *game.Tick, anchor game.Vec3, e game.Entity, grid *Grid) {
	at := anchor.Sub(t.Placement(e).Translation()).Scale(1 / grid.Size)
	if grid.Flat {
		at.Z = at.Y
	}
	middle := Cell{X: int32(geom.RoundInt(at.X)), Z: int32(geom.RoundInt(at.Z))}
	reach := int32(geom.CeilInt(grid.Radius / grid.Size))
	for z := -reach; z <= reach; z++ {
		for x := -reach; x <= reach; x++ {
			key := cellKey{e, Cell{X: middle.X + x, Z: middle.Z + z}}
			if !m.present[key] && m.near(t, e, grid, key.cell, 1) {
				m.present[key] = true
				m.wanted = append(m.wanted, key)
			}
		}
	}
}

func (m *Module) near(t *game.Tick, e game.Entity, grid *Grid, c Cell, slack float32) bool {
	centre, size := grid.box(c)
	return m.distance(centre.Add(t.Placement(e).Translation()), size) <= grid.Radius*slack
}

func spawnCell(t *game.Tick, key cellKey) {
	grid := *game.Read[Grid](t, key.grid)
	x := strconv.Itoa(int(key.cell.X))
	z := strconv.Itoa(int(key.cell.Z))
	path := asset.Clean(strings.NewReplacer("{x}", x, "{y}", z, "{z}", z).Replace(grid.Scenes.In(t)))
	centre, size := grid.box(key.cell)
	cell := t.Spawn(game.Transform{Position: centre}, key.cell, game.Parent{Entity: key.grid})
	if _, err := fs.Stat(t.Assets().FS(), path); err == nil {
		t.Add(cell, Group{Scene: game.Asset[asset.ID](t, path), Radius: grid.cellRadius(), Extent: size})
	}
}
