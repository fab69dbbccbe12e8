package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Outline calls line with lines that show a piece. Of a mesh or a field it shows what is within reach of a point.
func (p *Piece) Outline(near geom.Vec3, reach float64, line func(from, to geom.Vec3)) {
	pen := outliner(line)
	switch x, y, z := p.Axes[0], p.Axes[1], p.Axes[2]; {
	case !p.IsConvex():
		path := sweep{Widen(near), Vec{reach, reach, reach}, Vec{}, 1}
		p.parts(&path, func(_ int, t Convex) float64 {
			pen.loop(t.Origin, t.Origin.add(t.Axes[0]), t.Origin.add(t.Axes[1]))
			return 1
		})
	case p.form <= segment:
		along := up
		if x != (Vec{}) {
			along = x.unit()
		}
		u, v, w := along.scale(p.radius), along.across().scale(p.radius), along.cross(along.across()).scale(p.radius)
		for _, end := range [...]Vec{p.Origin.sub(x), p.Origin.add(x)} {
			pen.ring(end, u, v)
			pen.ring(end, v, w)
			pen.ring(end, w, u)
		}
		pen.tube(p.Origin, x, v, w)
	case p.form == cylinder:
		pen.ring(p.Origin.sub(y), x, z)
		pen.ring(p.Origin.add(y), x, z)
		pen.tube(p.Origin, y, x, z)
	case p.form == hull:
		for _, face := range p.hull.faces {
			for i, corner := range face.corners {
				line(p.Point(corner).Narrow(), p.Point(face.corners[(i+1)%len(face.corners)]).Narrow())
			}
		}
	default:
		for _, side := range [...]float64{-1, 1} {
			pen.loop(p.Point(Vec{side, 1, 1}), p.Point(Vec{side, 1, -1}),
				p.Point(Vec{side, -1, -1}), p.Point(Vec{side, -1, 1}))
			pen.loop(p.Point(Vec{1, side, 1}), p.Point(Vec{1, side, -1}),
				p.Point(Vec{-1, side, -1}), p.Point(Vec{-1, side, 1}))
		}
	}
}

// outliner draws lines.
type outliner func(from, to geom.Vec3)

func (line outliner) loop(corners ...Vec) {
	for i, corner := range corners {
		line(corner.Narrow(), corners[(i+1)%len(corners)].Narrow())
	}
}

func (line outliner) ring(centre, x, y Vec) {
	var corners [16]Vec
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = centre.plus(x, cos).plus(y, sin)
	}
	line.loop(corners[:]...)
}

// tube draws four lines down a tube.
func (line outliner) tube(centre, half, x, y Vec) {
	for _, out := range [...]Vec{x, y, x.scale(-1), y.scale(-1)} {
		line(centre.add(out).sub(half).Narrow(), centre.add(out).add(half).Narrow())
	}
}
