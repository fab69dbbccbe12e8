package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// AppendTriangles adds triangles that stand for a piece. Of a mesh or a field they are those that may reach into an
// area, and run anticlockwise when seen from outside.
func (p *Piece) AppendTriangles(triangles [][3]geom.Vec3, area bvh.Box) [][3]geom.Vec3 {
	if p.IsConvex() {
		return p.appendSkin(triangles)
	}
	within := bounds{Widen(area.Min).max(p.box.low), Widen(area.Max).min(p.box.high)}
	if half := within.half(); half.X < 0 || half.Y < 0 || half.Z < 0 {
		return triangles
	}
	path := sweep{within.centre(), within.half().add(Vec{1, 1, 1}.scale(castTolerance)), Vec{}, 1}
	p.parts(&path, func(part int, t Convex) float64 {
		second, third := t.Origin.add(t.Axes[0]), t.Origin.add(t.Axes[1])
		if facesDown := p.Mesh == nil && part%2 == 1; facesDown != (p.det() < 0) {
			second, third = third, second
		}
		triangles = append(triangles, [3]geom.Vec3{t.Origin.Narrow(), second.Narrow(), third.Narrow()})
		return 1
	})
	return triangles
}

// appendSkin adds triangles that enclose the shape, or nearly so if it is round.
func (c *Convex) appendSkin(triangles [][3]geom.Vec3) [][3]geom.Vec3 {
	face := func(corners ...Vec) {
		for i := 2; i < len(corners); i++ {
			triangles = append(triangles, [3]geom.Vec3{corners[0].Narrow(), corners[i-1].Narrow(), corners[i].Narrow()})
		}
	}
	switch c.form {
	case hull:
		for _, f := range c.hull.faces {
			for i := 2; i < len(f.corners); i++ {
				face(c.Point(f.corners[0]), c.Point(f.corners[i-1]), c.Point(f.corners[i]))
			}
		}
	case box, skewBox:
		for axis := range 3 {
			u, v := c.Axes[(axis+1)%3], c.Axes[(axis+2)%3]
			for _, centre := range [...]Vec{c.Origin.add(c.Axes[axis]), c.Origin.sub(c.Axes[axis])} {
				face(centre.add(u).add(v), centre.sub(u).add(v), centre.sub(u).sub(v), centre.add(u).sub(v))
			}
		}
	default:
		const sides = 16
		profile, frame := c.profile()
		at := func(ring, side int) Vec {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
			return frame.Point(Vec{profile[ring].X * cos, profile[ring].Y, profile[ring].X * sin})
		}
		for ring := 1; ring < len(profile); ring++ {
			for side := range sides {
				face(at(ring-1, side), at(ring-1, side+1), at(ring, side+1), at(ring, side))
			}
		}
	}
	return triangles
}

// profile is the line that sweeps out a round shape, when it is turned about the Y axis of a frame.
func (c *Convex) profile() ([]Vec, Frame) {
	if c.form == cylinder {
		return []Vec{{Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {Y: 1}}, c.Frame
	}
	const steps = 4
	var profile []Vec
	half, along := c.Axes[0].len(), up
	if half > 0 {
		along = c.Axes[0].unit()
	}
	for end, y := range [...]float64{-half, half} {
		for step := range steps + 1 {
			sin, cos := math.Sincos(math.Pi / 2 * (float64(end) + float64(step)/steps))
			profile = append(profile, Vec{X: c.radius * sin, Y: y - c.radius*cos})
		}
	}
	return profile, Frame{[3]Vec{along.across(), along, along.cross(along.across())}, c.Origin}
}
