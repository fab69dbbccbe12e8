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
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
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
	cache  navigation.Cache[*ground]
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
		m.cache.Init(g, m.collect)
		return m
	})
}

// Open returns an entity's mesh. It shows the world as it was when the running system first opened a mesh, or called
// [Module.Refresh]. If the entity has no mesh, it warns, and there is no ground.
func (m *Module) Open(t *game.Tick, e game.Entity) Map {
	if ground, ok := m.cache.Find(t, e); ok {
		return Map{ground}
	}
	t.Warn(fault.New("nav-no-mesh", "entity %s has no og.NavMesh", t.ID(e)).
		Fix("add one to a shared entity; if this system has just done so, call Refresh"))
	return Map{newGround(e, recipe{cellSize: 1}, &m.drivers)}
}

// Refresh brings the meshes up to date, after the running system has changed what they are made from.
func (m *Module) Refresh(t *game.Tick) { m.cache.Refresh(t) }

// collect updates a mesh for each that the world has now.
func (m *Module) collect(t *game.Tick) {
	if m.meshes.Len() > 0 {
		m.survey.take(t)
	}
	for e, mesh := range m.meshes.All() {
		recipe, ok := m.survey.recipeOf(t, e, mesh)
		if !ok {
			continue
		}
		g, known := m.cache.Previous(e)
		if !known || g.recipe != recipe {
			g = newGround(e, recipe, &m.drivers)
		}
		g.update(t, &m.survey)
		m.cache.Add(g)
	}
}
