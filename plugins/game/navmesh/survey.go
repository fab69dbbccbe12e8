package navmesh

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/bake"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

const (
	maxTiles  = 128 * 128
	maxRadius = 32 // cells
)

// survey is all that meshes are made from.
type survey struct {
	registry      *navigation.Registry
	scenery       *scenery.Spatial
	obstacleQuery *world.Query1[nav.Obstacle]
	linkQuery     *world.Query1[nav.Link]

	objects   []scenery.Object
	obstacles []obstacle
	links     []link
	raster    bake.Raster // scratch
}

type obstacle struct {
	center, facing geom.Vec3
	nav.Obstacle
}

type link struct {
	entity   game.Entity
	from, to geom.Vec3
	cost     float32
}

func (s *survey) init(g *game.Game) {
	s.registry, s.scenery = navigation.RegistryOf(g), scenery.Of[scenery.Spatial](g)
	s.obstacleQuery = game.Query1[nav.Obstacle](g, game.OnlyShared(), game.ReadOnly())
	s.linkQuery = game.Query1[nav.Link](g, game.OnlyShared(), game.ReadOnly())
}

// take looks at the world.
func (s *survey) take(t *game.Tick) {
	s.objects = s.registry.DropAgents(t, s.scenery.Objects(t, s.objects[:0]))
	s.obstacles, s.links = s.obstacles[:0], s.links[:0]
	for e, o := range s.obstacleQuery.All() {
		place := t.Placement(e)
		found := obstacle{place.Translation(), place.Column(0).XYZ(), *o}
		if !navigation.Valid(found.center, found.facing, o.Size, geom.V3(geom.Sqrt(o.Radius), o.Radius, 0)) {
			t.Warn(navigation.BadNumber(t, e))
		} else if t.Alive(e) && o.Cost == 0 {
			s.obstacles = append(s.obstacles, found)
		}
	}
	for e, l := range s.linkQuery.All() {
		place := t.Placement(e)
		there := link{e, place.Translation(), place.Point(l.To), max(l.Cost, 1)}
		switch {
		case !navigation.Valid(there.from, there.to, geom.V3(there.cost, l.Arc, 0)):
			t.Warn(navigation.BadNumber(t, e))
		case !t.Alive(e):
		case l.OneWay:
			s.links = append(s.links, there)
		default:
			s.links = append(s.links, there, link{e, there.to, there.from, there.cost})
		}
	}
}

// recipe is all about a mesh that, when it changes, has it baked afresh.
type recipe struct {
	walker   bake.Walker // in cells
	cellSize float32
	layers   uint32
	limit    image.Rectangle // the tiles that it may have
}

// digest mixes all of the recipe into d.
func (r *recipe) digest(d dynamics.Digest) dynamics.Digest {
	d = d.Floats(r.walker.Radius, r.walker.Height, r.walker.Step, r.walker.Slope, r.cellSize)
	for _, corner := range [...]image.Point{r.limit.Min, r.limit.Max} {
		d = d.Word(uint64(corner.X)).Word(uint64(corner.Y))
	}
	return d.Word(uint64(r.layers))
}

// recipeOf reads an entity's component, or warns that it cannot.
func (s *survey) recipeOf(t *game.Tick, e game.Entity, m *Mesh) (recipe, bool) {
	r := recipe{cellSize: cmp.Or(m.CellSize, m.Radius/2), layers: uint32(cmp.Or(m.Layers, ^m.Layers))}
	size := geom.V3(m.Radius, m.Height, m.StepHeight).Scale(1 / r.cellSize)
	r.walker = bake.Walker{Radius: size.X, Height: size.Y, Step: size.Z, Slope: geom.Radians(min(m.MaxSlope, 85))}
	center, area := t.Placement(e).Translation(), scenery.Everywhere
	if !navigation.Valid(center, size, m.Size.Vec3(m.MaxSlope)) || !(min(r.cellSize, size.X, size.Y) > 0) {
		t.Warn(navigation.BadNumber(t, e))
		return r, false
	}
	if m.Size != (geom.Vec2{}) {
		area = geom.RectAround(geom.V2(center.X, center.Z), m.Size)
	}
	r.limit = r.tiles(area, 0)
	if all := s.extent(&r).Size(); size.X > maxRadius || all.X > maxTiles/max(all.Y, 1) {
		const text = "the mesh of %s would be %d by %d cells, for a radius of %.0f"
		t.Warn(fault.New("nav-mesh-size", text, t.ID(e), all.X*bake.TileSize, all.Y*bake.TileSize, size.X).
			Fix("raise its cellSize, or give it a size: the most is 8192 by 8192, for a radius of %d", maxRadius))
		return r, false
	}
	return r, true
}

// tiles is those that come within so many cells of an area.
func (r *recipe) tiles(area geom.Rect, margin int) image.Rectangle {
	tileOf := func(p geom.Vec2) image.Point {
		p = p.Scale(1 / (r.cellSize * bake.TileSize))
		return image.Pt(geom.FloorInt(p.X), geom.FloorInt(p.Y))
	}
	area = area.Grow(float32(margin) * r.cellSize)
	return image.Rectangle{Min: tileOf(area.Min), Max: tileOf(area.Max).Add(image.Pt(1, 1))}
}

// extent is the tiles of a mesh that may have scenery.
func (s *survey) extent(r *recipe) image.Rectangle {
	var all geom.Rect
	for _, o := range s.objects {
		if o.Layers&r.layers != 0 {
			all = all.Union(o.Bounds)
		}
	}
	return r.tiles(all, 0).Intersect(r.limit)
}
