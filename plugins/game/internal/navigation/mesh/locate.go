package mesh

import (
	"image"
	"iter"
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/bake"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (p *polygon) edges() iter.Seq2[Vec, Vec] {
	return func(yield func(from, to Vec) bool) {
		from := p.corners[len(p.corners)-1]
		for _, to := range p.corners {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// point is the place on the polygon's ground above or below a point.
func (p *polygon) point(v Vec) Point { return Point{v, p.region.Height(v.X, v.Z)} }

// nearest is the point of the polygon that is nearest in the plane.
func (p *polygon) nearest(v Vec) Vec {
	nearest, least := v, math.MaxFloat64
	for from, to := range p.edges() {
		if to.sub(from).cross(v.sub(from)) >= 0 {
			continue
		}
		onEdge := v.onto(from, to)
		if gap := onEdge.sub(v); gap.dot(gap) < least {
			nearest, least = onEdge, gap.dot(gap)
		}
	}
	return nearest
}

// Nearest is the nearest point of the mesh, if that has any.
func (m *Mesh) Nearest(p Point) (Point, bool) {
	on, nearest := m.locate(p)
	return nearest, on != nil
}

// locate finds the polygon that a point stands on, or else the nearest.
func (m *Mesh) locate(p Point) (*polygon, Point) {
	home := m.tiles[image.Pt(geom.FloorInt(p.X/bake.TileSize), geom.FloorInt(p.Z/bake.TileSize))]
	best := candidate{at: p, distSq: math.MaxFloat64}
	if home != nil {
		for i := range home.polygons {
			polygon := &home.polygons[i]
			if polygon.bounds.distSq(p.Vec) > 0 || polygon.nearest(p.Vec) != p.Vec {
				continue
			}
			if at := polygon.point(p.Vec); math.Abs(at.Y-p.Y) <= float64(m.walker.Height)/2 {
				return polygon, at
			}
		}
		best.search(home, p)
	}
	for _, t := range m.sorted {
		if t != home && t.bounds.distSq(p.Vec) < best.distSq {
			best.search(t, p)
		}
	}
	return best.polygon, best.at
}

// candidate is the nearest point so far.
type candidate struct {
	polygon *polygon
	at      Point
	distSq  float64
}

func (c *candidate) search(t *tile, p Point) {
	for i := range t.polygons {
		c.try(&t.polygons[i], p)
	}
}

// try reports whether a polygon comes nearer.
func (c *candidate) try(polygon *polygon, p Point) bool {
	if polygon.bounds.distSq(p.Vec) >= c.distSq {
		return false
	}
	at := polygon.point(polygon.nearest(p.Vec))
	if at.distSq(p) >= c.distSq {
		return false
	}
	*c = candidate{polygon, at, at.distSq(p)}
	return true
}
