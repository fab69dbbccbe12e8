package shapes

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/triangulate"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxMiter is how many half widths a corner's point may reach. A sharper one is cut off.
const maxMiter = 2.5

// stroke is a line that is being drawn.
type stroke struct {
	*figure
	radius  float32
	opacity float32 // under 1 for a line thinner than a pixel, which is drawn a pixel wide
	round   bool
}

func (p *Painter) line(e world.Entity, line *scene.Line) {
	f := &p.figure
	points := slices.Compact(append(p.points[:0], line.Points.Items(f.src.View)...))
	p.points = points
	if line.Closed && len(points) > 1 && points[0] == points[len(points)-1] {
		points = points[:len(points)-1]
	}
	l := look{line.Color, line.Layer, line.Blend, line.YSort}
	if len(points) < 2 || !f.begin(e, l, triangulate.Bounds(points).Grow(maxMiter*line.Width/2)) {
		return
	}
	s := stroke{figure: f, radius: max(line.Width, f.pixel) / 2, opacity: min(line.Width/f.pixel, 1), round: line.Round}
	n := len(points)
	if line.Closed && n > 2 {
		for i := range n {
			s.join(points[(i+n-1)%n], points[i], points[(i+1)%n])
		}
		first := s.cornerAt(points[n-1], points[0], points[1])
		s.turn(&first, 0)
		return
	}
	s.cap(points[0], points[1].Sub(points[0]).Normalize(), false)
	for i := 1; i < n-1; i++ {
		s.join(points[i-1], points[i], points[i+1])
	}
	s.cap(points[n-1], points[n-1].Sub(points[n-2]).Normalize(), true)
}

// across adds the rib at a point whose sides lie along two offsets, in half widths.
func (s *stroke) across(at, left, right geom.Vec2, opacity float32) {
	s.extend(side{at.AddScaled(left, s.radius), left}, side{at.AddScaled(right, s.radius), right}, s.opacity*opacity)
}

// cap starts or ends a line that runs in a direction.
func (s *stroke) cap(at, direction geom.Vec2, end bool) {
	left := direction.Perp()
	if !s.round {
		before, after := float32(0), float32(1)
		if end {
			before, after = 1, 0
		}
		s.across(at.AddScaled(direction, -s.pixel/2), left, left.Neg(), before)
		s.across(at.AddScaled(direction, s.pixel/2), left, left.Neg(), after)
		return
	}
	steps := s.steps(s.radius, geom.Pi/2)
	for i := range steps + 1 {
		angle := geom.Pi / 2 * float32(i) / float32(steps)
		if !end {
			angle -= geom.Pi / 2
		}
		s.across(at, left.Rotate(-angle), left.Neg().Rotate(angle), 1)
	}
}

// corner is how a line turns at a point.
type corner struct {
	at      geom.Vec2
	normal  geom.Vec2 // to the left of the way in
	turn    float32   // radians, to the left
	miter   geom.Vec2 // on the left
	steps   int       // in which its outside turns; 0 for a point
	crowded bool      // a neighbouring point is too near for the insides to meet at the miter
}

func (s *stroke) cornerAt(before, at, after geom.Vec2) corner {
	in := at.Sub(before)
	out := after.Sub(at)
	c := corner{at: at, normal: in.Normalize().Perp(), turn: geom.Atan2(in.Cross(out), in.Dot(out))}
	c.miter = miter(c.normal, out.Normalize().Perp())
	setBack := s.radius * geom.Abs(geom.Tan(c.turn/2))
	c.crowded = !(setBack <= min(in.Len(), out.Len()))
	switch {
	case s.round && geom.Abs(c.turn)*s.radius > s.pixel:
		c.steps = s.steps(s.radius, c.turn)
	case c.crowded || c.miter.Len() > maxMiter:
		c.steps = 1
	}
	return c
}

func (s *stroke) join(before, at, after geom.Vec2) {
	c := s.cornerAt(before, at, after)
	for step := range c.steps + 1 {
		s.turn(&c, step)
	}
}

// turn adds one rib of a corner.
func (s *stroke) turn(c *corner, step int) {
	left := c.miter
	right := c.miter.Neg()
	if c.steps > 0 {
		normal := c.normal.Rotate(c.turn * float32(step) / float32(c.steps))
		if c.turn <= 0 || c.crowded {
			left = normal
		}
		if c.turn > 0 || c.crowded {
			right = normal.Neg()
		}
	}
	s.across(c.at, left, right, 1)
}
