package navmesh

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Map answers questions about one mesh. Use it within one system.
type Map struct{ g *ground }

// Nearest is the nearest point at which an agent can stand, if there is any.
func (m Map) Nearest(p geom.Vec3) (geom.Vec3, bool) {
	if !navigation.Valid(p) {
		return p, false
	}
	return m.g.Nearest(p, 0)
}

// Path appends the corners of a short way between the ground nearest to two points, with both of its ends. If there is
// no way, it goes as near as it can, and returns false.
func (m Map) Path(path []geom.Vec3, from, to geom.Vec3) (_ []geom.Vec3, reached bool) {
	if !navigation.Valid(from, to) {
		return path, false
	}
	g := m.g
	g.corners, reached = g.mesh.Route(g.corners[:0], g.toMesh(from), g.toMesh(to))
	for _, corner := range g.corners {
		path = append(path, g.toWorld(corner.Point))
	}
	return path, reached
}

// Ray walks straight over the ground towards a point. It returns where that ends, and whether it got there.
func (m Map) Ray(from, to geom.Vec3) (end geom.Vec3, reached bool) {
	if !navigation.Valid(from, to) {
		return from, false
	}
	stop, reached := m.g.mesh.Ray(m.g.toMesh(from), m.g.toMesh(to))
	return m.g.toWorld(stop), reached
}
