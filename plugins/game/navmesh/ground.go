package navmesh

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/bake"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/mesh"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// drivers are the components that move an agent in its place.
type drivers struct {
	characters world.Component[physics3d.Character]
	bodies     world.Component[physics3d.Body]
}

// ground is one entity's mesh. It implements [navigation.Ground].
type ground struct {
	recipe
	*drivers
	entity game.Entity
	mesh   *mesh.Mesh
	stamp  uint64

	scenery, obstacles navigation.Changes
	extent             image.Rectangle
	floors             map[image.Point]*bake.Floors // of the tiles that have obstacles, which are likely to move
	cutouts            []cutout
	links              []mesh.Link
	corners            []mesh.Corner
}

func newGround(e game.Entity, r recipe, d *drivers) *ground {
	return &ground{recipe: r, drivers: d, entity: e, mesh: mesh.New(r.walker), floors: map[image.Point]*bake.Floors{}}
}

func (g *ground) toMesh(p geom.Vec3) mesh.Point {
	size := float64(g.cellSize)
	return mesh.Point{Vec: mesh.Vec{X: float64(p.X) / size, Z: float64(p.Z) / size}, Y: float64(p.Y) / size}
}

func (g *ground) toWorld(p mesh.Point) geom.Vec3 {
	size := float64(g.cellSize)
	return geom.V3(float32(p.X*size), float32(p.Y*size), float32(p.Z*size))
}

func (g *ground) Entity() game.Entity { return g.entity }
func (g *ground) Stamp() uint64       { return g.stamp }

func (g *ground) Plane() navigation.Plane {
	return navigation.Plane{Headroom: g.walker.Height * g.cellSize}
}

// Misfit prefers a mesh that lies where the agent is, and then the narrowest that is wide enough.
func (g *ground) Misfit(at geom.Vec3, radius float32) float32 {
	const tooNarrow, elsewhere = 1e3, 1e6
	spare := g.walker.Radius*g.cellSize - radius
	misfit := geom.Abs(spare)
	if spare < -1e-3 {
		misfit += tooNarrow
	}
	if place := geom.V2(at.X, at.Z); !g.tiles(geom.Rect{Min: place, Max: place}, 0).Overlaps(g.limit) {
		misfit += elsewhere
	}
	return misfit
}

func (g *ground) Nearest(p geom.Vec3, _ float32) (geom.Vec3, bool) {
	nearest, ok := g.mesh.Nearest(g.toMesh(p))
	return g.toWorld(nearest), ok
}

func (g *ground) Slide(from geom.Vec3, by geom.Vec2, _ float32) geom.Vec2 {
	moved := g.toWorld(mesh.Point{Vec: g.mesh.Slide(g.toMesh(from), g.toMesh(geom.V3(by.X, 0, by.Y)).Vec)})
	return geom.V2(moved.X, moved.Z)
}

func (g *ground) Clear(from, to geom.Vec3, _ float32) bool {
	_, reached := g.mesh.Ray(g.toMesh(from), g.toMesh(to))
	return reached
}

func (g *ground) Shortcut(from, _, to geom.Vec3, _ float32) bool { return g.Clear(from, to, 0) }

type waypoints = []navigation.Waypoint

func (g *ground) Route(route waypoints, from, to geom.Vec3, _ float32) (_ waypoints, reached bool) {
	g.corners, reached = g.mesh.Route(g.corners[:0], g.toMesh(from), g.toMesh(to))
	for _, corner := range g.corners {
		route = append(route, navigation.Waypoint{Position: g.toWorld(corner.Point), Link: game.Entity(corner.Link)})
	}
	return route, reached
}

// Flow fails: a mesh has no flow fields.
func (g *ground) Flow(route waypoints, _, _ geom.Vec3, _ float32) (waypoints, bool) {
	return route, false
}

func (g *ground) Drive(agent game.Entity, velocity geom.Vec2, leaping bool) bool {
	var own *geom.Vec3
	if character := g.characters.Get(agent); character != nil {
		own = &character.Velocity
	} else if body := g.bodies.Get(agent); body != nil && body.Kind == physics3d.Dynamic {
		own = &body.Velocity
	} else {
		return false
	}
	own.X, own.Z = velocity.X, velocity.Y
	if leaping {
		own.Y = 0
	}
	return true
}

var lineColors = [...]geom.Color{
	mesh.Wall:    geom.Hex(0x3fc8ff),
	mesh.Opening: geom.Hex(0x3fc8ff).WithAlpha(0.3),
	mesh.Jump:    geom.Hex(0xff9040),
}

// Draw outlines the polygons near the camera, a little above the ground.
func (g *ground) Draw(t *game.Tick) {
	const reach = 60 // metres
	lines, eye, lift := t.Debug(), g.toMesh(t.Placement(t.Camera()).Translation()), geom.V3(0, g.cellSize/4, 0)
	g.mesh.Outline(eye.Vec, float64(reach/g.cellSize), func(from, to mesh.Point, kind mesh.Line) {
		lines.Line3(t, g.toWorld(from).Add(lift), g.toWorld(to).Add(lift), lineColors[kind])
	})
}
