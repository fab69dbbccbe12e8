// Package navgrid is navigation in 2D: grids made from tilemaps and colliders, with shortest ways, flow fields and
// sight. The agents of package nav walk on them.
//
//	grids := navgrid.Use(g)
//	level := t.Spawn(game.At(0, 0), tilemap.New(t, "dungeon.tmx", 1), navgrid.Grid{})
//	way, ok := grids.Open(t, level).Path(nil, from, to, 0.4)
//
// docs/navigation.md is the manual.
package navgrid

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Grid is the component og.NavGrid: square cells, whose top left corner is at the entity, with rows that run down.
// Beside a Tilemap it covers the map, with a cell for each tile.
type Grid struct {
	_             struct{}         `og:"name=og.NavGrid"`
	Columns, Rows int32            `og:"min=0" doc:"Left out, they cover the entity's tilemap."`
	CellSize      float32          `og:"min=0" doc:"Left out, it is the width of a tile, or else 1."`
	Layers        physics.Layers   `doc:"The colliders that are solid to it. 0 means all."`
	Costs         game.List[uint8] `doc:"Optional: for each cell, row by row, 0 for solid or the cost of crossing it."`
}

// Module is a game's grids.
type Module struct {
	grids   *world.Query1[Grid]
	drivers drivers

	// None of what follows is state.
	survey survey
	cache  navigation.Cache[*ground]
}

// Use adds grids to a game, with its agents and its 2D physics.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		nav.Use(g)
		physics.Use(g)
		m := &Module{
			grids:   game.Query1[Grid](g, game.OnlyShared(), game.ReadOnly()),
			drivers: drivers{game.Component[physics.Character](g), game.Component[physics.Body](g)},
		}
		m.survey.init(g)
		m.cache.Init(g, m.collect)
		return m
	})
}

// Open returns an entity's grid. It shows the world as it was when the running system first opened a grid, or called
// [Module.Refresh]. If the entity has no grid, it warns, and all is solid.
func (m *Module) Open(t *game.Tick, e game.Entity) Map {
	if ground, ok := m.cache.Find(t, e); ok {
		return Map{ground}
	}
	t.Warn(fault.New("nav-no-grid", "entity %s has no og.NavGrid", t.ID(e)).
		Fix("add one to a shared entity; if this system has just done so, call Refresh"))
	return Map{newGround(e, layout{size: 1}, &m.drivers)}
}

// Refresh brings the grids up to date, after the running system has changed what they are made from.
func (m *Module) Refresh(t *game.Tick) { m.cache.Refresh(t) }

// collect updates a grid for each that the world has now.
func (m *Module) collect(t *game.Tick) {
	if m.grids.Len() > 0 {
		m.survey.take(t)
	}
	for e, grid := range m.grids.All() {
		layout, ok := m.survey.layoutOf(t, e, grid)
		if !ok {
			continue
		}
		g, known := m.cache.Previous(e)
		if !known || g.layout != layout {
			g = newGround(e, layout, &m.drivers)
		}
		g.update(t, &m.survey, grid.Costs.Items(t))
		m.cache.Add(g)
	}
}
