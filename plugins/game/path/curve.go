package path

import (
	"slices"
	"sort"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Place is a point on a path.
type Place struct {
	Position geom.Vec3
	Tangent  geom.Vec3 // the unit direction of travel
	Distance float32   // along the path from its start
}

// curve is a Path, measured. It is a pure function of the Path's fields.
type curve struct {
	points         []geom.Vec3
	closed, smooth bool
	spans          []span
}

// span is a cubic Bézier curve between two of a path's points.
type span struct {
	control [4]geom.Vec3
	start   float32 // the path's length before it
	length  float32
}

func (c *curve) measure(points []geom.Vec3, closed, smooth bool) {
	c.points = append(c.points[:0], points...)
	c.closed = closed
	c.smooth = smooth
	c.spans = c.spans[:0]
	count := len(points)
	if !closed {
		count--
	}
	for i := range count {
		from := points[i]
		to := points[(i+1)%len(points)]
		if from == to {
			continue
		}
		chord := to.Sub(from)
		leave, arrive := chord.Normalize(), chord.Normalize()
		if smooth {
			leave = c.tangent(i, leave)
			arrive = c.tangent((i+1)%len(points), arrive)
		}
		// With handles of this length, points on a circle give that circle.
		handle := chord.Len() / (1.5 * (1 + geom.Sqrt(max(0, 1+leave.Dot(arrive))/2)))
		control := [4]geom.Vec3{from, from.AddScaled(leave, handle), to.AddScaled(arrive, -handle), to}
		s := span{control: control, start: c.length()}
		s.length = s.lengthTo(1)
		c.spans = append(c.spans, s)
	}
}

func (c *curve) matches(points []geom.Vec3, closed, smooth bool) bool {
	return c.closed == closed && c.smooth == smooth && slices.Equal(c.points, points)
}

// tangent is the direction at point i of the circle through it and its
// neighbours. At an open end or a doubled point it is along the chord.
func (c *curve) tangent(i int, chord geom.Vec3) geom.Vec3 {
	n := len(c.points)
	if !c.closed && (i == 0 || i == n-1) {
		return chord
	}
	before := c.points[i].Sub(c.points[(i+n-1)%n])
	after := c.points[(i+1)%n].Sub(c.points[i])
	if t := before.Scale(after.LenSq()).AddScaled(after, before.LenSq()).Normalize(); t != (geom.Vec3{}) {
		return t
	}
	return chord
}

func (c *curve) length() float32 {
	if len(c.spans) == 0 {
		return 0
	}
	last := &c.spans[len(c.spans)-1]
	return last.start + last.length
}

// sample wraps a distance round a closed curve, and holds it to the ends of an open one.
func (c *curve) sample(distance float32) Place {
	if len(c.spans) == 0 {
		return c.only()
	}
	if c.closed {
		distance = geom.Wrap(distance, c.length())
	}
	distance = geom.Clamp(distance, 0, c.length())
	index := sort.Search(len(c.spans)-1, func(i int) bool { return c.spans[i+1].start > distance })
	s := &c.spans[index]
	want := distance - s.start
	t := min(want/s.length, 1)
	for round := 0; c.smooth && round < 6; round++ { // Newton's method; a straight span has an even speed
		miss := s.lengthTo(t) - want
		speed := s.velocity(t).Len()
		if geom.Abs(miss) < 1e-6*s.length || speed == 0 {
			break
		}
		t = geom.Clamp(t-miss/speed, 0, 1)
	}
	return Place{s.at(t), s.velocity(t).Normalize(), distance}
}

// only is the place of a curve that has no length.
func (c *curve) only() Place {
	if len(c.points) == 0 {
		return Place{}
	}
	return Place{Position: c.points[0]}
}

func (c *curve) nearest(p geom.Vec3) Place {
	best := c.only()
	for i := range c.spans {
		s := &c.spans[i]
		if t := s.nearest(p); i == 0 || s.at(t).Dist(p) < best.Position.Dist(p) {
			best = Place{s.at(t), s.velocity(t).Normalize(), s.start + s.lengthTo(t)}
		}
	}
	return best
}

// nearest takes the best of some samples, then halves the interval round it.
func (s *span) nearest(p geom.Vec3) (t float32) {
	const samples = 16
	for i := range samples + 1 {
		if u := float32(i) / samples; s.at(u).Sub(p).LenSq() < s.at(t).Sub(p).LenSq() {
			t = u
		}
	}
	lo := max(t-1.0/samples, 0)
	hi := min(t+1.0/samples, 1)
	for range 22 {
		t = (lo + hi) / 2
		if s.at(t).Sub(p).Dot(s.velocity(t)) < 0 {
			lo = t
		} else {
			hi = t
		}
	}
	return t
}

func (s *span) at(t float32) geom.Vec3 {
	c := &s.control
	a := c[0].Lerp(c[1], t)
	b := c[1].Lerp(c[2], t)
	d := c[2].Lerp(c[3], t)
	return a.Lerp(b, t).Lerp(b.Lerp(d, t), t)
}

func (s *span) velocity(t float32) geom.Vec3 {
	c := &s.control
	a, b, d := c[1].Sub(c[0]), c[2].Sub(c[1]), c[3].Sub(c[2])
	return a.Lerp(b, t).Lerp(b.Lerp(d, t), t).Scale(3)
}

// lengthTo integrates speed by five-point Gauss-Legendre quadrature, in several
// pieces because speed dips sharply in a tight bend.
func (s *span) lengthTo(t float32) (length float32) {
	const pieces = 4
	for piece := range pieces {
		for _, node := range [...]struct{ x, weight float32 }{
			{-0.9061798459, 0.2369268851}, {-0.5384693101, 0.4786286705}, {0, 0.5688888889},
			{0.5384693101, 0.4786286705}, {0.9061798459, 0.2369268851},
		} {
			length += node.weight * s.velocity(t*(float32(piece)+(1+node.x)/2)/pieces).Len()
		}
	}
	return length * t / 2 / pieces
}
