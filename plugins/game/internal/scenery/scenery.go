// Package scenery is how the physics modules show other modules what stands still and is solid.
package scenery

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/planar"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Object is a static collider, a terrain, a tilemap or one edit of that.
type Object struct {
	Entity game.Entity
	Layers uint32
	// Digest changes with its shape or its place.
	Digest dynamics.Digest
	// Bounds is the box round it: in XY, or for 3D in XZ.
	Bounds geom.Rect
}

// Everywhere is the bounds of what has none.
var Everywhere = geom.Rect{}.Grow(dynamics.Limit)

// Flat is the scenery of 2D physics, which sets these functions.
type Flat struct {
	// Objects appends all that there is now.
	Objects func(t *game.Tick, objects []Object) []Object
	// Shapes visits the pieces that may reach into an area, as they were at the last call of Objects.
	Shapes func(area geom.Rect, visit func(e game.Entity, layers uint32, shape planar.Shape))
}

// Spatial is the scenery of 3D physics, which sets these functions.
type Spatial struct {
	// Objects appends all that there is now.
	Objects func(t *game.Tick, objects []Object) []Object
	// Surfaces visits the pieces that may reach into an area of XZ, as they were at the last call of Objects. The
	// triangles of a convex piece enclose a solid. Any other's run anticlockwise when seen from outside.
	Surfaces func(area geom.Rect, visit func(e game.Entity, layers uint32, triangles [][3]geom.Vec3, convex bool))
}

// Of returns a game's one [Flat] or [Spatial].
func Of[T Flat | Spatial](g *game.Game) *T {
	return game.Module(g, func(*game.Game) *T { return new(T) })
}
