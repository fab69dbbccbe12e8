package stream

import (
	"io/fs"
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
	if x, z := float32(c.X)*g.Size, float32(c.Z)*g.Size; !g.Flat {
		return game.V3(x, 0, z), game.V3(g.Size, endless, g.Size)
	}
	return game.V3(float32(c.X), float32(c.Z), 0).Scale(g.Size), game.V3(g.Size, g.Size, endless)
}

// layCells gives the grids a child for each cell that is near, and takes away those that are done with.
func (m *Module) layCells(t *game.Tick) {
	clear(m.present)
	for e, row := range m.cells.Rows() {
		grid, group := game.Read[Grid](t, row.B.Entity), game.Read[Group](t, e)
		if grid == nil || (group == nil || group.State == Unloaded) && !m.near(t, row.B.Entity, grid, *row.A, stickiness) {
			t.Despawn(e)
		}
		m.present[cellKey{row.B.Entity, *row.A}] = true
	}
	m.wanted = m.wanted[:0]
	for e, grid := range m.grids.All() {
		if !(grid.Size > 0 && grid.Radius >= 0 && grid.Radius <= maxReach*grid.Size) {
			t.Warn(fault.New("stream-grid", "%s has cells of %v and a radius of %v", t.ID(e), grid.Size, grid.Radius).Fix("keep the radius from 0 to %d cells", maxReach))
			continue
		}
		reach := int32(geom.CeilInt(grid.Radius / grid.Size))
		for _, anchor := range m.places {
			at := anchor.Sub(t.Placement(e).Translation()).Scale(1 / grid.Size)
			if grid.Flat {
				at.Z = at.Y
			}
			for i := range (2*reach + 1) * (2*reach + 1) {
				key := cellKey{e, Cell{X: int32(geom.RoundInt(at.X)) + i%(2*reach+1) - reach, Z: int32(geom.RoundInt(at.Z)) + i/(2*reach+1) - reach}}
				if !m.present[key] && m.near(t, e, grid, key.cell, 1) {
					m.present[key], m.wanted = true, append(m.wanted, key)
				}
			}
		}
	}
	for _, key := range m.wanted {
		spawnCell(t, key)
	}
}

func (m *Module) near(t *game.Tick, e game.Entity, grid *Grid, c Cell, slack float32) bool {
	centre, size := grid.box(c)
	return m.distance(centre.Add(t.Placement(e).Translation()), size) <= grid.Radius*slack
}

func spawnCell(t *game.Tick, key cellKey) {
	grid := *game.Read[Grid](t, key.grid)
	x, z := strconv.Itoa(int(key.cell.X)), strconv.Itoa(int(key.cell.Z))
	path := asset.Clean(strings.NewReplacer("{x}", x, "{y}", z, "{z}", z).Replace(grid.Scenes.In(t)))
	centre, size := grid.box(key.cell)
	cell := t.Spawn(game.Transform{Position: centre}, key.cell, game.Parent{Entity: key.grid})
	if _, err := fs.Stat(t.Assets().FS(), path); err == nil {
		t.Add(cell, Group{Scene: game.Asset[asset.ID](t, path), Radius: grid.Radius, Extent: size})
	}
}
