package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Filter narrows what a cast sees. The zero value sees everything but triggers.
type Filter struct {
	Layers   Layers      // any of these; zero means all
	Except   game.Entity // usually the one that asks; the colliders that it carries are skipped too
	Triggers bool        // sees triggers too
}

func (f Filter) query() space.Query {
	return space.Query{Layers: uint32(f.Layers), Except: f.Except, Triggers: f.Triggers}
}

// Hit is the first thing that a cast met.
type Hit struct {
	Entity   game.Entity
	Point    geom.Vec2 // on its surface
	Normal   geom.Vec2
	Distance float32 // that the cast went
}

// Ray finds the first collider or solid tile between two points. It passes out
// of what it starts in, and through one-way platforms except from above.
//
// Ray, Cast and Overlapping see colliders where they were when the running
// system first called one of them, or [Module.Refresh]. In [game.InLanes] they stop the game.
func (m *Module) Ray(t *game.Tick, from, to geom.Vec2, f Filter) (Hit, bool) {
	return m.Cast(t, Collider{}, game.At(from.X, from.Y), to, f)
}

// Cast is [Module.Ray] for a shape that slides from a transform to a point, without turning.
func (m *Module) Cast(t *game.Tick, shape Collider, from game.Transform, to geom.Vec2, f Filter) (Hit, bool) {
	s, hull, motion := m.current(t), placed(t, &shape, from), to.Sub(from.XY())
	hit, ok := s.Cast(&hull, motion, f.query())
	if !ok {
		return Hit{}, false
	}
	return Hit{s.Objects[hit.Body].Entity, hit.Point, hit.Normal, hit.Fraction * motion.Len()}, true
}

// Overlapping appends to found the entities that a shape overlaps. The zero Collider is a point.
func (m *Module) Overlapping(
	t *game.Tick, found []game.Entity, shape Collider, at game.Transform, f Filter,
) []game.Entity {
	hull := placed(t, &shape, at)
	return m.current(t).Overlapping(found, &hull, f.query())
}

func placed(t *game.Tick, shape *Collider, at game.Transform) convex.Hull {
	if shape.Points.Len() > convex.MaxPoints {
		t.Warn(tooManyPoints("a shape that is cast"))
	}
	hull, pose := shape.hull(t), (&source{at: at}).pose()
	hull.Place(geom.Vec2{}, pose.Facing, pose.Position)
	return hull
}

// Refresh makes casts see the colliders where they are now. They do so anyway at
// the first cast of each system, so call it only to cast again after moving,
// spawning or despawning something.
func (m *Module) Refresh(t *game.Tick) {
	rigid.MustBeAlone(t)
	m.mirror.refresh(t, m.Settings.Read())
}

// current is the space, refreshed if the running system has not yet.
func (m *Module) current(t *game.Tick) *space.Space {
	rigid.MustBeAlone(t)
	if m.mirror.serial != t.Serial()+1 {
		m.Refresh(t)
	}
	return &m.mirror.space
}
