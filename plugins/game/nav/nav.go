// Package nav has agents that find their own way, and keep clear of each other. They walk on the grids of package
// navgrid in 2D, and on the meshes of package navmesh in 3D.
//
//	navgrid.Use(g)
//	t.Spawn(game.At(0, 0), tilemap.New(t, "dungeon.tmx", 1), navgrid.Grid{})
//	t.Spawn(game.At(2, -3), nav.Agent{Status: nav.Walking, Follow: hero})
//
// docs/navigation.md is the manual.
package nav

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/crowd"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Module is a game's agents.
type Module struct {
	// Arrivals has an event each time that an agent comes to the end of its way.
	Arrivals game.Events[Arrival]
	// Settings limits the work of a tick.
	Settings world.Resource[Settings]
	// Overlay switches the debug drawing on.
	Overlay world.Resource[Overlay]

	registry     *navigation.Registry
	agents       world.Component[Agent]
	links        world.Component[Link]
	moving, seen *world.Query2[game.Transform, Agent]

	// None of what follows is state.
	grounds []navigation.Ground
	walkers walkers
	planner planner
	crowd   crowd.Crowd
	throngs map[geom.Vec3]float32 // by target: the sum of the squared radii of those who have come to rest at it
}

// Use adds agents to a game; navgrid.Use and navmesh.Use call it. They move before the game's own step systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Arrivals: game.Event[Arrival](g),
			Settings: game.Resource[Settings](g),
			Overlay:  game.LocalResource[Overlay](g),
			registry: navigation.RegistryOf(g),
			agents:   game.Component[Agent](g),
			links:    game.Component[Link](g),
			moving:   game.Query2[game.Transform, Agent](g, game.OnlyShared()),
			seen:     game.Query2[game.Transform, Agent](g, game.OnlyShared(), game.ReadOnly()),
			throngs:  map[geom.Vec3]float32{},
		}
		m.registry.Walks = m.walks
		g.System("og.nav", m.step, game.First())
		g.Late("og.nav.overlay", m.draw, game.Last())
		return m
	})
}

func (m *Module) walks(t *game.Tick, e game.Entity) bool {
	return rigid.Ancestor(t, e, m.agents.Has) != 0
}

func (m *Module) findGrounds(t *game.Tick) {
	m.grounds = m.grounds[:0]
	for _, source := range m.registry.Sources {
		m.grounds = source.AppendGrounds(t, m.grounds)
	}
}

// groundOf returns the grid or mesh that an agent walks on, or nil.
func (m *Module) groundOf(a *Agent, at geom.Vec3) (best navigation.Ground) {
	for _, ground := range m.grounds {
		switch {
		case a.On != 0 && a.On != ground.Entity():
		case best == nil || ground.Misfit(at, a.Radius) < best.Misfit(at, a.Radius):
			best = ground
		}
	}
	return best
}

func (m *Module) step(t *game.Tick) {
	if t.Dt == 0 || m.seen.Len() == 0 {
		return
	}
	m.findGrounds(t)
	m.gather(t)
	m.planner.plan(t, m.walkers, int(m.Settings.Read().Plans))
	m.crowd.Walkers = m.crowd.Walkers[:0]
	for i := range m.walkers {
		m.crowd.Walkers = append(m.crowd.Walkers, m.walkers[i].steer(t))
	}
	m.crowd.Step(t.Dt, &m.walkers)
	for i := range m.walkers {
		m.walkers[i].move(t, m.crowd.Walkers[i].Velocity)
	}
	m.endWalks(t)
}

// gather lists the agents that can take part in this step.
func (m *Module) gather(t *game.Tick) {
	m.walkers = m.walkers[:0]
	for e, row := range m.moving.Rows() {
		w := walker{Agent: row.B, entity: e, at: row.A, reach: row.B.Reach}
		m.aim(t, &w)
		if !w.valid() {
			t.Warn(navigation.BadNumber(t, e))
			continue
		}
		w.ground = m.groundOf(w.Agent, w.at.Position)
		if w.ground == nil {
			t.Warn(fault.New("nav-no-ground", "the agent %s has no grid or mesh to walk on", t.ID(e)).
				Fix("call navgrid.Use or navmesh.Use, and spawn an og.NavGrid or an og.NavMesh"))
			continue
		}
		w.plane = w.ground.Plane()
		if w.Link != 0 {
			w.cross(t, m.links.Read(w.Link))
			continue
		}
		w.stand()
		m.walkers = append(m.walkers, w)
	}
}

// aim moves an agent's target to what it follows.
func (m *Module) aim(t *game.Tick, w *walker) {
	switch {
	case w.Follow == 0:
		return
	case !t.Alive(w.Follow):
		w.Stop()
		return
	case w.Status == Idle:
		w.Status = Walking
	}
	w.Target = t.Placement(w.Follow).Translation()
	if quarry := m.agents.Read(w.Follow); quarry != nil {
		const armsLength = 1.25 // more than agents like to keep between them
		w.reach = max(w.reach, armsLength*(w.Radius+quarry.Radius))
	}
}
