package navmesh

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/bake"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/mesh"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// cutout is an obstacle in a mesh's cells.
type cutout struct {
	navigation.Footprint
	low, high float32
}

// update bakes the tiles again in which something has changed.
func (g *ground) update(t *game.Tick, s *survey) {
	for _, o := range s.objects {
		if o.Layers&g.layers != 0 {
			g.scenery.Add(o.Digest, o.Bounds)
		}
	}
	g.cutouts = g.cutouts[:0]
	for _, o := range s.obstacles {
		c := g.cutoutOf(o)
		g.cutouts = append(g.cutouts, c)
		g.obstacles.Add(c.Digest().Floats(c.low, c.high), g.metres(c.Shape().Bounds()))
	}
	reshaped, sceneryDigest := g.scenery.Settle()
	obstructed, obstacleDigest := g.obstacles.Settle()
	if len(reshaped)+len(obstructed) > 0 {
		g.rebake(t, s, reshaped, obstructed)
	}

	stamp := g.recipe.digest(sceneryDigest).Word(uint64(obstacleDigest)).Word(uint64(g.entity))
	g.links = g.links[:0]
	for _, l := range s.links {
		link := mesh.Link{ID: uint64(l.entity), From: g.toMesh(l.from), To: g.toMesh(l.to), Cost: float64(l.cost)}
		g.links = append(g.links, link)
		stamp += dynamics.Digest(l.entity).Floats(l.from.X, l.from.Y, l.from.Z, l.to.X, l.to.Y, l.to.Z, l.cost)
	}
	g.stamp = uint64(stamp)
	g.mesh.SetLinks(g.links)
	g.mesh.Join()
}

// cutoutOf rounds an obstacle's place, so that one that creeps or trembles is not baked again in every tick.
func (g *ground) cutoutOf(o obstacle) cutout {
	round := func(x, step float32) float32 { return geom.Round(x/step) * step }
	center, size, radius := o.center.Scale(1/g.cellSize), o.Size.Abs().Scale(1/g.cellSize), o.Radius/g.cellSize
	center = geom.V3(round(center.X, 0.5), round(center.Y, 0.5), round(center.Z, 0.5))
	facing := geom.Direction(round(geom.Atan2(o.facing.Z, o.facing.X), geom.Tau/128))
	if size.Y == 0 {
		size.Y = g.walker.Height
	}
	footprint, _ := navigation.FootprintOf(geom.V2(center.X, center.Z), facing, geom.V2(size.X, size.Z), radius)
	return cutout{footprint, center.Y - size.Y/2, center.Y + size.Y/2}
}

func (g *ground) metres(cells geom.Rect) geom.Rect {
	return geom.Rect{Min: cells.Min.Scale(g.cellSize), Max: cells.Max.Scale(g.cellSize)}
}

// rebake takes the areas in which the scenery has changed, and those in which the obstacles have.
func (g *ground) rebake(t *game.Tick, s *survey, reshaped, obstructed []geom.Rect) {
	defer t.Span("og.navmesh.bake").End()
	before := g.extent
	g.extent = s.extent(&g.recipe)
	stale := map[image.Point]bool{} // true where the scenery has changed
	mark := func(areas []geom.Rect, reshaped bool) {
		for _, area := range areas {
			near := g.tiles(area, g.walker.Margin())
			for _, tiles := range [...]image.Rectangle{near.Intersect(before), near.Intersect(g.extent)} {
				for i := range tiles.Dx() * tiles.Dy() {
					stale[tiles.Min.Add(image.Pt(i%tiles.Dx(), i/tiles.Dx()))] = reshaped
				}
			}
		}
	}
	mark(obstructed, false)
	mark(reshaped, true)
	//og:ok each tile is baked from the world alone
	for tile, reshaped := range stale {
		floors := g.floors[tile]
		if floors == nil || reshaped {
			floors = g.floorsOf(t, s, tile)
		}
		obstacles := g.obstaclesIn(tile)
		g.mesh.SetTile(tile, floors.Regions(obstacles))
		g.floors[tile] = floors
		if len(obstacles) == 0 {
			delete(g.floors, tile)
		}
	}
}

func (g *ground) floorsOf(t *game.Tick, s *survey, tile image.Point) *bake.Floors {
	cells := s.raster.Begin(g.walker, tile)
	area := geom.RectXYWH(float32(cells.Min.X), float32(cells.Min.Y), float32(cells.Dx()), float32(cells.Dy()))
	area = g.metres(area.Grow(1))
	s.scenery.Surfaces(area, func(e game.Entity, layers uint32, triangles [][3]geom.Vec3, convex bool) {
		if layers&g.layers != 0 && !s.registry.Walks(t, e) {
			s.raster.Add(triangles, g.cellSize, convex)
		}
	})
	return s.raster.Floors()
}

func (g *ground) obstaclesIn(tile image.Point) (obstacles []bake.Obstacle) {
	for i := range g.cutouts {
		c := &g.cutouts[i]
		if tile.In(g.tiles(g.metres(c.Shape().Bounds()), g.walker.Margin())) {
			obstacles = append(obstacles, bake.Obstacle{Shape: c.Shape(), Low: c.low, High: c.high})
		}
	}
	return obstacles
}
