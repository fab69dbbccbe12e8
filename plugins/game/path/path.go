// Package path has lines and curves that are measured by distance along them,
// and a follower that travels one at an even speed.
//
//	path.Use(g)
//	t.Spawn(game.At(0, 0), path.Line(t, a, b), path.Follower{Speed: 2, Mode: path.PingPong})
//
// docs/paths.md is the manual.
package path

import (
	"maps"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Path runs through points of the world. The entity's Transform does not move it.
type Path struct {
	Points world.List[geom.Vec3]
	Closed bool `doc:"It returns from the last point to the first."`
	Smooth bool `doc:"It curves through the points; points on a circle give that circle."`
}

// Line is the path of straight pieces through some points.
func Line[P geom.Vec2 | geom.Vec3](s world.Store, points ...P) (p Path) {
	for _, point := range points {
		switch point := any(point).(type) {
		case geom.Vec2:
			p.Points.Append(s, point.Vec3(0))
		case geom.Vec3:
			p.Points.Append(s, point)
		}
	}
	return p
}

// Curve is the smooth path through some points.
func Curve[P geom.Vec2 | geom.Vec3](s world.Store, points ...P) Path {
	p := Line(s, points...)
	p.Smooth = true
	return p
}

// Circle runs counter-clockwise from the right of its centre.
func Circle(s world.Store, center geom.Vec2, radius float32) Path {
	var points [12]geom.Vec2
	for i := range points {
		points[i] = center.AddScaled(geom.Direction(geom.Tau*float32(i)/float32(len(points))), radius)
	}
	return Curve(s, points[:]...).Loop()
}

// Loop is p, closed.
func (p Path) Loop() Path {
	p.Closed = true
	return p
}

// Module is a game's paths.
type Module struct {
	// Arrivals has an event each time that a follower reaches an end.
	Arrivals game.Events[Arrival]

	paths  world.Component[Path]
	curves map[game.Entity]*curve // checked against the Path at every use, so not state
	limit  int                    // of curves, past which the dead are swept out
}

// Use adds paths to a game. Followers move before the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Arrivals: game.Event[Arrival](g), paths: game.Component[Path](g), curves: map[game.Entity]*curve{}}
		g.System("og.path", m.system(g, game.OnlyShared()), game.First())
		g.Late("og.path.local", m.system(g, game.OnlyLocal()), game.First())
		return m
	})
}

// Create spawns a path with a name, in the running code's partition.
func (m *Module) Create(t *game.Tick, name string, p Path) game.Entity {
	return t.SpawnIn(t.Side(), t.Named(name), p)
}

// Find is the path with a name, or zero.
func (m *Module) Find(t *game.Tick, name string) game.Entity {
	if e := t.Find(name); m.paths.Has(e) {
		return e
	}
	return 0
}

// Length is the distance along a whole path; 0 if the entity is none.
func (m *Module) Length(t *game.Tick, path game.Entity) float32 { return m.curve(t, path).length() }

// Sample is the place at a distance along a path. The distance wraps round a
// closed path, and stops at the ends of an open one.
func (m *Module) Sample(t *game.Tick, path game.Entity, distance float32) Place {
	return m.curve(t, path).sample(distance)
}

// Nearest is the place on a path that is nearest to a point.
func (m *Module) Nearest(t *game.Tick, path game.Entity, point geom.Vec3) Place {
	return m.curve(t, path).nearest(point)
}

var noCurve curve

func (m *Module) curve(t *game.Tick, e game.Entity) *curve {
	p := m.paths.Read(e)
	if p == nil {
		return &noCurve
	}
	c := m.curves[e]
	if c == nil {
		if len(m.curves) > m.limit {
			maps.DeleteFunc(m.curves, func(e game.Entity, _ *curve) bool {
				unknowable := e.Local() && t.Side() == game.Shared // the step may not ask about a local entity
				return unknowable || !t.Alive(e)
			})
			m.limit = 2*len(m.curves) + 64
		}
		c = &curve{}
		m.curves[e] = c
	}
	if points := p.Points.Items(t); !c.matches(points, p.Closed, p.Smooth) {
		c.measure(points, p.Closed, p.Smooth)
	}
	return c
}
