package model3d

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Clip is one animation. One without a name in the file is called by its index: "0", "1" and so on.
type Clip struct {
	Name     string
	Duration float32 // seconds
	Channels []Channel
}

// Property is what a channel animates, by its name in glTF.
type Property string

// The properties.
const (
	Translation Property = "translation"
	Rotation    Property = "rotation"
	Scale       Property = "scale"
	Weights     Property = "weights"
)

// Interpolation is how a channel gets from key to key, by its name in glTF.
type Interpolation string

// The interpolations.
const (
	Linear      Interpolation = "LINEAR"
	Step        Interpolation = "STEP"
	CubicSpline Interpolation = "CUBICSPLINE" // each key has an in-tangent, a value and an out-tangent
)

// Channel animates one property of one node.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32
	Values        []float32
}

// Sample sets what a clip animates in p to its value at a time, in seconds. Before
// a channel's first key and after its last, it holds still.
func (m *Model) Sample(p *Pose, clip *Clip, time float32) {
	for i := range clip.Channels {
		c := &clip.Channels[i]
		var v [4]float32
		switch at := &p.Nodes[c.Node]; c.Property {
		case Translation:
			c.sample(v[:3], time)
			at.Position = geom.V3(v[0], v[1], v[2])
		case Scale:
			c.sample(v[:3], time)
			at.Scale = geom.V3(v[0], v[1], v[2])
		case Rotation:
			at.Rotation = c.rotation(time)
		case Weights:
			c.sample(m.Weights(p, c.Node), time)
		}
	}
}

// span returns the keys on each side of a time, and how far it is between them.
func (c *Channel) span(time float32) (before, after int, t float32) {
	after, exact := slices.BinarySearch(c.Times, time)
	if exact || after == 0 || after == len(c.Times) {
		key := min(after, len(c.Times)-1)
		return key, key, 0
	}
	return after - 1, after, (time - c.Times[after-1]) / (c.Times[after] - c.Times[after-1])
}

func (c *Channel) sample(out []float32, time float32) {
	before, after, t := c.span(time)
	n := len(out)
	switch c.Interpolation {
	case Step:
		copy(out, c.Values[before*n:])
	case CubicSpline:
		a := c.Values[3*before*n:]
		b := c.Values[3*after*n:]
		dt := c.Times[after] - c.Times[before]
		t2 := t * t
		t3 := t * t * t
		for i := range out {
			out[i] = (2*t3-3*t2+1)*a[n+i] + (t3-2*t2+t)*dt*a[2*n+i] + (3*t2-2*t3)*b[n+i] + (t3-t2)*dt*b[i]
		}
	default:
		for i := range out {
			out[i] = geom.Lerp(c.Values[before*n+i], c.Values[after*n+i], t)
		}
	}
}

func (c *Channel) rotation(time float32) geom.Quat {
	if c.Interpolation == Step || c.Interpolation == CubicSpline {
		var v [4]float32
		c.sample(v[:], time)
		return quat(v[:]).Normalize()
	}
	before, after, t := c.span(time)
	return quat(c.Values[4*before:]).Slerp(quat(c.Values[4*after:]), t).Normalize()
}

func quat(v []float32) geom.Quat { return geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]} }
