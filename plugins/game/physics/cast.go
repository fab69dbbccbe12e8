package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game"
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
	return space.Query{Layers: uint32(f.Layers), Except: uint64(f.Except), Triggers: f.Triggers}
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
// system first called one of them, or [Module.Refresh]. They are not for [game.InLanes].
func (m *Module) Ray(t *game.Tick, from, to geom.Vec2, f Filter) (Hit, bool) {
	return m.Cast(t, Collider{}, game.At(from.X, from.Y), to, f)
}

// Cast is [Module.Ray] for a shape that slides from a transform to a point, without turning.
func (m *Module) Cast(t *game.Tick, shape Collider, from game.Transform, to geom.Vec2, f Filter) (Hit, bool) {
	hull, motion := placed(t, &shape, &from), to.Sub(from.XY())
	hit, ok := m.index(t).Cast(&hull, motion, f.query())
	if !ok {
		return Hit{}, false
	}
	return Hit{game.Entity(hit.Body.ID), hit.Point, hit.Normal, hit.Fraction * motion.Len()}, true
}

// Overlapping appends to found the entities that a shape overlaps. The zero Collider is a point.
func (m *Module) Overlapping(t *game.Tick, found []game.Entity, shape Collider, at game.Transform, f Filter) []game.Entity {
	hull := placed(t, &shape, &at)
	m.found = m.index(t).Overlapping(m.found[:0], &hull, f.query())
	for _, id := range m.found {
		found = append(found, game.Entity(id))
	}
	return found
}

func placed(t *game.Tick, shape *Collider, at *game.Transform) convex.Hull {
	hull, place := shape.hull(t), traceOf(t, 0, at)
	hull.Place(geom.Vec2{}, place.Facing, place.Position)
	return hull
}

// Refresh makes casts see the colliders where they are now. They do so anyway at
// the first cast of each system, so call it only to cast again after moving,
// spawning or despawning something.
func (m *Module) Refresh(t *game.Tick) {
	m.gather(t, 0)
	m.space.Index(0)
}

// index is the space, ready for casts. It serves one run of one system, so what
// a cast sees cannot depend on whether the world was restored in between.
func (m *Module) index(t *game.Tick) *space.Space {
	if m.indexed != t.Serial() {
		m.Refresh(t)
	}
	return &m.space
}
