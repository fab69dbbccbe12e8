// Package navmesh is navigation in 3D: meshes that are baked from colliders and terrain, with shortest ways over them.
// The agents of package nav walk on them.
//
//	meshes := navmesh.Use(g)
//	t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(40, 1, 40))
//	mesh := t.Spawn(navmesh.Mesh{Radius: 0.4, Height: 1.8})
//	way, ok := meshes.Open(t, mesh).Path(nil, from, to)
//
// docs/navigation.md is the manual.
package navmesh

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Mesh is the component og.NavMesh: the ground on which an agent of one size can stand. It is baked from the static
// colliders, height fields and terrains, and again wherever those change.
type Mesh struct {
	_          struct{}         `og:"name=og.NavMesh"`
	Radius     float32          `og:"min=0.01,default=0.4,unit=m"`
	Height     float32          `og:"min=0.01,default=1.8,unit=m"`
	StepHeight float32          `og:"min=0,default=0.3,unit=m" doc:"The highest edge that is walked up or down."`
	MaxSlope   float32          `og:"min=0,max=85,default=45,unit=deg"`
	CellSize   float32          `og:"min=0,unit=m" doc:"The detail of the bake. Left out, it is half the radius."`
	Size       game.Vec2        `og:"min=0,unit=m" doc:"The area along X and Z, round the entity. Left out, it is all."`
	Layers     physics3d.Layers `doc:"The colliders that it is made from. 0 means all."`
}

// Module is a game's navigation meshes.
type Module struct {
	meshes  *world.Query1[Mesh]
	drivers drivers

	// None of what follows is state.
	survey survey
	shelf  navigation.Shelf[*ground]
}

// Use adds navigation meshes to a game, with its agents and its 3D physics.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		nav.Use(g)
		physics3d.Use(g)
		m := &Module{
			meshes:  game.Query1[Mesh](g, game.OnlyShared(), game.ReadOnly()),
			drivers: drivers{game.Component[physics3d.Character](g), game.Component[physics3d.Body](g)},
		}
		m.survey.init(g)
		m.shelf.Init(g, m.stock)
		return m
	})
}

// Open returns an entity's mesh. It shows the world as it was when the running system first opened a mesh, or called
// [Module.Refresh]. If the entity has no mesh, it warns, and there is no ground.
func (m *Module) Open(t *game.Tick, e game.Entity) Map {
	if ground, ok := m.shelf.Find(t, e); ok {
		return Map{ground}
	}
	t.Warn(fault.New("nav-no-mesh", "entity %s has no og.NavMesh", t.ID(e)).
		Fix("add one to a shared entity; if this system has just done so, call Refresh"))
	return Map{newGround(e, recipe{cellSize: 1}, &m.drivers)}
}

// Refresh brings the meshes up to date, after the running system has changed what they are made from.
func (m *Module) Refresh(t *game.Tick) { m.shelf.Refresh(t) }

// stock appends the meshes that the world has now, with those of before where they will do.
func (m *Module) stock(t *game.Tick, grounds, before []*ground) []*ground {
	if m.meshes.Len() > 0 {
		m.survey.take(t)
	}
	for e, mesh := range m.meshes.All() {
		recipe, ok := m.survey.recipeOf(t, e, mesh)
		if !ok {
			continue
		}
		var g *ground
		if i := slices.IndexFunc(before, func(g *ground) bool { return g.entity == e && g.recipe == recipe }); i >= 0 {
			g = before[i]
		} else {
			g = newGround(e, recipe, &m.drivers)
		}
		g.update(t, &m.survey)
		grounds = append(grounds, g)
	}
	return grounds
}

// Map answers questions about one mesh. Use it within one system.
type Map struct{ g *ground }

// Nearest is the nearest point at which an agent can stand, if there is any.
func (m Map) Nearest(p geom.Vec3) (geom.Vec3, bool) {
	if !navigation.Sound(p) {
		return p, false
	}
	return m.g.Nearest(p, 0)
}

// Path appends the corners of a short way between the ground nearest to two points, with both of its ends. If there is
// no way, it goes as near as it can, and returns false.
func (m Map) Path(path []geom.Vec3, from, to geom.Vec3) (_ []geom.Vec3, reached bool) {
	if !navigation.Sound(from, to) {
		return path, false
	}
	g := m.g
	g.corners, reached = g.mesh.Route(g.corners[:0], g.toMesh(from), g.toMesh(to))
	for _, corner := range g.corners {
		path = append(path, g.toWorld(corner.Point))
	}
	return path, reached
}

// Ray walks straight over the ground towards a point. It returns where that ends, and whether it got there.
func (m Map) Ray(from, to geom.Vec3) (end geom.Vec3, reached bool) {
	if !navigation.Sound(from, to) {
		return from, false
	}
	stop, reached := m.g.mesh.Ray(m.g.toMesh(from), m.g.toMesh(to))
	return m.g.toWorld(stop), reached
}
