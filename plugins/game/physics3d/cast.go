package physics3d

import (
	"cmp"
	"math"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
)

// Filter says what a cast may find. The zero value finds everything but triggers.
type Filter struct {
	Layers   Layers      // any of these; zero means all
	Except   game.Entity // usually the one that asks; the colliders that it carries are skipped too
	Triggers bool        // as well
	Fixed    bool        // dynamic bodies are skipped
}

func (f Filter) solid() solid.Filter {
	layers := cmp.Or(uint32(f.Layers), math.MaxUint32)
	return solid.Filter{Layers: layers, Triggers: f.Triggers, Fixed: f.Fixed, Ignore: uint64(f.Except)}
}

// Hit is the first thing that a cast met.
type Hit struct {
	Entity   game.Entity
	Point    game.Vec3 // on its surface
	Normal   game.Vec3 // of its surface there, towards the cast
	Distance float32   // that the cast went
}

// Ray returns the first thing on the line between two points. In [game.InLanes], any cast stops the game.
func (m *Module) Ray(t *game.Tick, from, to game.Vec3, f Filter) (Hit, bool) {
	return m.cast(t, solid.Sphere(solid.Widen(from), 0), to.Sub(from), f)
}

// Cast slides a convex shape from a transform to a point, and returns
// the first thing that it meets. Like a ray, it meets at once what it starts
// inside, unless it is on its way out.
func (m *Module) Cast(t *game.Tick, shape Collider, from game.Transform, to game.Vec3, f Filter) (Hit, bool) {
	return m.cast(t, m.probe(t, &shape, from), to.Sub(from.Position), f)
}

func (m *Module) cast(t *game.Tick, shape solid.Convex, motion game.Vec3, f Filter) (Hit, bool) {
	hit, ok := m.current(t).Solids.Cast(shape, solid.Widen(motion), 0, f.solid())
	if !ok {
		return Hit{}, false
	}
	return Hit{game.Entity(hit.ID), hit.Point.Narrow(), hit.Normal.Narrow(), float32(hit.Fraction) * motion.Len()}, true
}

// Overlapping appends to found what a convex shape touches, in the order
// of the entities' handles.
func (m *Module) Overlapping(
	t *game.Tick, found []game.Entity, shape Collider, at game.Transform, f Filter,
) []game.Entity {
	s := m.current(t)
	m.found = s.Solids.Overlaps(m.found[:0], m.probe(t, &shape, at), f.solid())
	for _, id := range m.found {
		found = append(found, game.Entity(id))
	}
	return found
}

func (m *Module) probe(t *game.Tick, shape *Collider, at game.Transform) solid.Convex {
	rigid.MustBeAlone(t)
	if shape.Shape == MeshShape {
		panic(fault.New("physics-mesh-cast", "a mesh cannot be cast or overlapped").
			Fix("use its hull, or another convex shape"))
	}
	piece, ok := m.mirror.geometry.piece(t, 0, shape, at.Matrix(), false)
	if !ok {
		return solid.Sphere(solid.Widen(at.Position), 0)
	}
	return piece.Convex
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
