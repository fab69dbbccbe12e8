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
	Ignore   game.Entity // such as whoever casts
	Triggers bool        // as well
}

func (f Filter) solid() solid.Filter {
	return solid.Filter{Layers: uint32(cmp.Or(f.Layers, AllLayers)), Triggers: f.Triggers, Ignore: uint64(f.Ignore)}
}

// Hit is the first thing that a cast met.
type Hit struct {
	Entity   game.Entity
	Point    game.Vec3 // on its surface
	Normal   game.Vec3 // of its surface there, towards the cast
	Distance float32   // that the cast went
}

// Ray returns the first thing on the line between two points.
func (s *Space) Ray(t *game.Tick, from, to game.Vec3, f Filter) (Hit, bool) {
	return s.cast(t, solid.Sphere(solid.Widen(from), 0), to.Sub(from), f)
}

// Cast slides a box, sphere or capsule from a transform to a point, and returns
// the first thing that it meets. Like a ray, it meets at once what it starts
// inside, unless it is on its way out.
func (s *Space) Cast(t *game.Tick, shape Collider, from game.Transform, to game.Vec3, f Filter) (Hit, bool) {
	return s.cast(t, probe(shape, from), to.Sub(from.Position), f)
}

func (s *Space) cast(t *game.Tick, shape solid.Convex, motion game.Vec3, f Filter) (Hit, bool) {
	hit, ok := s.current(t).Cast(shape, solid.Widen(motion), 0, f.solid())
	if !ok {
		return Hit{}, false
	}
	return Hit{game.Entity(hit.ID), hit.Point.Narrow(), hit.Normal.Narrow(), float32(hit.Fraction) * motion.Len()}, true
}

// Overlaps appends to found what a box, sphere or capsule touches, in the order
// of the entities' handles.
func (s *Space) Overlaps(t *game.Tick, found []game.Entity, shape Collider, at game.Transform, f Filter) []game.Entity {
	s.found = s.current(t).Overlaps(s.found[:0], probe(shape, at), f.solid())
	for _, id := range slices.Compact(s.found) {
		found = append(found, game.Entity(id))
	}
	return found
}

func probe(shape Collider, at game.Transform) solid.Convex {
	if shape.Shape == MeshShape {
		panic(fault.New("collider-mesh-cast", "a mesh cannot be cast or overlapped").Fix("use a box, sphere or capsule"))
	}
	at.Position = at.Matrix().Point(shape.Offset)
	return shape.convex(at.Matrix())
}
