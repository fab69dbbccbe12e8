package navgrid

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/grid"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// drivers are the components that move an agent in its place.
type drivers struct {
	characters world.Component[physics.Character]
	bodies     world.Component[physics.Body]
}

// ground is one entity's grid. It implements [navigation.Ground].
type ground struct {
	layout
	*drivers
	entity  game.Entity
	grid    *grid.Grid
	changes navigation.Changes
	stamp   uint64
	maps    uint64 // the survey's count when the cells were last made whole
	corners []geom.Vec2
}

func newGround(e game.Entity, l layout, d *drivers) *ground {
	return &ground{layout: l, drivers: d, entity: e, grid: grid.New(l.cells.Size())}
}

func (g *ground) floor(radius float32) grid.Floor { return g.grid.For(radius / g.size) }

func (g *ground) Entity() game.Entity     { return g.entity }
func (g *ground) Stamp() uint64           { return g.stamp }
func (g *ground) Plane() navigation.Plane { return navigation.Plane{} }

func (g *ground) Misfit(at geom.Vec3, _ float32) float32 {
	return g.box(g.grid.Bounds()).Clamp(at.XY()).Dist(at.XY())
}

func (g *ground) Nearest(p geom.Vec3, radius float32) (geom.Vec3, bool) {
	own := g.toGrid(p.XY())
	nearest, ok := g.floor(radius).Nearest(own)
	if nearest.Sub(own).LenSq() < 1e-7 { // rounding must not move what stands still
		return p, ok
	}
	return g.toWorld(nearest).Vec3(p.Z), ok
}

func (g *ground) Slide(from geom.Vec3, by geom.Vec2, radius float32) geom.Vec2 {
	cell := geom.V2(g.size, -g.size)
	return g.floor(radius).Slide(g.toGrid(from.XY()), by.Div(cell)).Mul(cell)
}

func (g *ground) Clear(from, to geom.Vec3, radius float32) bool {
	return g.floor(radius).Clear(g.toGrid(from.XY()), g.toGrid(to.XY()))
}

func (g *ground) Shortcut(from, via, to geom.Vec3, radius float32) bool {
	return g.floor(radius).Shortcut(g.toGrid(from.XY()), g.toGrid(via.XY()), g.toGrid(to.XY()))
}

type waypoints = []navigation.Waypoint

func (g *ground) Route(route waypoints, from, to geom.Vec3, radius float32) (_ waypoints, reached bool) {
	g.corners, reached = g.floor(radius).Route(g.corners[:0], g.toGrid(from.XY()), g.toGrid(to.XY()))
	return g.appendCorners(route, from.Z), reached
}

func (g *ground) Flow(route waypoints, from, to geom.Vec3, radius float32) (_ waypoints, ok bool) {
	g.corners, _, ok = g.floor(radius).Flow(g.corners[:0], g.toGrid(from.XY()), g.toGrid(to.XY()), maxCells)
	return g.appendCorners(route, from.Z), ok
}

func (g *ground) appendCorners(route waypoints, z float32) waypoints {
	for _, corner := range g.corners {
		route = append(route, navigation.Waypoint{Position: g.toWorld(corner).Vec3(z)})
	}
	return route
}

func (g *ground) Drive(agent game.Entity, velocity geom.Vec2, _ bool) bool {
	if character := g.characters.Get(agent); character != nil {
		character.Velocity = velocity
		return true
	}
	if body := g.bodies.Get(agent); body != nil && body.Kind != physics.Static {
		body.Velocity = velocity
		return true
	}
	return false
}

var (
	wallColor  = geom.Hex(0x3fc8ff)
	dearColor  = geom.Hex(0xff9040)
	cheapColor = geom.Hex(0x80ff90)
)

// Draw outlines the open ground in view, and strikes through the cells that are not plain.
func (g *ground) Draw(t *game.Tick) {
	lines, cells := t.Debug(), g.covering(t.Eye().Bounds())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cell := image.Pt(x, y)
			cost, center := g.grid.At(cell).Cost, grid.Center(cell)
			line := func(from, to geom.Vec2, color geom.Color) {
				lines.Line(t, g.toWorld(center.Add(from)), g.toWorld(center.Add(to)), color)
			}
			switch {
			case cost == 0:
				continue
			case cost > 1:
				line(geom.V2(-0.3, 0.3), geom.V2(0.3, -0.3), dearColor)
			case cost < 1:
				line(geom.V2(-0.3, 0), geom.V2(0.3, 0), cheapColor)
			}
			for _, side := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				if g.grid.At(cell.Add(side)).Cost == 0 {
					out := geom.V2(float32(side.X)/2, float32(side.Y)/2)
					line(out.Sub(out.Perp()), out.Add(out.Perp()), wallColor)
				}
			}
		}
	}
}
