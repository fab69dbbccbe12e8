package physics3d

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
)

// Filter says what a cast may find. The zero value finds everything but triggers.
type Filter struct {
	Layers   Layers      // any of these; zero means all
	Except   game.Entity // usually the one that asks; if that is a character, its children are skipped too
	Triggers bool        // as well
}

func (f Filter) solid() solid.Filter {
	return solid.Filter{Layers: uint32(cmp.Or(f.Layers, AllLayers)), Triggers: f.Triggers, Ignore: uint64(f.Except)}
}

// Hit is the first thing that a cast met.
type Hit struct {
	Entity   game.Entity
	Point    game.Vec3 // on its surface
	Normal   game.Vec3 // of its surface there, towards the cast
	Distance float32   // that the cast went
}

// Ray returns the first thing on the line between two points. No cast is for [game.InLanes].
func (m *Module) Ray(t *game.Tick, from, to game.Vec3, f Filter) (Hit, bool) {
	return m.cast(t, solid.Sphere(solid.Widen(from), 0), to.Sub(from), f)
}

// Cast slides a box, sphere or capsule from a transform to a point, and returns
// the first thing that it meets. Like a ray, it meets at once what it starts
// inside, unless it is on its way out.
func (m *Module) Cast(t *game.Tick, shape Collider, from game.Transform, to game.Vec3, f Filter) (Hit, bool) {
	return m.cast(t, probe(shape, from), to.Sub(from.Position), f)
}

func (m *Module) cast(t *game.Tick, shape solid.Convex, motion game.Vec3, f Filter) (Hit, bool) {
	hit, ok := m.current(t).Cast(shape, solid.Widen(motion), 0, f.solid())
	if !ok {
		return Hit{}, false
	}
	return Hit{game.Entity(hit.ID), hit.Point.Narrow(), hit.Normal.Narrow(), float32(hit.Fraction) * motion.Len()}, true
}

// Overlapping appends to found what a box, sphere or capsule touches, in the order
// of the entities' handles.
func (m *Module) Overlapping(t *game.Tick, found []game.Entity, shape Collider, at game.Transform, f Filter) []game.Entity {
	m.found = m.current(t).Overlaps(m.found[:0], probe(shape, at), f.solid())
	for _, id := range slices.Compact(m.found) {
		found = append(found, game.Entity(id))
	}
	return found
}

func probe(shape Collider, at game.Transform) solid.Convex {
	if shape.Shape == MeshShape {
		panic(fault.New("physics-mesh-cast", "a mesh cannot be cast or overlapped").Fix("use a box, sphere or capsule"))
	}
	at.Position = at.Matrix().Point(shape.Offset)
	return shape.convex(at.Matrix())
}
