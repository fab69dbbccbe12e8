// Package navigation is what the modules nav, navgrid and navmesh share. Its sub-packages hold the algorithms.
//
// Grids and meshes are made from the world and kept outside it. Each is a function of the world alone, whatever it was
// made from before, so a rollback or a reload changes no answer.
package navigation

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Waypoint is a corner of a route.
type Waypoint struct {
	Position geom.Vec3
	Link     game.Entity `doc:"The link by which it is reached, if not on foot."`
}

// Ground is a grid or a mesh, as agents use it. Its points are the world's, and a radius is the agent's.
type Ground interface {
	// Entity has the component that it is made by.
	Entity() game.Entity
	// Stamp changes when anything that it is made from does.
	Stamp() uint64
	// Misfit says how ill it suits an agent, which takes the ground that suits it best.
	Misfit(at geom.Vec3, radius float32) float32
	// Plane says which way is up.
	Plane() Plane

	// Nearest is the nearest point at which an agent can stand.
	Nearest(p geom.Vec3, radius float32) (geom.Vec3, bool)
	// Slide is how far an agent gets when it tries a move along the plane.
	Slide(from geom.Vec3, by geom.Vec2, radius float32) geom.Vec2
	// Clear reports whether an agent can go straight to a point, and Shortcut whether that beats going by another.
	Clear(from, to geom.Vec3, radius float32) bool
	Shortcut(from, via, to geom.Vec3, radius float32) bool
	// Route appends a way, with its start. It ends as near as can be to a goal that cannot be reached.
	Route(route []Waypoint, from, to geom.Vec3, radius float32) (_ []Waypoint, reached bool)
	// Flow is Route by a flow field. It fails if there is no way to the goal, or no such field.
	Flow(route []Waypoint, from, to geom.Vec3, radius float32) (_ []Waypoint, ok bool)

	// Drive gives an agent's velocity to its character or body, and reports whether it has one. One that is leaping
	// must not fall either.
	Drive(agent game.Entity, velocity geom.Vec2, leaping bool) bool
	// Draw shows it in the overlay.
	Draw(t *game.Tick)
}

// Plane is the world's XY for a grid, whose headroom is 0, and XZ for a mesh.
type Plane struct{ Headroom float32 }

// Flatten splits a point into its place on the plane and its height.
func (p Plane) Flatten(point geom.Vec3) (at geom.Vec2, level float32) {
	if p.Headroom == 0 {
		return point.XY(), 0
	}
	return geom.V2(point.X, point.Z), point.Y
}

// Between is the way from one point to another, along the plane.
func (p Plane) Between(from, to geom.Vec3) geom.Vec2 {
	way, _ := p.Flatten(to.Sub(from))
	return way
}

// Lift turns a vector on the plane into one of the world.
func (p Plane) Lift(v geom.Vec2) geom.Vec3 {
	if p.Headroom == 0 {
		return v.Vec3(0)
	}
	return geom.V3(v.X, 0, v.Y)
}

// Source is a module that makes grounds.
type Source interface {
	// AppendGrounds adds them, up to date.
	AppendGrounds(t *game.Tick, grounds []Ground) []Ground
}

// Registry is how a game's navigation modules find each other.
type Registry struct {
	Sources []Source
	// Walks reports whether an entity is an agent, or part of one. Its colliders are then no scenery.
	Walks func(t *game.Tick, e game.Entity) bool
}

// DropAgents removes the colliders of agents from some scenery.
func (r *Registry) DropAgents(t *game.Tick, objects []scenery.Object) []scenery.Object {
	kept := objects[:0] // a closure for slices.DeleteFunc would be allocated wherever this is inlined
	for _, o := range objects {
		if !r.Walks(t, o.Entity) {
			kept = append(kept, o)
		}
	}
	return kept
}

// RegistryOf returns a game's one registry.
func RegistryOf(g *game.Game) *Registry {
	return game.Module(g, func(*game.Game) *Registry { return &Registry{} })
}

// mustBeAlone stops a game that asks for a way from [game.InLanes], where the lanes would share scratch memory.
func mustBeAlone(t *game.Tick) {
	if world.InLane(t.World) {
		panic(fault.New("nav-in-lane", "work in lanes cannot use a navigation grid or mesh").
			Fix("do that in an ordinary loop, and keep the answers in components for the lanes"))
	}
}

// Limit bounds the coordinates and sizes that navigation computes with.
const Limit = 1e7

// Valid reports whether some points are within [Limit], which a NaN is not.
func Valid(points ...geom.Vec3) bool {
	for _, p := range points {
		if !(p.LenSq() < Limit*Limit) {
			return false
		}
	}
	return true
}

// BadNumber is the warning about an entity whose numbers are not [Valid].
func BadNumber(t *game.Tick, e game.Entity) error {
	const text = "the place, size, speed or target of %s is not a number, negative or past %g, so navigation skips it"
	return fault.New("nav-bad-number", text, t.ID(e), Limit).Fix("look for a division by zero where the game sets them")
}
