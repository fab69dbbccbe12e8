package navgrid

import (
	"cmp"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/grid"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxCells is the most that one grid has.
const maxCells = 2048 * 2048

// survey is all that grids are made from.
type survey struct {
	registry      *navigation.Registry
	scenery       *scenery.Flat
	tilemapQuery  *world.Query1[scene.Tilemap]
	obstacleQuery *world.Query1[nav.Obstacle]

	objects   []scenery.Object
	obstacles []obstacle
	maps      []placedMap
	mapCount  uint64 // goes up when the maps are other files, or the same ones read again
	painter   painter
}

type obstacle struct {
	navigation.Footprint
	cost   float32
	opaque bool
}

type placedMap struct {
	*mapdata.Map
	entity game.Entity
	place  geom.Affine // from its pixels to the world
	edits  []scene.TileEdit
}

func (s *survey) init(g *game.Game) {
	s.registry, s.scenery, s.mapCount = navigation.RegistryOf(g), scenery.Of[scenery.Flat](g), 1
	s.painter.survey, s.painter.visit = s, s.painter.paintCollider
	s.tilemapQuery = game.Query1[scene.Tilemap](g, game.OnlyShared(), game.ReadOnly())
	s.obstacleQuery = game.Query1[nav.Obstacle](g, game.OnlyShared(), game.ReadOnly())
}

// take looks at the world.
func (s *survey) take(t *game.Tick) {
	s.objects = s.registry.DropAgents(t, s.scenery.Objects(t, s.objects[:0]))
	s.obstacles = s.obstacles[:0]
	for e, o := range s.obstacleQuery.All() {
		place := t.Placement(e).Affine()
		footprint, ok := navigation.FootprintOf(place.Origin, place.X, o.Size.XY(), o.Radius)
		if !ok {
			t.Warn(navigation.BadNumber(t, e))
		} else if t.Alive(e) {
			s.obstacles = append(s.obstacles, obstacle{footprint, limitCost(o.Cost), o.Opaque})
		}
	}
	s.takeMaps(t)
}

func (s *survey) takeMaps(t *game.Tick) {
	old := s.maps
	s.maps = s.maps[:0]
	for e, tilemap := range s.tilemapQuery.All() {
		level := game.Load(t, tiled.Maps, tilemap.Map)
		if level == nil || !t.Alive(e) {
			continue
		}
		m := placedMap{mapdata.Of(level), e, t.Placement(e).Affine().Mul(tilemap.Space(level.TileWidth)), nil}
		m.edits = tilemap.Edits.Items(t)
		if i := len(s.maps); i >= len(old) || old[i].Map != m.Map || old[i].entity != e {
			s.mapCount++
		}
		s.maps = append(s.maps, m)
	}
}

// layoutOf places an entity's grid, or warns that it cannot.
func (s *survey) layoutOf(t *game.Tick, e game.Entity, g *Grid) (layout, bool) {
	origin := t.Placement(e).Translation().XY()
	l := layout{size: cmp.Or(g.CellSize, 1), layers: uint32(cmp.Or(g.Layers, ^g.Layers))}
	l.cells.Max = image.Pt(int(g.Columns), int(g.Rows))
	if i := slices.IndexFunc(s.maps, func(m placedMap) bool { return m.entity == e }); i >= 0 {
		m := &s.maps[i]
		l.size = cmp.Or(g.CellSize, m.place.X.Len()*float32(m.TileWidth))
		if l.cells.Empty() {
			box := m.place.Rect(m.Bounds()).Move(origin.Neg()).Grow(-l.size / 100)
			l.cells.Min = grid.CellOf(geom.V2(box.Min.X, -box.Max.Y).Scale(1 / l.size))
			l.cells.Max = grid.CellOf(geom.V2(box.Max.X, -box.Min.Y).Scale(1 / l.size)).Add(image.Pt(1, 1))
		}
	}
	l.corner = origin.AddScaled(geom.V2(float32(l.cells.Min.X), float32(-l.cells.Min.Y)), l.size)

	columns, rows := l.cells.Dx(), l.cells.Dy()
	switch {
	case !navigation.Valid(origin.Vec3(l.size), geom.V3(1/l.size, 0, 0)) || l.size < 0:
		t.Warn(navigation.BadNumber(t, e))
	case columns <= 0 || rows <= 0 || columns > maxCells/rows:
		t.Warn(fault.New("nav-grid-size", "the grid of %s is %d by %d cells", t.ID(e), columns, rows).
			Fix("give it a tilemap, or columns and rows, for from 1 to %d cells in all", maxCells))
	case g.Costs.Len() != 0 && g.Costs.Len() != columns*rows:
		const text = "the grid of %s is %d by %d cells, but has %d costs"
		t.Warn(fault.New("nav-grid-size", text, t.ID(e), columns, rows, g.Costs.Len()).
			Fix("give it one for each cell, or none"))
	default:
		return l, true
	}
	return l, false
}

// limitCost holds a cost to what searches can add up. Anything that is not above zero is solid.
func limitCost(cost float32) float32 {
	if cost > 0 {
		return geom.Clamp(cost, 0.1, 1000)
	}
	return 0
}
