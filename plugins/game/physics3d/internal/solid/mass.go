package solid

import "math"

// moments is a symmetric matrix of second moments: the mean of p times p over the points of a solid.
type moments [3]Vec

// add adds a weight times the outer product of two vectors.
func (m *moments) add(a, b Vec, weight float64) {
	m[0] = m[0].plus(b, a.X*weight)
	m[1] = m[1].plus(b, a.Y*weight)
	m[2] = m[2].plus(b, a.Z*weight)
}

func (m *moments) scale(by float64) { *m = moments{m[0].scale(by), m[1].scale(by), m[2].scale(by)} }

// Mass is how some pieces resist being moved.
type Mass struct {
	Total  float64
	Centre Vec
	spread moments // about Centre
}

// Include adds a shape of some density, by the theorem of parallel axes. The first sets the centre even if it
// weighs nothing.
func (m *Mass) Include(c *Convex, density float64) {
	volume, spread := c.measure()
	if m.Total == 0 {
		*m = Mass{volume * density, c.Origin, spread}
		return
	}
	m.Total += volume * density
	share, apart := volume*density/m.Total, c.Origin.sub(m.Centre)
	m.spread.scale(1 - share)
	for i := range spread {
		m.spread[i] = m.spread[i].plus(spread[i], share)
	}
	m.spread.add(apart, apart, share*(1-share))
	m.Centre = m.Centre.plus(apart, share)
}

// Gyration returns the rows of the inertia tensor divided by the mass, and those of its inverse.
// Of a point or a line, which has no inverse, both are zero.
func (m *Mass) Gyration() (tensor, inverse [3]Vec) {
	trace := m.spread[0].X + m.spread[1].Y + m.spread[2].Z
	var f Frame
	for i, axis := range axes {
		f.Axes[i] = axis.scale(trace).sub(m.spread[i])
	}
	if !(f.det() > 1e-9*trace*trace*trace && trace > 1e-12) {
		return tensor, inverse
	}
	return f.Axes, f.Inverse().Axes
}

// measure returns a shape's volume, and its moments about its origin, which is its centre of mass.
func (c *Convex) measure() (volume float64, spread moments) {
	var own moments // of the shape in its frame
	switch c.form {
	case point, segment:
		return c.measureRound()
	case cylinder:
		volume, own = 2*math.Pi, moments{{X: 1.0 / 4}, {Y: 1.0 / 3}, {Z: 1.0 / 4}}
	case hull:
		volume, own = c.hull.volume, c.hull.spread
	default:
		volume, own = 8, moments{{X: 1.0 / 3}, {Y: 1.0 / 3}, {Z: 1.0 / 3}}
	}
	for i, axis := range c.Axes {
		spread.add(axis, c.vector(own[i]), 1)
	}
	return volume * math.Abs(c.det()), spread
}

// measureRound sums a cylinder and the two halves of a ball.
func (c *Convex) measureRound() (volume float64, spread moments) {
	r, half, axis := c.radius, c.Axes[0].len(), c.Axes[0].unit()
	tube := 2 * half / (2*half + 4*r/3) // its share of the volume
	if half == 0 {
		tube = 0
	}
	across := r * r * (tube/4 + (1-tube)/5)
	along := tube*half*half/3 + (1-tube)*(half*half+3*half*r/4+r*r/5)
	spread = moments{{X: across}, {Y: across}, {Z: across}}
	spread.add(axis, axis, along-across)
	return math.Pi * r * r * (2*half + 4*r/3), spread
}
